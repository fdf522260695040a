import type { Declaration } from "../cli/command.ts";

export interface SweepOptions {
  dryRun?: boolean;
}

export const sweep: Declaration = {
  name: "sweep",
  summary: "simulate a grid of batteries, models, sample sizes and estimators",
  examples: ["certeq sweep examples/sweep.yaml --dry-run", "certeq sweep examples/sweep.yaml --out sweep"],
  declare: (command) =>
    command
      .argument("<file>", "YAML file that describes the grid")
      .option("--dry-run", "count the tasks and estimate the time, and write nothing"),
  load: () => import("../actions/sweep.ts"),
};

import type { Declaration } from "../cli/command.ts";
import { answerOptions } from "./table-options.ts";

export const check: Declaration = {
  name: "check",
  summary: "show how a table is read, or suggest a layout for it",
  examples: ["certeq check choices.csv", "certeq check study.dta --layout study.yaml"],
  declare: (command) =>
    answerOptions(command.argument("<file>", "choices, a battery or insurance decisions: CSV, .xlsx or .dta")),
  ignores: ["out", "force", "seed", "threads", "nats"],
  load: () => import("../actions/check.ts"),
};

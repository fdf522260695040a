import type { ExportFormat } from "@certeq/tables/internal";
import { Option } from "commander";
import type { Declaration } from "../cli/command.ts";

export interface ExportOptions {
  format: ExportFormat;
}

export const exportCommand: Declaration = {
  name: "export",
  summary: "write a result's draws and tables as CSV or for Stata",
  examples: ["certeq export results --format dta --out for-stata"],
  declare: (command) =>
    command
      .argument("<dir>", "the folder of an earlier result")
      .addOption(new Option("--format <format>", "format of the files").choices(["csv", "dta"]).default("csv")),
  ignores: ["seed", "threads", "nats"],
  load: () => import("../actions/export.ts"),
};

import { type SideSettings, TASK_NAMES } from "@certeq/model/internal";
import { TASK_SWITCHES, type TableOptions } from "@certeq/tables/internal";
import * as z from "zod";
import { inGroup } from "../cli/command.ts";

const GROUP = "Reading tables:";

/** For every command that reads a table. */
export const tableOptions = inGroup<TableOptions>(GROUP, {
  layout: { value: "file", help: "YAML file that maps the table's columns to ours" },
  sheet: { value: "name", help: "which sheet of a workbook, data frame of R or table of z-Tree" },
  decimal: { value: "mark", help: "decimal mark, where the file leaves it open", schema: z.enum(["point", "comma"]) },
});

/** For commands that take standard tasks. */
export const taskOptions = inGroup<TableOptions>(GROUP, {
  task: { value: "names", help: "tasks by name", schema: z.array(z.enum(TASK_NAMES)) },
  stakes: {
    value: "values",
    help: "a multiple of the task's published prizes, or its numbers, as box=0.2",
    parser: "stakes",
  },
});

/** For commands that read people's answers. */
export const answerOptions = inGroup<TableOptions>(GROUP, {
  ...tableOptions,
  ...taskOptions,
  switch: { value: "meaning", help: "what a switch point of holt-laury counts", schema: z.enum(TASK_SWITCHES) },
  indifference: {
    value: "rule",
    help: "leave indifferent answers out, or count half a choice each way",
    schema: z.enum(["omit", "half"]).default("omit"),
  },
});

/** For commands that estimate from choices. */
export const choiceOptions = inGroup<TableOptions & SideSettings>(GROUP, {
  ...answerOptions,
  within: { value: "columns", help: "columns that tell a subject's sittings apart", parser: "names" },
  allowDominated: { help: "go on although dominated lotteries win most of the time" },
});

/** For a suggested command that reads the same table. */
export function readingSettings(given: object): object {
  return Object.fromEntries(Object.entries(given).filter(([name]) => name in choiceOptions || name === "endowment"));
}

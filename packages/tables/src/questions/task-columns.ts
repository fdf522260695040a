// Which column holds the answers to a standard task, and whose they are.
import { TASK_NAMES, type TaskName } from "@certeq/model/internal";
import { InputError, parseInput } from "@certeq/task/internal";
import * as z from "zod";
import { list } from "../faults.ts";
import { type Layout, type TaskEntry, type TaskSwitch, taskEntrySchema } from "../layout/schema.ts";
import { everyRow, findColumn, nameKey, type Table, withColumn } from "../table.ts";

export interface TaskOptions extends Partial<Pick<TaskEntry, "stakes" | "switch">> {
  /** The standard tasks whose answers the table holds, each in one column. */
  readonly task?: TaskName | readonly TaskName[];
}

const SAFE_COUNT = /^(hl)?((n|num|number|total|sum)(of)?safe(choices?)?|safe(choices|count|total|sum)?|leftcount)$/;
const FIRST_RISKY = /^(hl)?first(risky|right)(row|choice)?$/;

/** Only a name that can mean nothing else. People count a "switch point" in both ways. */
export function switchInName(name: string): TaskSwitch | undefined {
  return SAFE_COUNT.test(nameKey(name)) ? "safe-count" : FIRST_RISKY.test(nameKey(name)) ? "first-risky" : undefined;
}

const GAMBLE = /^(eg|eckelgrossman|gamble|picked|pick)(choice|chosen)?$/;
const USUAL_NAMES: Record<TaskName, RegExp> = {
  "holt-laury": new RegExp(
    `${SAFE_COUNT.source}|${FIRST_RISKY.source}|^(hl|holtlaury|mpl|(hl)?switch(ing)?(point|row)?)$`,
  ),
  "eckel-grossman": GAMBLE,
  "eckel-grossman-5": GAMBLE,
  "eckel-grossman-6": GAMBLE,
  bomb: /^(bret|bomb|boxes|boxescollected|collected)$/,
  "gneezy-potters": /^(gp|gneezypotters|bet|invest(ed|ment)?|amountinvested)$/,
};
const ID = /^(id|(subject|subj|participant|respondent)(id|code|nr|no)?)$/;

const tasksIn = ({ task = [] }: TaskOptions): TaskName[] =>
  parseInput(z.array(z.enum(TASK_NAMES)), [task].flat(), "`task`");

/** Whether a table of these tasks is expected to have such a column. */
export function isTaskColumn(options: TaskOptions, name: string): boolean {
  return (
    options.task !== undefined &&
    [ID, ...tasksIn(options).map((task) => USUAL_NAMES[task])].some((usual) => usual.test(nameKey(name)))
  );
}

/** For a table that could not be read: the task that one of its columns is usually named for, as advice. */
export function suggestTask({ columns }: Table): string {
  const found = TASK_NAMES.flatMap((task) =>
    columns.filter(({ name }) => USUAL_NAMES[task].test(nameKey(name))).map(({ name }) => ({ task, name })),
  ).at(0);
  if (!found) return "";
  return `If ${list([found.name])} holds the answers to a standard task, name that, as in \`task: "${found.task}"\`. Otherwise:\n`;
}

/** The layout's choice, or the column with the task's usual name, or else the only one that is no id. */
function columnOf(task: TaskName, isAlone: boolean, table: Table, { columns = {} }: Layout): string {
  if (isAlone && typeof columns.choice === "string") return columns.choice;
  const ids = [columns.sid ?? "sid"].flat().map((name) => nameKey(String(name)));
  const names = table.columns.map(({ name }) => name).filter((name) => !ids.includes(nameKey(name)));
  const usual = names.filter((name) => USUAL_NAMES[task].test(nameKey(name)));
  const others = names.length === 1 ? names : names.filter((name) => nameKey(name) === "choice");
  const found = usual.length === 0 && isAlone ? others : usual;
  if (found.length === 1) return found[0];
  throw new InputError(
    `${table.file}: which column holds the answers to ${task}? The columns are ${list(names, 40)}.\n` +
      `Name it in a \`layout\` file, in place of \`task\`, as in tasks: { ${list([found[0] ?? "COLUMN"])}: { task: ${task} } }.`,
  );
}

/** The table and its layout, with `task` stated as the layout's `tasks`. A lone column of answers has one row a subject. */
export function withTasks(table: Table, layout: Layout, options: TaskOptions): [Table, Layout] {
  const tasks = tasksIn(options);
  const loose = (["stakes", "switch"] as const).find((name) => options[name] !== undefined);
  if (tasks.length === 0 && loose)
    throw new InputError(`\`${loose}\` describes a standard task. Name that with \`task\`.`);
  if (tasks.length > 0 && (layout.tasks || layout.options || layout.switch))
    throw new InputError("The layout already says what was asked. Leave out `task`.");
  if (tasks.length === 0 && !layout.tasks) return [table, layout];
  const [only, ...more] = table.columns;
  const hasId = layout.columns?.sid !== undefined || findColumn(table, "sid") || table.origin === "z-Tree";
  const ids = hasId ? [] : table.columns.filter(({ name }) => ID.test(nameKey(name)));
  const identified = ids.length === 1 ? { ...layout, columns: { ...layout.columns, sid: ids[0].name } } : layout;
  const entries = tasks.map((task) => [
    columnOf(task, tasks.length === 1, table, identified),
    parseInput(taskEntrySchema, { task, stakes: options.stakes, switch: options.switch }, "Task"),
  ]);
  if (new Set(entries.map(([name]) => name)).size < entries.length)
    throw new InputError("`task` names one task twice.");
  return [
    hasId || more.length > 0
      ? table
      : withColumn(table, { name: "sid", cells: [...table.lines], codes: everyRow(table), locate: only.locate }),
    { ...identified, tasks: layout.tasks ?? Object.fromEntries(entries) },
  ];
}

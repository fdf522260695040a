// Guesses which columns say who answered, what they answered, and how the question was shown.
import { basename } from "node:path";
import { isMissing } from "../numbers.ts";
import { type Cell, type Column, everyRow, groupRows, nameKey, type Table } from "../table.ts";
import { QUESTION, SUBJECT } from "./wide.ts";

const ID = /^(sid|id|pid|partid|subj(ect)?(id|no|nr)?|participant(id|code)?|person(id)?|responseid|prolificp?id)$/;
const SESSION = /^(session|lab|site)(id|no|nr|code)?$/;
const ANSWER = /choice|chose|decision|answer|resp|keys?$|keypress|took|taken|accept|pick|^y$/;
const SIDE = /side|position|^pos|swap|flip|revers|counterbal|onleft|onright/;
const TASK = /^(task|trialtype|phase)$/;

export const yaml = (value: Cell): string => (/^[\w.]+$/.test(String(value)) ? String(value) : JSON.stringify(value));
export const valuesOf = ({ cells }: Column): Cell[] => [...new Set(cells.filter((cell) => !isMissing(cell)))];

export function isCoded(column: Column): boolean {
  const values = column.cells.length < 12 ? valuesOf(column) : [];
  return values.length > 0 && values.length <= 3 && values.every((value) => !/\.\d/.test(String(value)));
}

const named = (table: Table, name: RegExp): Column[] =>
  table.columns.filter((column) => name.test(nameKey(column.name)));

export const sideColumn = (table: Table, answer?: Column): Column | undefined =>
  named(table, SIDE).find((column) => column !== answer && valuesOf(column).length === 2);

export const taskColumn = (table: Table): Column | undefined =>
  named(table, TASK).find((column) => valuesOf(column).length > 1);

interface IdGuess {
  readonly columns: readonly Column[];
  /** Lines for the top of the layout, and lines under `columns`. */
  readonly above: readonly string[];
  readonly lines: readonly string[];
  isPerSubject(column: Column): boolean;
}

/** The files' names, with {sid} for the first word in which they differ and * for any later one. */
function filePattern(files: Column): string | undefined {
  const names = files.cells.map((path) => basename(String(path)).split(/([^\p{L}\p{N}]+)/u));
  const differs = names[0].map((word, i) => names.some((name) => name[i] !== word));
  if (!differs.includes(true) || names.some((name) => name.length !== differs.length)) return undefined;
  return names[0].map((word, i) => (differs[i] ? (i === differs.indexOf(true) ? SUBJECT : "*") : word)).join("");
}

export function idLines(table: Table): IdGuess {
  const count = (columns: readonly Column[]): number => groupRows(columns, everyRow(table)).firsts.length;
  const guess = (columns: readonly Column[], lines: string[], above: string[] = []): IdGuess => {
    return {
      columns,
      lines,
      above,
      isPerSubject: (other) => columns.length > 0 && count([...columns, other]) === count(columns),
    };
  };
  const { files } = table;
  const sid = named(table, ID).find((column) => !files || valuesOf(column).length > 1 || table.origin);
  if (!sid && files) {
    const pattern = filePattern(files);
    if (!pattern) return guess([files], ["  sid: file # each file is one subject's"]);
    return guess([files], [], ["# The id comes from the files' names.", `files: ${yaml(pattern)}`]);
  }
  if (!sid) return guess([], ["  sid:"]);
  const session = named(table, SESSION).find((column) => count([column, sid]) > count([sid]));
  if (!session) return guess([sid], [`  sid: ${yaml(sid.name)}`]);
  const doubt = `  # An id comes in several sessions. If it is the same person in each, write ${yaml(sid.name)} alone.`;
  return guess([session, sid], [doubt, `  sid: [${yaml(session.name)}, ${yaml(sid.name)}]`]);
}

export interface Answers {
  /** A column's name, or a pattern with `blank` in it. */
  readonly name?: string;
  readonly blank?: string;
  readonly columns: readonly Column[];
}

/** The largest family of columns whose names differ in one number, as a wide table's answers do. */
function largestFamily(columns: readonly Column[], blank: string): Answers {
  const families = new Map<string, Column[]>();
  for (const column of columns) {
    const pattern = column.name.replace(/\d+(?=\D*$)/, blank);
    const family = families.get(pattern) ?? [];
    families.set(pattern, family);
    family.push(column);
  }
  const [name, family = []] = [...families].sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  return { name, blank, columns: family };
}

export function findAnswers(table: Table, ids: readonly Column[]): Answers {
  const coded = table.columns.filter((column) => !ids.includes(column) && isCoded(column));
  const likely = named(table, ANSWER).filter(
    (column) => !ids.includes(column) && !/rt$|time|corr|started|stopped|duration/.test(nameKey(column.name)),
  );
  const singles = likely.filter(({ name }) => !/\d/.test(name));
  // In jsPsych's and PsychoPy's files, other screens add their own responses to the column.
  const single =
    singles.find((column) => isCoded(column) && valuesOf(column).length > 1) ??
    singles.find((column) => valuesOf(column).length < 12);
  const family = largestFamily(
    single ? coded.filter((column) => likely.includes(column)) : coded,
    ids.length > 0 ? QUESTION : SUBJECT,
  );
  if (family.columns.length >= (single ? 5 : 3)) return family;
  const column = single ?? likely.find(isCoded);
  // With one row a subject, each column of answers is a question, whatever it is called.
  const isWide = ids.length > 0 && groupRows(ids, everyRow(table)).firsts.length === table.lines.length;
  const answers = coded.filter((own) => valuesOf(own).length > 1);
  if (!column && isWide && answers.length > 0) return { name: QUESTION, blank: QUESTION, columns: answers };
  return column ? { name: column.name, columns: [column] } : { columns: [] };
}

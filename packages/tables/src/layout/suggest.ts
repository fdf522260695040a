// A layout for the user to finish. Columns are guessed, and said to be. The codes of the sides never are.
import { isMissing, numberReader } from "../numbers.ts";
import { type Cell, type Column, nameKey, type Table } from "../table.ts";
import { ownSlots } from "./known.ts";
import { QUESTION } from "./questions.ts";

const ID = /^(sid|id|pid|partid|subj(ect)?(id|no|nr)?|participant(id|code)?|person(id)?|responseid)$/;
const ANSWER = /choice|chose|decision|answer|response|^y$/;
const PRIZE = /prize|out|pay|amount|reward|^[ox]\d|^[ab]\d/;

const yaml = (value: Cell): string => (/^[\w.]+$/.test(String(value)) ? String(value) : JSON.stringify(value));
const valuesOf = ({ cells }: Column): Cell[] => [...new Set(cells.filter((cell) => !isMissing(cell)))];
const isCoded = (column: Column): boolean => column.cells.length < 12 && [2, 3].includes(valuesOf(column).length);

/** The largest family of coded columns whose names differ in one number, as a wide export's answers do. */
function questionFamily(coded: readonly Column[]): { pattern: string; columns: Column[] } | undefined {
  const families = new Map<string, Column[]>();
  for (const column of coded) {
    const pattern = column.name.replace(/\d+(?=\D*$)/, QUESTION);
    families.set(pattern, [...(families.get(pattern) ?? []), column]);
  }
  const [pattern, columns = []] = [...families].sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  return columns.length >= 5 ? { pattern, columns } : undefined;
}

function slotLines(table: Table, candidates: readonly Column[]): string[] {
  const parse = numberReader(table);
  const numeric = candidates.flatMap((column) => {
    const values = parse(column).filter((value) => value !== null);
    if (values.length === 0 || !values.every((value) => typeof value === "number")) return [];
    const isProbability =
      values.every((p) => p >= 0 && p <= 1) && (values.some((p) => p % 1) || /prob/i.test(column.name));
    return [{ name: column.name, isProbability }];
  });
  const probs = numeric.filter(({ isProbability }) => isProbability);
  const prizes = numeric.filter(({ name, isProbability }) => !isProbability && PRIZE.test(nameKey(name)));
  const slots = Math.max(2, Math.floor(probs.length / 2));
  const line = (part: string, found: readonly { name: string }[], side: number, slot: number): string => {
    const guess = found.length === 2 * slots ? yaml(found[side * slots + slot].name) : "";
    return `  ${part}${slot + 1}${"LR"[side]}: ${guess}`.trimEnd();
  };
  const bySlot = (side: number): string[][] =>
    Array.from({ length: slots }, (_, slot) => [line("prob", probs, side, slot), line("prize", prizes, side, slot)]);
  return ["  # A column's name or a number. One probability of a side may be: rest", ...[0, 1].flatMap(bySlot).flat()];
}

export function suggestLayout(table: Table): string {
  const { columns } = table;
  const sid = columns.find(({ name }) => ID.test(nameKey(name)));
  const coded = columns.filter(
    (column) => isCoded(column) && valuesOf(column).every((value) => !/\.\d/.test(String(value))),
  );
  const single = coded.find(({ name }) => ANSWER.test(nameKey(name)) && !/\d/.test(name));
  const family = questionFamily(single ? coded.filter(({ name }) => ANSWER.test(nameKey(name))) : coded);
  const answer = family?.columns[0] ?? single;
  const codes = (answer ? valuesOf(answer) : []).sort().map((value) => {
    const label = answer?.labels?.get(value);
    return label === undefined ? yaml(value) : `${yaml(value)} (${JSON.stringify(label)})`;
  });
  const others = columns.filter((column) => column !== sid && column !== answer && !family?.columns.includes(column));
  const choice = family?.pattern ?? answer?.name;
  return [
    "# The names below are guesses: check each, and fill in the blanks.",
    "columns:",
    `  sid: ${sid ? yaml(sid.name) : ""}`.trimEnd(),
    `  choice: ${choice ? yaml(choice) : ""}`.trimEnd(),
    ...(ownSlots(table).size >= 4 ? [] : slotLines(table, others)),
    `# The codes of choice${codes.length > 0 ? `, which holds ${codes.join(", ")}` : ""}:`,
    "left:",
    "right:",
    "# indifferent:",
    ...(family
      ? ["# What changes between questions, by names that columns can use:", "# questions:", "#   1: { p: 0.1 }"]
      : []),
  ].join("\n");
}

// Which shapes a table has, and which rows belong to each.
import type { Source } from "../layout/source.ts";
import { lotteryFields } from "../lotteries.ts";
import { isMissing } from "../numbers.ts";
import { type Column, everyRow } from "../table.ts";
import { listedOptionsShape, optionRowsShape } from "./menus.ts";
import { pairShape } from "./pairs.ts";
import { listedRowsShape, listRowsShape } from "./price-lists.ts";
import type { Shape } from "./shape.ts";
import { taskShape } from "./tasks.ts";
import { VALUE_FIELDS, valuationShape } from "./valuations.ts";

export interface ShapeOnRows {
  readonly shape: Shape;
  readonly rows: Int32Array;
  /** Whether the layout states the question, so that nothing in the table tells its rows apart. */
  readonly isStated?: boolean;
}

export interface Reading {
  /** Without answers, the table is read as a battery. */
  readonly hasAnswers: boolean;
  readonly keepHalves?: boolean;
}

/** The shapes that a table shows by its own columns: those of their answers, and that of a question's id. */
const BY_COLUMNS = [
  { answers: ["leftCount"], id: ["switchList"], shape: listRowsShape },
  { answers: ["chosen"], id: ["menu"], shape: optionRowsShape },
  { answers: VALUE_FIELDS, id: [], shape: valuationShape },
] as const;

export const ANSWER_FIELDS: readonly string[] = ["choice", "choiceL", ...BY_COLUMNS.flatMap(({ answers }) => answers)];

type RowTest = (row: number) => boolean;

function filledIn(columns: readonly (Column | undefined)[]): RowTest {
  const given = columns.filter((column) => column !== undefined);
  const filled = given.map(({ cells }) => cells.map((cell) => !isMissing(cell)));
  return (row) => given.some(({ codes }, c) => filled[c][codes[row]]);
}

/**
 * A table of pairs may have a column such as ce or chosen for some other purpose. So beside pairs, such a column holds
 * answers only if the layout names it, or no row has a choice too, or it is filled on a row with no right lottery.
 */
function shapesInColumns(source: Source, all: Int32Array, { hasAnswers, keepHalves = false }: Reading): ShapeOnRows[] {
  const has = (field: string): boolean => source.isMapped(field) || source.peek(field) !== undefined;
  const filled = (fields: readonly string[]): RowTest => filledIn(fields.map((field) => source.peek(field)));
  const pairs = (rows: Int32Array): ShapeOnRows => ({ shape: pairShape(source, keepHalves, hasAnswers), rows });
  const rights = lotteryFields(source, ["R"]).filter((field) => /^prize.*R$/.test(field));
  const [isChoice, hasRight] = [filled(["choice", "choiceL"]), filled(rights)];
  const hasPairs = hasAnswers ? has("choice") || has("choiceL") : rights.some(has);
  const isLone: RowTest = (row) => !hasRight(row);
  const others = BY_COLUMNS.flatMap(({ answers, id, shape }) => {
    const isMarked = hasAnswers ? filled([...answers, ...id]) : id.length > 0 ? filled(id) : isLone;
    if (!hasAnswers && id.length === 0) return lotteryFields(source, [""]).every(has) ? [{ shape, isMarked }] : [];
    if (!(hasAnswers ? answers : id).some(has)) return [];
    const isMeant =
      !hasPairs ||
      [...answers, ...id].some((field) => (field === "switchList" ? has(field) : source.isMapped(field))) ||
      (hasAnswers && all.some(isMarked) && !all.some((row) => isMarked(row) && isChoice(row))) ||
      (rights.some(has) && all.some((row) => isMarked(row) && isLone(row) && !isChoice(row)));
    return isMeant ? [{ shape, isMarked }] : [];
  });
  if (others.length === 0) return [pairs(all)];
  // A row that no shape marks has no answer, and goes to the pairs or else to the last shape.
  const owners = all.map((row) => {
    const own = others.findIndex(({ isMarked }) => isMarked(row));
    const marks =
      others.filter(({ isMarked }) => isMarked(row)).length +
      Number(isChoice(row) && own > -1 && others[own].shape !== listRowsShape);
    if (hasAnswers && marks > 1)
      source.fault(
        source.require(["sid"])[0],
        row,
        "this row has answers to two kinds of question. Give each its own row",
      );
    return own < 0 && !hasPairs ? others.length - 1 : own;
  });
  const rowsOf = (owner: number): Int32Array => all.filter((_, at) => owners[at] === owner);
  return [
    ...(owners.includes(-1) ? [pairs(rowsOf(-1))] : []),
    ...others.flatMap(({ shape }, at) => (owners.includes(at) ? [{ shape: shape(source), rows: rowsOf(at) }] : [])),
  ];
}

export function shapesOf(source: Source, reading: Reading): ShapeOnRows[] {
  const { options, switch: switchPoint, questions, tasks } = source.layout;
  const rows = everyRow(source.table);
  if (options) return [{ shape: listedOptionsShape(source, options), rows, isStated: true }];
  if (switchPoint && questions) return [{ shape: listedRowsShape(source, questions), rows, isStated: true }];
  if (switchPoint) return [{ shape: listRowsShape(source), rows }];
  if (!tasks) return shapesInColumns(source, rows, reading);
  const shapes = Object.entries(tasks).map(([name, entry]) => taskShape(source, name, entry));
  // Other questions may stand beside the tasks, in our own columns.
  const columns = shapes.map(({ column }) => column);
  const isOther = filledIn(
    ANSWER_FIELDS.slice(1)
      .map((field) => source.peek(field))
      .filter((column) => column && !columns.includes(column)),
  );
  const isTask = filledIn(columns);
  const others = rows.filter(isOther);
  return [
    ...shapes.map((shape) => ({ shape, rows: rows.filter((row) => isTask(row) || !isOther(row)), isStated: true })),
    ...(others.length > 0
      ? shapesInColumns(
          source,
          rows.filter((row) => isOther(row) || !isTask(row)),
          reading,
        )
      : []),
  ];
}

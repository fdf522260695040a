import { InputError } from "@certeq/task";
import { quote } from "../faults.ts";
import { type Column, findColumn, type Table } from "../table.ts";
import { codeKey } from "./codes.ts";
import type { Layout } from "./schema.ts";
import { QUESTION } from "./wide.ts";

/** Adds to each row what the layout's `questions` say of the question in its column `question`. */
export function withQuestionValues(table: Table, { questions }: Layout, layoutName: string): Table {
  if (!questions) return table;
  const key = findColumn(table, "question");
  if (!key) {
    throw new InputError(
      `${layoutName} lists questions. Put ${QUESTION} in the answer's name, as in choice_${QUESTION}. ` +
        "With one row an answer, give the table a column question, or put rowOrder: true in the layout.",
    );
  }
  const ids = Object.keys(questions);
  // The ids 1.1 and 1.10 are two questions, so an exact match comes first.
  const [exact, loose] = [String, codeKey].map((keyOf) => new Map(ids.map((id, place) => [keyOf(id), place])));
  const places = key.cells.map((cell) => exact.get(String(cell)) ?? loose.get(codeKey(cell ?? "")));
  const codes = key.codes.map((code) => places[code] ?? 0);
  const given = ids.map((id) => questions[id] ?? {});
  const names = [...new Set(given.flatMap(Object.keys))];
  const added = names.map(
    (name): Column => ({
      name,
      cells: given.map((values) => values[name] ?? null),
      codes,
      locate: (row) => `${layoutName}, question ${ids[codes[row]]}, column ${quote(name)}`,
    }),
  );
  const problems = key.cells.map((cell, code) =>
    places[code] === undefined ? `${layoutName} lists no question ${quote(cell ?? "")}. Add it there` : null,
  );
  return { ...table, columns: [...table.columns, ...added], joined: names, unmatched: { ...key, cells: problems } };
}

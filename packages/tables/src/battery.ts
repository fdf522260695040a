import { onlyPairs, type Pair, type Question } from "@certeq/model/internal";
import { openSource, type TableOptions } from "./layout/open.ts";
import type { Source } from "./layout/source.ts";
import { joinAsked } from "./questions/shape.ts";
import { shapesOf } from "./questions/shapes.ts";

export function batteryFrom(source: Source): Question[] {
  const shapes = shapesOf(source, { hasAnswers: false });
  source.require(shapes.flatMap(({ shape }) => shape.fields ?? []));
  const parts = shapes.map(({ shape, rows }) => shape.asked(rows));
  source.faults.throwIfAny();
  const { questions, question } = parts.length === 1 ? parts[0] : joinAsked(parts);
  return Array.from(question, (place) => questions[place]);
}

/** The clean questions of any kind, in the file's order. Any answers are ignored. */
export async function readQuestions(file: string, options: TableOptions = {}): Promise<Question[]> {
  return batteryFrom(await openSource(file, options));
}

/** The clean pair of each row, in the file's order. */
export async function readBattery(file: string, options: TableOptions = {}): Promise<Pair[]> {
  return [...onlyPairs(await readQuestions(file, options), `${file}: this battery`)];
}

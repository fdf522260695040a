// The model for one subject, on plain objects. For many parameter vectors, use `Evaluator`.
import { type Int, type Kernel, Machine, tabulate, unpackSymmetric } from "@certeq/numeric/internal";
import { batchesOf, InputError } from "@certeq/task/internal";
import type { Answer } from "./answer.ts";
import { choicesFrom } from "./choices.ts";
import { toNatural } from "./formulas/parameter.ts";
import { Evaluator } from "./kernel/evaluator.ts";
import { scoringCode, scoringSize } from "./kernel/likelihood.ts";
import { type CodeSpec, codeSpec } from "./kernel/model-code.ts";
import { type PackedTables, packBattery, packTables, placeTables } from "./kernel/pack.ts";
import { pooledRows } from "./kernel/pooled-answers.ts";
import { cleanLottery, cleanPair, type Lottery, type Pair } from "./lottery.ts";
import { checkRange, type Model, parametersOf, withoutTremble } from "./model.ts";
import { cleanQuestion, type Question } from "./question.ts";

/** A subject's parameters by name, on the natural scale. */
export type Preferences = Readonly<Record<string, number>>;

/** The natural values of the free parameters, in order, each checked. */
export function naturalVector(model: Model, preferences: Preferences, what = "Preferences"): number[] {
  return parametersOf(model).map((parameter) => {
    const value = preferences[parameter.name];
    if (value === undefined) throw new InputError(`${what}: there is no value for ${parameter.name}.`);
    checkRange(parameter, value, what);
    return value;
  });
}

export function preferencesAt(model: Model, working: ArrayLike<number>): Preferences {
  return Object.fromEntries(
    parametersOf(model).map((parameter, k) => [parameter.name, toNatural(parameter, working[k])]),
  );
}

/** (V_left - V_right) / (scale * mu) for each pair. */
export function choiceIndices(model: Model, pairs: readonly Pair[], preferences: Preferences): number[] {
  return [...new Evaluator(model, pairs.map(cleanPair), "index").at(naturalVector(model, preferences))];
}

/** The log-probability of choosing left in each pair. */
export function logProbabilitiesOfLeft(model: Model, pairs: readonly Pair[], preferences: Preferences): number[] {
  return [...new Evaluator(model, pairs.map(cleanPair), "logLeft").at(naturalVector(model, preferences))];
}

/** Each includes the endowment. */
export function certaintyEquivalents(
  model: Model,
  lotteries: readonly Lottery[],
  preferences: Preferences,
  endowment = 0,
): number[] {
  const pairs = lotteries.map((lottery) => ({ left: cleanLottery(lottery), right: [], endowment }));
  const valuing = withoutTremble(model);
  return [...new Evaluator(valuing, pairs, "ce").at(naturalVector(valuing, preferences))];
}

export interface Likelihood {
  readonly logLikelihood: number;
  /** On the natural scale, in the order of `parametersOf`. */
  readonly score: number[];
  readonly information: number[][];
}

/** The likelihood of the first table at each point. Points and slopes are on the given scale. */
export function scoreTableAt(
  model: Model,
  packed: PackedTables,
  scale: CodeSpec["scale"],
  points: readonly (readonly number[])[],
): Likelihood[] {
  const size = parametersOf(model).length;
  const spec = codeSpec(model, packed, scale);
  const score = (k: Kernel, table: Int, scratch: Int, theta: Int, out: Int): void =>
    k.storeAll(out, scoringCode(k, spec, { table, scratch, theta }));
  const machine = new Machine(["subject", spec], "double", () => ({ score }));
  const [table] = placeTables(machine, packed);
  const [scratch, theta, out] = [packed.scratchVectors, size, scoringSize(size)].map((count) => machine.vectors(count));
  return batchesOf(points, machine.lanes).flatMap((batch) => {
    for (const [lane, point] of batch.entries()) machine.writeLane(theta, lane, point);
    machine.run.score(table, scratch, theta, out);
    return batch.map((_, lane) => {
      const [logLikelihood, ...slopes] = machine.readLane(out, lane, scoringSize(size));
      return { logLikelihood, score: slopes.slice(0, size), information: unpackSymmetric(size, slopes.slice(size)) };
    });
  });
}

const scoreTable = (model: Model, packed: PackedTables, preferences: Preferences): Likelihood =>
  scoreTableAt(model, packed, "natural", [naturalVector(model, preferences)])[0];

type WithoutSid<Kind> = Kind extends Answer ? Omit<Kind, "sid"> : never;

/** The likelihood of all the choices, as made by one subject. */
export function likelihood(model: Model, rows: readonly WithoutSid<Answer>[], preferences: Preferences): Likelihood {
  const choices = choicesFrom(rows.map((row) => ({ ...row, sid: "" })));
  const table = pooledRows(
    choices,
    tabulate(choices.subject.length, (row) => row),
  );
  return scoreTable(model, packTables(model, "index", choices.questions, [table]), preferences);
}

/** On the natural scale, for one answer to each question. */
export function fisherInformation(model: Model, questions: readonly Question[], preferences: Preferences): number[][] {
  return scoreTable(model, packBattery(model, questions.map(cleanQuestion)), preferences).information;
}

import {
  type Choices,
  type Model,
  modelOf,
  type PackedTables,
  packTables,
  parameterPosition,
  parametersOf,
  pooledRows,
  type Row,
  rowsBySubject,
} from "@certeq/model/internal";
import { linear, type Matrix, sum } from "@certeq/numeric/internal";
import { batchesOf, InputError, parseSettings, type RunOptions, runAll, spansOf } from "@certeq/task/internal";
import { boxOf, expectedUtilityRestriction } from "./box.ts";
import { type Estimate, estimateOf, type Inference } from "./estimate.ts";
import { designEffect } from "./hypothesis.ts";
import type { Maximum } from "./maximum.ts";
import { mleSettingsSchema, STARTS_PER_PARAMETER } from "./settings.ts";
import { withOthersInformation } from "./shared.ts";
import { covarianceOf, runawayParameters } from "./status.ts";
import { type PooledMaximum, type Problem, pooledTask, sharedTask, subjectsTask } from "./tasks.ts";

export interface MleSettings {
  readonly choices: Choices;
  /** Default: the standard preset. */
  readonly model?: Model;
  /** Estimate only one set of parameters for everyone. */
  readonly pooledOnly?: boolean;
  /** Parameters that have one value for all subjects. */
  readonly shared?: readonly string[];
  /** Starting points for each maximum. Default 10 for each parameter. */
  readonly starts?: number;
  /** The coverage of intervals. Default 0.95. */
  readonly level?: number;
  readonly seed?: number;
}

export interface MleResult extends Required<Omit<MleSettings, "pooledOnly">> {
  /** With standard errors and tests clustered by subject, if there are several. */
  readonly pooled: Estimate;
  /** In the order of `choices.subjects`. Empty if `pooledOnly`. */
  readonly subjects: readonly Estimate[];
}

const SUBJECTS_PER_TASK = 64;
/** Subjects' maxima and the shared values are improved in turn, until a turn gains less than this. */
const SETTLED = 1e-3;
const MOST_TURNS = 20;

/** The sandwich estimator, with the factor G / (G - 1) for G subjects. */
function pooledEstimate({ maximum, scatter }: PooledMaximum, choices: Choices, inference: Inference): Estimate {
  const sample = { sid: "pooled", choices: choices.subject.length, maximum };
  const clusters = choices.subjects.length;
  const ordinary = maximum.status === "converged" ? linear.inverse(maximum.information) : undefined;
  if (clusters === 1) return estimateOf({ ...sample, covariance: ordinary }, inference);
  if (!ordinary || clusters <= maximum.theta.length) {
    const bare = estimateOf(sample, inference);
    const note = bare.note ?? "clustered errors need more subjects than parameters";
    return { ...bare, note, likelihoodRatio: undefined };
  }
  const covariance = linear
    .product(linear.product(ordinary, scatter), ordinary)
    .map((row) => linear.scaled(row, clusters / (clusters - 1)));
  const restriction = expectedUtilityRestriction(inference.model);
  const inflation = restriction && designEffect(restriction, ordinary, covariance);
  return estimateOf({ ...sample, covariance, designEffect: inflation }, inference);
}

interface SubjectsPlan extends Omit<Problem, "tables"> {
  readonly shared: readonly number[];
  pack(first: number, count: number): PackedTables;
}

async function subjectMaxima(
  { pack, ...common }: SubjectsPlan,
  firstPoints: readonly (readonly number[])[],
  options: RunOptions,
): Promise<Maximum[]> {
  const count = firstPoints.length;
  const batches = Array.from(spansOf(count, SUBJECTS_PER_TASK), (span) => pack(span.first, span.count));
  const searchFrom = async (points: typeof firstPoints): Promise<Maximum[]> => {
    const inputs = batchesOf(points, SUBJECTS_PER_TASK).map((own, b) => ({
      ...common,
      tables: batches[b],
      points: own,
    }));
    return (await runAll(subjectsTask, inputs, options, "Maximising each subject's likelihood")).flat();
  };
  const total = (maxima: readonly Maximum[]): number => sum(maxima.map(({ logLikelihood }) => logLikelihood));
  let maxima = await searchFrom(firstPoints);
  if (common.shared.length === 0) return maxima;
  const everyone = { ...common, tables: pack(0, count) };
  for (let turn = 0; turn < MOST_TURNS; turn++) {
    const before = total(maxima);
    const [points] = await runAll(sharedTask, [{ ...everyone, points: maxima.map(({ theta }) => theta) }], options);
    maxima = await searchFrom(points);
    if (total(maxima) < before + SETTLED) return maxima;
  }
  throw new Error(`The shared parameters did not settle in ${MOST_TURNS} turns. Share fewer, or fix them.`);
}

/** Each subject's maximum with its covariance, which includes the uncertainty of the shared parameters. */
function withCovariances(
  maxima: readonly Maximum[],
  { shared, box }: SubjectsPlan,
): { maximum: Maximum; covariance?: Matrix }[] {
  const own = maxima.map(({ information }) => information);
  const informations = shared.length > 0 ? withOthersInformation(own, shared, box) : own;
  return maxima.map((maximum, subject) => {
    if (maximum.status !== "converged") return { maximum };
    const covariance = covarianceOf(informations[subject], box);
    if (covariance) return { maximum, covariance };
    const parameters = runawayParameters(maximum, box, []).filter((k) => shared.includes(k));
    return parameters.length > 0
      ? { maximum: { ...maximum, status: "boundary", cause: { kind: "runaway", parameters } } }
      : { maximum: { ...maximum, status: "unidentified", cause: { kind: "flat" } } };
  });
}

/** Maximum likelihood for all choices pooled, and for each subject alone. */
export async function mle(settings: MleSettings, options: RunOptions = {}): Promise<MleResult> {
  const { choices, model = modelOf() } = settings;
  const { pooledOnly, level, seed, ...plain } = parseSettings(mleSettingsSchema, settings);
  const parameters = parametersOf(model);
  const names = [...new Set(plain.shared)];
  const shared = names.map((name) => parameterPosition(parameters, name, "Shared parameters"));
  if (choices.subject.length === 0) throw new InputError("There are no choices to estimate from.");
  if (parameters.length === 0) throw new InputError("Every parameter is fixed, so there is nothing to estimate.");
  if (!pooledOnly && shared.length === parameters.length)
    throw new InputError("Every parameter is shared, which is the pooled estimate. Use `pooledOnly`.");
  const { starts = STARTS_PER_PARAMETER * parameters.length } = plain;

  const box = boxOf(model, choices.pairs);
  const problem = { model, box, starts, seed };
  const rows = rowsBySubject(choices);
  const own = rows.map((numbers) => pooledRows(choices, numbers));
  const packed = (tables: readonly Row[][]): PackedTables => packTables(model, "index", choices.pairs, tables);
  const tables = packed([pooledRows(choices, rows.flat()), ...own]);
  const [everyone] = await runAll(pooledTask, [{ ...problem, tables }], options);
  if (everyone.maximum.logLikelihood === -Infinity) {
    throw new InputError('These choices have likelihood 0: a prize of 0 needs r < 1 here. Use `scale: "contextual"`.');
  }
  const pooled = pooledEstimate(everyone, choices, { model, box, level, charged: parameters.length });
  const result = { choices, model, shared: names, starts, level, seed, pooled };
  if (pooledOnly) return { ...result, subjects: [] };

  const plan: SubjectsPlan = { ...problem, shared, pack: (first, count) => packed(own.slice(first, first + count)) };
  const maxima = await subjectMaxima(
    plan,
    rows.map(() => everyone.maximum.theta),
    options,
  );
  const inference = { model, box, level, charged: parameters.length - shared.length };
  const subjects = withCovariances(maxima, plan).map((found, s) =>
    estimateOf({ sid: choices.subjects[s], choices: rows[s].length, ...found }, inference),
  );
  return { ...result, subjects };
}

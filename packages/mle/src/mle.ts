import {
  type Checks,
  type Choices,
  checksOf,
  type FreeSettings,
  freedParameters,
  judgePredictions,
  type Model,
  modelOf,
  type PackedTables,
  packTables,
  parameterPosition,
  parametersOf,
  planModel,
  pooledRows,
  type Row,
  refuseSwappedSides,
  rowsBySubject,
  type SideSettings,
} from "@certeq/model/internal";
import { linear } from "@certeq/numeric/internal";
import { InputError, parseSettings, type RunOptions, runAll } from "@certeq/task/internal";
import { bootstrapSubjects } from "./bootstrap.ts";
import { boxOf, expectedUtilityRestriction } from "./box.ts";
import { type Estimate, estimateOf, type FittedSample, type Inference, isTestable } from "./estimate.ts";
import { designEffect } from "./hypothesis.ts";
import { clusteredLaw, subjectLaw } from "./p-values.ts";
import { mleSettingsSchema, STARTS_PER_PARAMETER } from "./settings.ts";
import { type SubjectsPlan, subjectMaxima, withCovariances } from "./subjects.ts";
import { type PooledMaximum, pooledTask } from "./tasks.ts";

export interface MleSettings extends SideSettings, FreeSettings {
  readonly choices: Choices;
  /** Default: the standard preset. A part that is as in its preset is held if the questions cannot inform it. */
  readonly model?: Model;
  /** Estimate only one set of parameters for everyone. */
  readonly pooledOnly?: boolean;
  /** Parameters that have one value for all subjects. */
  readonly shared?: readonly string[];
  /** Starting points for each maximum. Default 10 for each parameter. */
  readonly starts?: number;
  /** The coverage of intervals. Default 0.95. */
  readonly level?: number;
  /** The most bootstrap samples in a subject's test of expected utility. Default 399. With 0, such a test has no p-value. */
  readonly bootstrap?: number;
  /** Subjects with fewer choices than this are tested by bootstrap, as all are under `prelec-rho`. Default 400. */
  readonly bootstrapBelow?: number;
  readonly seed?: number;
}

export interface MleResult extends Required<Omit<MleSettings, "pooledOnly" | "allowDominated" | "free">> {
  /** The verdict on the estimates. */
  readonly checks: Checks;
  /** With standard errors and tests clustered by subject, if there are several. */
  readonly pooled: Estimate;
  /** In the order of `choices.subjects`. Empty if `pooledOnly`. */
  readonly subjects: readonly Estimate[];
}

/** The sandwich estimator, with the factor G / (G - 1) for G subjects. */
function clusteredEstimate({ maximum, scatter }: PooledMaximum, choices: Choices, inference: Inference): Estimate {
  const sample = { sid: "pooled", choices: choices.subject.length, maximum };
  const clusters = choices.subjects.length;
  if (maximum.status !== "converged" || clusters <= maximum.theta.length) {
    const bare = estimateOf(sample, inference);
    const note = bare.note ?? "clustered errors need more subjects than parameters";
    return { ...bare, note, likelihoodRatio: undefined };
  }
  const ordinary = linear.inverse(maximum.information);
  const covariance = linear
    .product(linear.product(ordinary, scatter), ordinary)
    .map((row) => linear.scaled(row, clusters / (clusters - 1)));
  const restriction = expectedUtilityRestriction(inference.model);
  const inflation = restriction && designEffect(restriction, ordinary, covariance);
  return estimateOf(
    { ...sample, covariance, designEffect: inflation, law: clusteredLaw(restriction, clusters) },
    inference,
  );
}

interface SubjectFit extends Pick<FittedSample, "sid" | "maximum" | "covariance"> {
  readonly rows: readonly number[];
}

/** Estimates from one person's choices each, with a bootstrap for those whose tests have no large-sample law. */
async function ownEstimates(
  fits: readonly SubjectFit[],
  shared: readonly number[],
  {
    choices,
    bootstrap,
    bootstrapBelow,
    seed,
    ...inference
  }: Inference & Pick<MleResult, "choices" | "bootstrap" | "bootstrapBelow" | "seed">,
  options: RunOptions,
): Promise<Estimate[]> {
  const { model, box } = inference;
  const restriction = expectedUtilityRestriction(model);
  const laws = fits.map(({ rows }) => subjectLaw(restriction, rows.length, bootstrapBelow));
  const tested = fits.flatMap(({ sid, rows, maximum }, s) =>
    !laws[s] && maximum.restricted && isTestable(maximum) ? [{ sid, rows, restricted: maximum.restricted.theta }] : [],
  );
  const bootstraps = await bootstrapSubjects(
    { model, box, shared, mostSamples: bootstrap, seed },
    choices,
    tested,
    options,
  );
  return fits.map(({ rows, ...fit }, s) =>
    estimateOf({ ...fit, choices: rows.length, law: laws[s], bootstrap: bootstraps.get(fit.sid) }, inference),
  );
}

/** Maximum likelihood for all choices pooled, and for each subject alone. */
export async function mle(settings: MleSettings, options: RunOptions = {}): Promise<MleResult> {
  const { choices, model: given = modelOf() } = settings;
  const { pooledOnly, level, bootstrap, bootstrapBelow, seed, ...plain } = parseSettings(mleSettingsSchema, settings);
  if (choices.subject.length === 0) throw new InputError("There are no choices to estimate from.");
  refuseSwappedSides(choices, settings);
  const names = [...new Set(plain.shared)];
  const { model, held, undetermined } = planModel(given, choices, [...freedParameters(given, settings), ...names]);
  const parameters = parametersOf(model);
  const shared = names.map((name) => parameterPosition(parameters, name, "Shared parameters"));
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
  const result = { choices, model, shared: names, starts, level, bootstrap, bootstrapBelow, seed };
  const inference = { ...result, box, charged: parameters.length };
  const { maximum } = everyone;
  const unclustered = async (): Promise<Estimate> => {
    const covariance = maximum.status === "converged" ? linear.inverse(maximum.information) : undefined;
    const [alone] = await ownEstimates(
      [{ sid: choices.subjects[0], rows: rows[0], maximum, covariance }],
      [],
      inference,
      options,
    );
    return { ...alone, sid: "pooled" };
  };
  const pooled = rows.length > 1 ? clusteredEstimate(everyone, choices, inference) : await unclustered();
  const checked = (subjects: readonly Estimate[]): MleResult => {
    // Akaike's charge for each parameter stands in for leaving answers out.
    const scores = {
      pooled: -pooled.aic / 2,
      subjects: pooledOnly ? undefined : subjects.map(({ aic }) => -aic / 2 - shared.length / subjects.length),
    };
    const converged = !pooledOnly || pooled.status === "converged";
    const checks = checksOf({ held, undetermined, ...judgePredictions(choices, scores), unmoved: [], converged });
    return { ...result, checks, pooled, subjects };
  };
  if (pooledOnly) return checked([]);

  const plan: SubjectsPlan = { ...problem, shared, pack: (first, count) => packed(own.slice(first, first + count)) };
  const maxima = await subjectMaxima(
    plan,
    rows.map(() => maximum.theta),
    options,
  );
  const fits = withCovariances(maxima, plan).map((found, s) => ({ sid: choices.subjects[s], rows: rows[s], ...found }));
  const subjects = await ownEstimates(
    fits,
    shared,
    { ...inference, charged: parameters.length - shared.length },
    options,
  );
  return checked(subjects);
}

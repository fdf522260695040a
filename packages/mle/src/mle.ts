import {
  type Checks,
  type Choices,
  type CountedAnswer,
  checksOf,
  type EffectEstimates,
  type FreeSettings,
  freedParameters,
  judgePredictions,
  type Lottery,
  type Model,
  modelFor,
  modelOf,
  type PackedTables,
  packTables,
  parameterPosition,
  parametersOf,
  planModel,
  pooledRows,
  Quantities,
  refuseSwappedSides,
  rowsBySubject,
  type SideSettings,
  withMarkedEffects,
} from "@certeq/model/internal";
import { linear } from "@certeq/numeric/internal";
import { InputError, parseSettings, type RunOptions, runAll } from "@certeq/task/internal";
import { bootstrapSubjects } from "./bootstrap.ts";
import { boxOf, expectedUtilityRestriction } from "./box.ts";
import { type Estimate, estimateOf, type FittedSample, type Inference, isTestable } from "./estimate.ts";
import { subjectLaw } from "./p-values.ts";
import { clusteredEstimate, regress } from "./pooled.ts";
import { type Centred, coefficientsOf, type Regression } from "./regression/coefficients.ts";
import { designOf, isRegression, plainDesign, type RegressionSettings } from "./regression/design.ts";
import { deltaEffects } from "./regression/effects.ts";
import { mleSettingsSchema, STARTS_PER_PARAMETER } from "./settings.ts";
import { holdingNoTremble } from "./status.ts";
import { type SubjectsPlan, subjectMaxima, withCovariances } from "./subjects.ts";
import { pooledTask } from "./tasks.ts";

export interface MleSettings extends SideSettings, FreeSettings, RegressionSettings {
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
  /** Whose certainty equivalent and risk premium are reported. Default: an even chance of the extreme prizes. */
  readonly lottery?: Lottery;
  readonly seed?: number;
}

export interface MleResult
  extends Required<Omit<MleSettings, "pooledOnly" | "allowDominated" | "free" | "lottery" | keyof RegressionSettings>>,
    EffectEstimates {
  /** The verdict on the estimates. */
  readonly checks: Checks;
  /** With clustered errors and tests, if there are several subjects. With covariates, at their averages. */
  readonly pooled: Estimate;
  readonly regression: Regression;
  /** In the order of `choices.subjects`. Empty if `pooledOnly`. */
  readonly subjects: readonly Estimate[];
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
  const { choices } = settings;
  const given = modelFor(settings.model ?? modelOf(), choices.questions);
  const { pooledOnly, level, bootstrap, bootstrapBelow, seed, ...plain } = parseSettings(mleSettingsSchema, settings);
  if (choices.subject.length === 0) throw new InputError("There are no choices to estimate from.");
  refuseSwappedSides(choices, settings);
  if (isRegression(settings) && !pooledOnly) {
    throw new InputError(
      "`covariates`, `cluster` and `weights` belong to the pooled estimate. Add `pooledOnly: true`.",
    );
  }
  const names = [...new Set(plain.shared)];
  const { model, held, undetermined } = planModel(given, choices, [
    ...freedParameters(given, settings),
    ...names,
    ...(settings.covariatesFor ?? []),
  ]);
  const parameters = parametersOf(model);
  const shared = names.map((name) => parameterPosition(parameters, name, "Shared parameters"));
  if (!pooledOnly && shared.length === parameters.length)
    throw new InputError("Every parameter is shared, which is the pooled estimate. Use `pooledOnly`.");
  const { starts = STARTS_PER_PARAMETER * parameters.length } = plain;

  const design = isRegression(settings) ? designOf(choices, model, settings) : undefined;
  const quantities = new Quantities(model, choices.questions, settings.lottery);
  const box = boxOf(model, choices.questions);
  const problem = { model, box, starts, seed };
  const rows = rowsBySubject(choices);
  const own = rows.map((numbers) => pooledRows(choices, numbers));
  const packed = (tables: readonly CountedAnswer[][]): PackedTables =>
    packTables(model, "index", choices.questions, tables);
  const tables = packed([pooledRows(choices, rows.flat()), ...own]);
  const [everyone] = await runAll(pooledTask, [{ ...problem, tables }], options);
  if (everyone.maximum.logLikelihood === -Infinity) {
    throw new InputError('These choices have likelihood 0: a prize of 0 needs r < 1 here. Use `scale: "contextual"`.');
  }
  const result = { choices, model, shared: names, starts, level, bootstrap, bootstrapBelow, seed };
  const inference = { ...result, box, charged: parameters.length };
  const { maximum } = everyone;
  const unclustered = async (): Promise<{ estimate: Estimate; centred: Centred }> => {
    const covariance = maximum.status === "converged" ? linear.inverse(maximum.information) : undefined;
    const [alone] = await ownEstimates(
      [{ sid: choices.subjects[0], rows: rows[0], maximum, covariance }],
      [],
      inference,
      options,
    );
    return {
      estimate: { ...alone, sid: "pooled" },
      centred: { theta: maximum.theta, covariance, held: holdingNoTremble(maximum, box, []) },
    };
  };
  const regressed = design && (await regress(problem, choices, { ...settings, design }, everyone, options));
  const { found, design: sample } = regressed ?? { found: everyone, design: plainDesign(choices, rows) };
  const { estimate: pooled, centred } =
    design || rows.length > 1 ? clusteredEstimate(found, sample, inference) : await unclustered();
  const regression = {
    cluster: settings.cluster,
    weights: settings.weights,
    note: regressed?.note,
    clusters: sample.clusters.length,
    ...coefficientsOf(model, sample.structure.regressors, centred, level),
  };
  const effects = deltaEffects({ model, quantities, level }, sample, centred);
  const checked = (subjects: readonly Estimate[]): MleResult => {
    // Akaike's charge for each parameter stands in for leaving answers out.
    const scores = {
      pooled: -pooled.aic / 2,
      subjects: pooledOnly ? undefined : subjects.map(({ aic }) => -aic / 2 - shared.length / subjects.length),
    };
    const converged = !pooledOnly || pooled.status === "converged";
    const checks = checksOf({ held, undetermined, ...judgePredictions(choices, scores), unmoved: [], converged });
    return { ...result, ...withMarkedEffects(effects, checks), checks, pooled, regression, subjects };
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

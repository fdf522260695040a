// One estimate for everyone, whose parameters may depend on covariates, with clustered errors.
import { type Choices, packTables, parametersOf, pooledRows } from "@certeq/model/internal";
import { linear, symmetricFrom } from "@certeq/numeric/internal";
import { type RunOptions, runAll } from "@certeq/task/internal";
import { type Estimate, estimateOf, type Inference } from "./estimate.ts";
import { designEffect, designEffects, mixtureTail } from "./hypothesis.ts";
import type { PooledMaximum } from "./maximum.ts";
import { clusteredLaw } from "./p-values.ts";
import type { Centred } from "./regression/coefficients.ts";
import { type Design, designOf, type RegressionSettings } from "./regression/design.ts";
import { coefficientBox, coefficientRestriction, placesOf } from "./regression/layout.ts";
import { regressionTask } from "./regression/task.ts";
import { startsOf } from "./starts.ts";
import { holdingNoTremble } from "./status.ts";
import type { Problem } from "./tasks.ts";

/** The maximum without covariates was sought from every start. With them, it is joined by this share of the starts. */
const REGRESSION_STARTS = 0.1;

async function regressionMaximum(
  { model, box, starts, seed }: Omit<Problem, "tables">,
  choices: Choices,
  { structure: { regressors }, cells, pieces, clusters }: Design,
  plain: PooledMaximum,
  options: RunOptions,
): Promise<PooledMaximum> {
  const tables = [...cells, ...pieces].map(({ rows }) => pooledRows(choices, rows));
  const input = {
    ...{ model, box },
    points: [plain.maximum.theta, ...startsOf(model, box, Math.ceil(REGRESSION_STARTS * starts), seed)],
    places: placesOf(model, regressors),
    spreads: regressors?.spreads ?? [],
    cells: cells.map(({ terms, weight }) => ({ terms, weight })),
    pieces: pieces.map(({ cell, cluster }) => ({ cell, cluster })),
    clusters: clusters.length,
    tables: packTables(model, "index", choices.questions, tables),
  };
  return (await runAll(regressionTask, [input], options))[0];
}

const COMMON_TREMBLE =
  "The tremble has one value for everyone, since the maximum could not be found with it depending on the covariates. That happens when some group makes no lapses.";

/** A tremble of 0 has no working value for a slope to reach. Unless the user named it, it then gives up its slopes. */
export async function regress(
  problem: Omit<Problem, "tables">,
  choices: Choices,
  { design, ...settings }: RegressionSettings & { design: Design },
  plain: PooledMaximum,
  options: RunOptions,
): Promise<{ found: PooledMaximum; design: Design; note?: string }> {
  const { model, box } = problem;
  const found = await regressionMaximum(problem, choices, design, plain, options);
  const others = parametersOf(model).flatMap(({ name }, k) => (k === box.tremble ? [] : name));
  const canGiveUp =
    box.tremble !== undefined && design.structure.regressors && !settings.covariatesFor && others.length > 0;
  if (found.maximum.status === "converged" || !canGiveUp) return { found, design };
  const simpler = designOf(choices, model, { ...settings, covariatesFor: others });
  return {
    found: await regressionMaximum(problem, choices, simpler, plain, options),
    design: simpler,
    note: COMMON_TREMBLE,
  };
}

/** The sandwich estimator, with the factor G / (G - 1) for G clusters. */
export function clusteredEstimate(
  { maximum, clusters }: PooledMaximum,
  design: Pick<Design, "structure" | "clusters">,
  plain: Inference,
): { estimate: Estimate; centred: Centred } {
  const { model } = plain;
  const { regressors } = design.structure;
  const [parameters, places] = [parametersOf(model), placesOf(model, regressors)];
  const restriction = coefficientRestriction(model, places);
  const names = places.map(({ parameter, term }) =>
    term === undefined
      ? parameters[parameter].name
      : `the slope of ${parameters[parameter].name} in ${regressors?.terms[term]}`,
  );
  const box = coefficientBox(plain.box, places, regressors?.spreads);
  const inference = { ...plain, box, charged: places.length, coefficients: { names, restriction } };
  const { theta } = maximum;
  const count = clusters.length;
  const sample = {
    sid: "pooled",
    choices: design.clusters.reduce((total, { answers }) => total + answers, 0),
    maximum,
  };
  if (maximum.status !== "converged" || count <= theta.length) {
    const bare = estimateOf(sample, inference);
    const note =
      bare.note ??
      `clustered errors need more subjects, or other clusters, than coefficients, and there are ${count} for ${theta.length}`;
    return { estimate: { ...bare, note, likelihoodRatio: undefined }, centred: { theta } };
  }
  const scatter = symmetricFrom(theta.length, (i, j) =>
    clusters.reduce((sum, { score }) => sum + score[i] * score[j], 0),
  );
  const ordinary = linear.inverse(maximum.information);
  const covariance = linear
    .product(linear.product(ordinary, scatter), ordinary)
    .map((row) => linear.scaled(row, count / (count - 1)));
  const inflation = restriction && designEffect(restriction, ordinary, covariance);
  const law = clusteredLaw(restriction, count);
  const evidence = {
    ...{ covariance, ordinary },
    clusters: design.clusters.map(({ label, size }, g) => ({ label, size, ...clusters[g] })),
  };
  const estimate = estimateOf({ ...sample, covariance, designEffect: inflation, law }, inference);
  // Clustering inflates terms between subjects far more than those within, so their average correction will not do.
  const ratio = estimate.likelihoodRatio;
  const p =
    regressors &&
    restriction &&
    law &&
    ratio &&
    mixtureTail(ratio.plain, designEffects(restriction.tested, ordinary, covariance));
  return {
    estimate: ratio && p !== undefined ? { ...estimate, likelihoodRatio: { ...ratio, p } } : estimate,
    centred: { theta, covariance, law: { clusters: count }, evidence, held: holdingNoTremble(maximum, box, []) },
  };
}

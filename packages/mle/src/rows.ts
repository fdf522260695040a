import type { Beside, MlBesideBayes } from "./against-posterior.ts";
import type { Estimate } from "./estimate.ts";

type FlatRow = Record<string, string | number | undefined>;

/** An estimate as a row of `estimates.csv`. */
export function estimateRow(estimate: Estimate): FlatRow {
  const { sid, status, wald, likelihoodRatio } = estimate;
  const parameters = Object.entries(estimate.parameters);
  return {
    sid,
    status,
    ...Object.fromEntries(parameters.map(([name, { value }]) => [name, value])),
    ...Object.fromEntries(parameters.map(([name, { se }]) => [`${name}_se`, se])),
    ...Object.fromEntries(
      parameters.flatMap(([name, { low, high }]) => [
        [`${name}_low`, low],
        [`${name}_high`, high],
      ]),
    ),
    choices: estimate.choices,
    log_likelihood: estimate.logLikelihood,
    aic: estimate.aic,
    bic: estimate.bic,
    eu_log_likelihood: estimate.restrictedLogLikelihood,
    test_df: (wald ?? likelihoodRatio)?.degrees,
    wald: wald?.statistic,
    wald_p: wald?.p,
    lr: likelihoodRatio?.statistic,
    lr_p: likelihoodRatio?.p,
    wald_p_method: wald?.method,
    lr_p_method: likelihoodRatio?.method,
    lr_plain: likelihoodRatio?.plain,
    lr_bootstrap: likelihoodRatio?.bootstrap?.statistic,
    bootstrap_samples: likelihoodRatio?.bootstrap?.samples,
    note: estimate.note,
  };
}

/** The rows of `beside-bayes.csv`: the representative agent, then each subject. */
export function besideRows({ groups, representative, subjects }: MlBesideBayes): FlatRow[] {
  const row = ({ estimate, modes, inside }: Beside): FlatRow => ({
    sid: estimate.sid,
    status: estimate.status,
    ...Object.fromEntries(
      Object.entries(estimate.parameters).flatMap(([name, { value }], k) => [
        [`${name}_ml`, value],
        [`${name}_mode`, modes[k]],
      ]),
    ),
    ...Object.fromEntries(groups.map((group, g) => [`inside_${group}`, inside?.[g]])),
  });
  return [representative, ...subjects].map(row);
}

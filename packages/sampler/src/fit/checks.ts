// The verdict's questions that need a posterior.
import {
  byOccasion,
  type Checks,
  type Choices,
  checksOf,
  judgePredictions,
  type Posterior,
  undeterminedParameters,
} from "@certeq/model/internal";
import { observationBatches, observationsOf } from "../comparison/observations.ts";
import { logLikelihoodsOf } from "../comparison/pointwise.ts";
import { thinned } from "../comparison/replicated-answers.ts";
import { divergencesMatter } from "./sampling.ts";
import type { Fit } from "./settings.ts";
import { unmovedVariables } from "./unmoved.ts";

/** With S draws the score keeps about 1 / S of the optimism of scoring answers that were fitted. */
const DRAWS = 32;

/** For an answer that some draw holds impossible, or a draw that is not finite. JSON has no infinity. */
const LEAST_SCORE = Math.log(Number.MIN_VALUE);

/** The log of the harmonic mean of an answer's probability, which is its probability had it been left out of the fit. */
function leftOut(logs: Float32Array): number {
  let [least, total] = [Infinity, 0];
  for (let draw = 0; draw < logs.length; draw++) least = Math.min(least, logs[draw]);
  for (let draw = 0; draw < logs.length; draw++) total += Math.exp(least - logs[draw]);
  const score = least - Math.log(total / logs.length);
  return Number.isFinite(score) ? score : LEAST_SCORE;
}

function subjectScores(posterior: Posterior, choices: Choices): number[] {
  const { structure } = posterior;
  const occasions = byOccasion(choices, structure);
  const bySubject = observationsOf(occasions);
  const observations = bySubject.flat();
  const scores = choices.subjects.map(() => 0);
  let at = 0;
  for (const batch of observationBatches(thinned(posterior, DRAWS), occasions, bySubject)) {
    for (const logs of logLikelihoodsOf(batch)) {
      const { subject, count } = observations[at++];
      scores[structure.occasions?.subject[subject] ?? subject] += count * leftOut(logs);
    }
  }
  return scores;
}

/** Without a `plan`, as for a stored fit that has no checks, the model is taken as it is. */
export function checkFit(fit: Omit<Fit, "checks">, plan?: Pick<Checks, "held" | "undetermined" | "earlier">): Checks {
  const { model, choices } = fit;
  return checksOf({
    ...(plan ?? { held: [], undetermined: undeterminedParameters(model, choices) }),
    ...judgePredictions(choices, { subjects: subjectScores(fit, choices) }),
    unmoved: unmovedVariables(fit),
    converged: fit.converged && !divergencesMatter(fit.sampling),
  });
}

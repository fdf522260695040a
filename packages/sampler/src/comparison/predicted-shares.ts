import type { Choices, Posterior } from "@certeq/model/internal";
import { type Observation, observationBatches, observationsOf } from "./observations.ts";
import { logLikelihoodsOf } from "./pointwise.ts";

export interface PredictedChoice extends Observation {
  /** The posterior mean of the subject's chance of choosing left. */
  readonly chanceOfLeft: number;
}

/** Evenly spaced draws of each chain, at most `count` in all unless there are more chains than that. */
export function thinned(posterior: Posterior, count: number): Posterior {
  const { variables, chains, perChain, columns } = posterior.draws;
  const kept = Math.min(perChain, Math.max(1, Math.floor(count / chains)));
  const places = Array.from({ length: chains * kept }, (_, at) => Math.floor((at * perChain) / kept));
  const thin = (column: Float32Array): Float32Array => new Float32Array(places.map((place) => column[place]));
  return { ...posterior, draws: { variables, chains, perChain: kept, columns: columns.map(thin) } };
}

/** What the posterior expects of each choice that it was fitted to. The cost grows with its draws, so thin it first. */
export function predictChoices(posterior: Posterior, choices: Choices): PredictedChoice[] {
  const bySubject = observationsOf(choices);
  const observations = bySubject.flat();
  const asIfLeft = bySubject.map((own) => own.map((observation) => ({ ...observation, choseLeft: 1 })));
  const predicted: PredictedChoice[] = [];
  for (const batch of observationBatches(posterior, choices, asIfLeft)) {
    for (const logs of logLikelihoodsOf(batch)) {
      let total = 0;
      for (let draw = 0; draw < logs.length; draw++) total += Math.exp(logs[draw]);
      const { subject, pair, choseLeft, count } = observations[predicted.length];
      predicted.push({ subject, pair, choseLeft, count, chanceOfLeft: total / logs.length });
    }
  }
  return predicted;
}

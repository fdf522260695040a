import { byOccasion, type Choices, type Posterior, rowsBySubject } from "@certeq/model/internal";
import { Random, tabulate } from "@certeq/numeric";
import { observationBatches, observationsOf } from "./observations.ts";
import { logLikelihoodsOf } from "./pointwise.ts";

/** Evenly spaced draws of each chain, at most `count` in all unless there are more chains than that. */
export function thinned(posterior: Posterior, count: number): Posterior {
  const { variables, chains, perChain, columns } = posterior.draws;
  const kept = Math.min(perChain, Math.max(1, Math.floor(count / chains)));
  const places = Array.from({ length: chains * kept }, (_, at) => Math.floor((at * perChain) / kept));
  const thin = (column: Float32Array): Float32Array => new Float32Array(places.map((place) => column[place]));
  return { ...posterior, draws: { variables, chains, perChain: kept, columns: columns.map(thin) } };
}

/** About `count` simulated studies, each from its own draw. In each, a row has 1 if the left lottery was chosen. */
export function replicateAnswers(
  fit: Posterior & { readonly seed: number },
  choices: Choices,
  count: number,
): Uint8Array[] {
  const posterior = thinned(fit, count);
  const { chains, perChain } = posterior.draws;
  const studies = tabulate(chains * perChain, () => new Uint8Array(choices.pair.length));
  const asIfLeft = byOccasion({ ...choices, choseLeft: choices.choseLeft.map(() => 1) }, fit.structure);
  const bySubject = observationsOf(asIfLeft);
  // Observations are runs of these rows.
  const [observations, rows] = [bySubject.flat(), rowsBySubject(asIfLeft).flat()];
  const random = new Random(fit.seed, "replicated answers");
  let [at, first] = [0, 0];
  for (const batch of observationBatches(posterior, asIfLeft, bySubject)) {
    for (const logs of logLikelihoodsOf(batch)) {
      const end = first + observations[at++].count;
      for (let draw = 0; draw < studies.length; draw++) {
        const chance = Math.exp(logs[draw]);
        for (let k = first; k < end; k++) studies[draw][rows[k]] = Number(random.uniform() < chance);
      }
      first = end;
    }
  }
  return studies;
}

import { choicesFrom, cleanPair, modelOf } from "@certeq/model/internal";
import { Random, tabulate } from "@certeq/numeric";

/** A riskier lottery against a safer one, over several prizes and the whole range of probabilities. */
export function battery(count, { losses = false, lowest = 2 } = {}) {
  const random = new Random(7, "battery");
  return tabulate(count, () => {
    const p = (1 + random.integer(19)) / 20;
    const high = 20 + 10 * random.integer(5);
    const low = losses ? -5 - 5 * random.integer(8) : lowest;
    const sure = Math.round(low + (high - low) * Math.min(0.95, Math.max(0.05, p + 0.5 * random.uniform() - 0.3)));
    return cleanPair({
      left: [
        [low, 1 - p],
        [high, p],
      ],
      right: [[sure, 1]],
    });
  });
}

/** Under `noiseOnly`, the index of this pair is 0.25 / mu: so everything has a closed form. */
export const ONE_PAIR = {
  left: [
    [0, 0.25],
    [4, 0.75],
  ],
  right: [[2, 1]],
};
export const noiseOnly = modelOf({ weighting: "none", fixed: { r: 0 } });

/** For each subject, how many of `times` choices were left. */
export const onePairChoices = (lefts, times) =>
  choicesFrom(
    lefts.flatMap((left, s) => tabulate(times, (n) => ({ sid: `s${s}`, ...ONE_PAIR, choseLeft: Number(n < left) }))),
  );

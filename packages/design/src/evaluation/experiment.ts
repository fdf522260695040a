import {
  type Held,
  Maximiser,
  type Restriction,
  type Summit,
  type Verdict,
  verdictOf,
  waldStatistic,
} from "@certeq/mle/internal";
import { Evaluator, type Pair, packBattery } from "@certeq/model/internal";
import { type Columns, type Random, tabulate } from "@certeq/numeric/internal";
import type { Trial } from "./trial.ts";

export const TESTS = ["lr", "wald"] as const;

/** What an experimenter would learn of some subjects. */
export interface Findings {
  readonly signs: readonly Int8Array[];
  readonly summits: readonly Summit[];
  readonly verdicts: readonly Verdict[];
}

/** Puts one battery to simulated subjects, and estimates each of them. */
export class Experiment {
  readonly #trial: Trial;
  readonly #pairs: number;
  readonly #logLeft: Evaluator;
  readonly #maximiser: Maximiser;

  constructor(trial: Trial, battery: readonly Pair[]) {
    const { model, box, prior, precision } = trial;
    this.#trial = trial;
    this.#pairs = battery.length;
    this.#logLeft = new Evaluator(model, battery, "logLeft", { scale: "working", precision });
    this.#maximiser = new Maximiser(model, packBattery(model, battery), {
      box,
      prior,
      precision,
      signedRows: battery.length,
    });
  }

  /** Luck is drawn pair by pair, so that batteries of different lengths share it as far as they go. */
  run(truth: Columns, random: Random): Findings {
    const [count, pairs] = [truth[0].length, this.#pairs];
    const logs = this.#logLeft.over(truth);
    const all = new Int8Array(count * pairs);
    for (let pair = 0; pair < pairs; pair++) {
      for (let subject = 0; subject < count; subject++) {
        all[subject * pairs + pair] = random.uniform() < Math.exp(logs[pair * count + subject]) ? 1 : -1;
      }
    }
    const signs = tabulate(count, (subject) => all.subarray(subject * pairs, (subject + 1) * pairs));
    const summits = this.#highest(signs);
    return { signs, summits, verdicts: summits.map((summit) => verdictOf(summit, this.#trial.box)) };
  }

  /** The statistics of `TESTS`. Without standard errors, the Wald test cannot reject. */
  test({ signs, summits, verdicts }: Findings, restriction: Restriction): number[][] {
    return [
      this.#highest(signs, restriction.held).map(
        ({ value }, subject) => 2 * Math.max(0, summits[subject].value - value) || 0,
      ),
      verdicts.map(({ covariance }, subject) =>
        covariance ? waldStatistic(restriction, summits[subject].theta, covariance) : 0,
      ),
    ];
  }

  #highest(choices: readonly Int8Array[], held?: Held): Summit[] {
    let best: Summit[] = [];
    for (const start of this.#trial.starts) {
      const summits = this.#maximiser.climb(choices.map((signs) => ({ start, held, signs })));
      best = summits.map((summit, subject) => (best[subject]?.value >= summit.value ? best[subject] : summit));
    }
    return best;
  }
}

import {
  type Convergence,
  type Held,
  type LocalMaximum,
  Maximiser,
  type Restriction,
  verdictOf,
  waldStatistic,
} from "@certeq/mle/internal";
import { Evaluator, type Pair, packBattery } from "@certeq/model/internal";
import { type Columns, type Random, tabulate } from "@certeq/numeric/internal";
import type { ReplicationPlan } from "./plan.ts";

export const TESTS = ["lr", "wald"] as const;

/** What an experimenter would learn of some subjects. */
export interface Estimates {
  readonly signs: readonly Int8Array[];
  readonly maxima: readonly LocalMaximum[];
  readonly convergence: readonly Convergence[];
}

/** Puts one battery to simulated subjects, and estimates each of them. */
export class Experiment {
  readonly #plan: ReplicationPlan;
  readonly #pairs: number;
  readonly #logLeft: Evaluator;
  readonly #maximiser: Maximiser;

  constructor(plan: ReplicationPlan, battery: readonly Pair[]) {
    const { model, box, prior, precision } = plan;
    this.#plan = plan;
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
  run(truth: Columns, random: Random): Estimates {
    const [count, pairs] = [truth[0].length, this.#pairs];
    const logs = this.#logLeft.over(truth);
    const all = new Int8Array(count * pairs);
    for (let pair = 0; pair < pairs; pair++) {
      for (let subject = 0; subject < count; subject++) {
        all[subject * pairs + pair] = random.uniform() < Math.exp(logs[pair * count + subject]) ? 1 : -1;
      }
    }
    const signs = tabulate(count, (subject) => all.subarray(subject * pairs, (subject + 1) * pairs));
    const maxima = this.#highest(signs);
    return { signs, maxima, convergence: maxima.map((maximum) => verdictOf(maximum, this.#plan.box)) };
  }

  /** The statistics of `TESTS`. Without standard errors, the Wald test cannot reject. */
  test({ signs, maxima, convergence }: Estimates, restriction: Restriction): number[][] {
    return [
      this.#highest(signs, restriction.held).map(
        ({ value }, subject) => 2 * Math.max(0, maxima[subject].value - value) || 0,
      ),
      convergence.map(({ covariance }, subject) =>
        covariance ? waldStatistic(restriction, maxima[subject].theta, covariance) : 0,
      ),
    ];
  }

  #highest(choices: readonly Int8Array[], held?: Held): LocalMaximum[] {
    let best: LocalMaximum[] = [];
    for (const start of this.#plan.starts) {
      const maxima = this.#maximiser.maximise(choices.map((signs) => ({ theta: start, held, signs })));
      best = maxima.map((maximum, subject) => (best[subject]?.value >= maximum.value ? best[subject] : maximum));
    }
    return best;
  }
}

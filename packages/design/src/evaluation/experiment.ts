import {
  type Convergence,
  type Held,
  type LocalMaximum,
  Maximiser,
  type Restriction,
  verdictOf,
  waldStatistic,
} from "@certeq/mle/internal";
import {
  AnswerLaws,
  isValuation,
  type Parameter,
  packBattery,
  parametersOf,
  type Question,
} from "@certeq/model/internal";
import { type Columns, type Random, tabulate } from "@certeq/numeric/internal";
import type { ReplicationPlan } from "./plan.ts";

export const TESTS = ["lr", "wald"] as const;

/** What an experimenter would learn of some subjects. */
export interface Estimates {
  readonly answers: readonly Float64Array[];
  readonly maxima: readonly LocalMaximum[];
  readonly convergence: readonly Convergence[];
}

/** Puts one battery to simulated subjects, and estimates each of them. */
export class Experiment {
  readonly #plan: ReplicationPlan;
  readonly #questions: number;
  readonly #laws: AnswerLaws;
  /** The noise of the kinds of answer that this battery lacks stays at the prior mean. */
  readonly #idle: Held;
  readonly #maximiser: Maximiser;

  constructor(plan: ReplicationPlan, battery: readonly Question[]) {
    const { model, box, prior, precision } = plan;
    this.#plan = plan;
    this.#questions = battery.length;
    const isIdle = ({ name, role }: Parameter): boolean =>
      name === "xi"
        ? !battery.some(isValuation)
        : (role === "noise" || role === "tremble") && battery.every(isValuation);
    this.#idle = parametersOf(model).map((own, k) => (isIdle(own) && !prior ? plan.starts[0][k] : undefined));
    this.#laws = new AnswerLaws(model, battery, { scale: "working", precision });
    this.#maximiser = new Maximiser(model, packBattery(model, battery), {
      box,
      prior,
      precision,
      ownAnswers: battery.length,
    });
  }

  /** Luck is drawn question by question, so that batteries of different lengths share it as far as they go. */
  run(truth: Columns, random: Random): Estimates {
    const [count, questions] = [truth[0].length, this.#questions];
    const forecast = this.#laws.over(truth);
    const all = new Float64Array(count * questions);
    for (let question = 0; question < questions; question++) {
      for (let subject = 0; subject < count; subject++)
        all[subject * questions + question] = forecast.answer(question, subject, random.uniform());
    }
    const answers = tabulate(count, (subject) => all.subarray(subject * questions, (subject + 1) * questions));
    const maxima = this.#highest(answers);
    return { answers, maxima, convergence: maxima.map((maximum) => verdictOf(maximum, this.#plan.box, this.#idle)) };
  }

  /** The statistics of `TESTS`. Without standard errors, the Wald test cannot reject. */
  test({ answers, maxima, convergence }: Estimates, restriction: Restriction): number[][] {
    return [
      this.#highest(answers, restriction.held).map(
        ({ value }, subject) => 2 * Math.max(0, maxima[subject].value - value) || 0,
      ),
      convergence.map(({ covariance }, subject) =>
        covariance ? waldStatistic(restriction, maxima[subject].theta, covariance) : 0,
      ),
    ];
  }

  #highest(choices: readonly Float64Array[], restricted: Held = []): LocalMaximum[] {
    const held = this.#idle.map((value, k) => value ?? restricted[k]);
    let best: LocalMaximum[] = [];
    for (const start of this.#plan.starts) {
      const maxima = this.#maximiser.maximise(choices.map((answers) => ({ theta: start, held, answers })));
      best = maxima.map((maximum, subject) => (best[subject]?.value >= maximum.value ? best[subject] : maximum));
    }
    return best;
  }
}

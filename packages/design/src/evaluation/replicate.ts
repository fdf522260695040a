import { expectedUtilityRestriction, type Restriction } from "@certeq/mle";
import { type Pair, pairSchema, parametersOf } from "@certeq/model";
import { type Columns, chiSquareTail, ex, type Matrix, normalQuantile, Random, tabulate } from "@certeq/numeric";
import { defineTask, type Task } from "@certeq/task";
import * as z from "zod";
import { informationOf } from "../criterion/information.ts";
import { lossesOf } from "../criterion/score.ts";
import { functionsOf, type Measured, surplusesOf } from "../goals/measures.ts";
import { asColumns, subjectColumns } from "../prior.ts";
import { Experiment, type Findings, TESTS } from "./experiment.ts";
import { predictionOf } from "./prediction.ts";
import { type PackedTally, Tally } from "./tally.ts";
import { BLOCK, CURVE_BINS, type Trial, trialSchema } from "./trial.ts";

/** The size of the tests is found from this share of the subjects, made to obey expected utility. */
const NULL_SHARE = 0.25;

/** Gives the parameters, the certainty equivalent, and the surplus of the offer that each subject faces. */
function quantitiesOf({ model, valued, offers }: Trial): (draws: Columns, faced: readonly number[]) => Measured[] {
  const natural = functionsOf(
    model,
    parametersOf(model).map(({ name }) => ex.variable(name)),
  );
  const equivalent = surplusesOf(model, [valued]);
  const surpluses = offers && surplusesOf(model, offers.pairs);
  return (draws, faced) => {
    const quantities = [...natural(draws), ...equivalent(draws)];
    if (!surpluses) return quantities;
    const own = tabulate(1 + draws.length, () => new Float64Array(faced.length));
    let offer = 0;
    for (const measured of surpluses(draws)) {
      for (let n = faced.indexOf(offer); n >= 0; n = faced.indexOf(offer, n + 1))
        for (const [j, column] of own.entries()) column[n] = measured[j][n];
      offer++;
    }
    return [...quantities, own];
  };
}

/** By the delta method. */
function varianceOf(measured: Measured, subject: number, covariance: Matrix): number {
  let variance = 0;
  for (let i = 0; i < covariance.length; i++) {
    for (let j = 0; j < covariance.length; j++)
      variance += measured[1 + i][subject] * covariance[i][j] * measured[1 + j][subject];
  }
  return variance;
}

function tallyTests(
  tally: Tally,
  trial: Trial,
  restriction: Restriction,
  kind: "power" | "size",
  statistics: Matrix,
  truth: Columns,
): void {
  const { tested } = restriction;
  const rejections = statistics.map((values) =>
    values.map((value) => Number(chiSquareTail(value, tested.length) < trial.alpha)),
  );
  for (const [t, test] of TESTS.entries()) {
    tally.distribution(`${kind} ${test}`).add(statistics[t]);
    tally.add(`${kind} ${test}`, rejections[t].filter(Boolean).length);
  }
  for (const [curve, [from, to]] of (kind === "power" ? (trial.curves ?? []) : []).entries()) {
    const bins = tabulate(CURVE_BINS, (): number[] => []);
    for (const [subject, value] of truth[tested[curve]].entries())
      bins[Math.floor((CURVE_BINS * (value - from)) / (to - from))]?.push(subject);
    for (const [bin, subjects] of bins.entries()) {
      tally.add(`curve ${curve} ${bin} subjects`, subjects.length);
      for (const [t, test] of TESTS.entries())
        tally.add(`curve ${curve} ${bin} ${test}`, subjects.filter((subject) => rejections[t][subject]).length);
    }
  }
}

interface Replications {
  readonly trial: Trial;
  readonly battery: readonly Pair[];
  readonly firstBlock: number;
  readonly count: number;
}

function replicate({ trial, battery, firstBlock, count }: Replications): PackedTally {
  const { model, seed, offers } = trial;
  const size = parametersOf(model).length;
  const drawSubjects = subjectColumns(model, trial.population, trial.ranges);
  const experiment = new Experiment(trial, battery);
  const [quantitiesAt, informationAt] = [quantitiesOf(trial), informationOf(model, battery)];
  const [variancesOf, predict] = [lossesOf(trial, size), predictionOf(model, trial.target)];
  const restriction = trial.curves && expectedUtilityRestriction(model);
  const reach = normalQuantile(1 - trial.alpha / 2);
  const tally = new Tally();

  const tallyErrors = (truth: Columns, { summits, verdicts }: Findings, stream: (purpose: string) => Random): void => {
    const estimates = asColumns(summits.map(({ theta }) => theta));
    const [forOffers, forNoise] = [stream("offers"), stream("asymptotic errors")];
    const faced = offers ? summits.map(() => forOffers.weighted(offers.shares)) : [];
    const noise = summits.map(() => Math.abs(forNoise.normal()));
    const information = informationAt(truth);
    const estimated = quantitiesAt(estimates, faced);
    for (const [q, [values, ...slopes]] of quantitiesAt(truth, faced).entries()) {
      const errors = values.map((value, n) => estimated[q][0][n] - value);
      tally.distribution(`error ${q}`).add(errors);
      tally
        .distribution(`predicted ${q}`)
        .add(variancesOf(information, slopes)[0].map((variance, n) => Math.sqrt(variance) * noise[n]));
      // A parameter's interval is symmetric on the working scale.
      const covers = (n: number, covariance: Matrix): boolean =>
        q < size
          ? (estimates[q][n] - truth[q][n]) ** 2 <= reach ** 2 * covariance[q][q]
          : errors[n] ** 2 <= reach ** 2 * varianceOf(estimated[q], n, covariance);
      tally.add(`covered ${q}`, verdicts.filter(({ covariance }, n) => covariance && covers(n, covariance)).length);
    }
    for (const { status } of verdicts) tally.add(status, 1);
    const [elpd, divergence] = predict(truth, estimates);
    tally.distribution("elpd").add(elpd);
    tally.distribution("divergence").add(divergence);
  };

  for (let done = 0; done < count; done += BLOCK) {
    const stream = (purpose: string): Random => new Random(seed, "evaluate", firstBlock + done / BLOCK, purpose);
    const forSubjects = stream("subjects");
    const truth = drawSubjects(Math.min(BLOCK, count - done), () => forSubjects);
    const findings = experiment.run(truth, stream("choices"));
    tallyErrors(truth, findings, stream);
    if (!restriction) continue;
    tallyTests(tally, trial, restriction, "power", experiment.test(findings, restriction), truth);
    const obedient = truth.map((column, k) => {
      const some = column.slice(0, Math.ceil(NULL_SHARE * column.length));
      return restriction.tested.includes(k) ? some.fill(Number(restriction.held[k])) : some;
    });
    tallyTests(
      tally,
      trial,
      restriction,
      "size",
      experiment.test(experiment.run(obedient, stream("null choices")), restriction),
      obedient,
    );
  }
  return tally.packed();
}

export const MOST_BLOCKS = 32;

export const replicateTask: Task<Replications, PackedTally> = defineTask(
  "design.replicate",
  z.object({
    trial: trialSchema,
    battery: z.array(pairSchema).min(1),
    firstBlock: z.int().min(0),
    count: z
      .int()
      .min(1)
      .max(MOST_BLOCKS * BLOCK),
  }),
  replicate,
);

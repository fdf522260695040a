import {
  columnOf,
  exactly,
  type Model,
  matchedNormal,
  modelSchema,
  naturalVector,
  type Pair,
  type Population,
  pairSchema,
  parametersOf,
  populationSchema,
  simulate,
  subjectDraws,
  surplusesOf,
  VARIABLE,
} from "@certeq/model/internal";
import { quantiles, Random } from "@certeq/numeric";
import { fit } from "@certeq/sampler";
import { defineTask, type Task } from "@certeq/task";
import * as z from "zod";

export interface SimulatedStudy {
  readonly battery: readonly Pair[];
  readonly subjects: number;
  readonly model: Model;
  readonly population: Population;
  /** The lottery of the certainty equivalent is on its left, and its right is empty. */
  readonly valued: Pair;
  /** Adds the quantity "surplus". Subjects take these choices in turn, one each. */
  readonly offers?: readonly Pair[];
  /** Of each fit. */
  readonly ess: number;
  readonly seed: number;
}

/** The errors of posterior medians: one for each subject, or one in all for a quantity of the population. */
export interface Misses {
  readonly quantity: string;
  readonly errors: Float64Array;
  /** How many of the 95% intervals hold the truth. */
  readonly covered: number;
}

export interface StudyResult {
  readonly converged: boolean;
  readonly misses: readonly Misses[];
}

function missesOf(quantity: string, truth: readonly number[], drawsOf: (at: number) => ArrayLike<number>): Misses {
  let covered = 0;
  const errors = Float64Array.from(truth, (value, at) => {
    const [low, middle, high] = quantiles(drawsOf(at), [0.025, 0.5, 0.975]);
    if (low <= value && value <= high) covered++;
    return middle - value;
  });
  return { quantity, errors, covered };
}

async function runStudy(study: SimulatedStudy & { readonly index: number }): Promise<StudyResult> {
  const { model, population, valued, offers, ess, index } = study;
  const seed = new Random(study.seed, "study", index).integer(2 ** 32);
  const { choices, truth } = simulate({ ...study, seed });
  const posterior = await fit(choices, { ...exactly(model), ess, seed, allowDominated: true });
  const truths = truth.map((preferences) => naturalVector(model, preferences));
  const draws = choices.subjects.map((sid) => subjectDraws(posterior, sid));
  const names = parametersOf(model).map(({ name }) => name);

  const ofParameter = (name: string, k: number): Misses =>
    missesOf(
      name,
      truths.map((theta) => theta[k]),
      (subject) => draws[subject][k],
    );
  const ofPairs = (quantity: string, pairs: readonly Pair[]): Misses => {
    const faced = truths.map((_, subject) =>
      surplusesOf(model, [pairs[(index * truths.length + subject) % pairs.length]]),
    );
    const surplusAt = (subject: number, natural: readonly ArrayLike<number>[]): Float64Array => {
      const [[surplus]] = faced[subject](natural);
      return surplus;
    };
    const values = truths.map(
      (theta, subject) =>
        surplusAt(
          subject,
          theta.map((value) => [value]),
        )[0],
    );
    return missesOf(quantity, values, (subject) => surplusAt(subject, draws[subject]));
  };
  const ofPopulation = (variable: string, value: number): Misses =>
    missesOf(variable, [value], () => columnOf(posterior.draws, variable));
  const { mean, covariance } = matchedNormal(population);
  return {
    converged: posterior.checks.converged,
    misses: [
      ...names.map(ofParameter),
      ofPairs("ce", [valued]),
      ...(offers ? [ofPairs("surplus", offers)] : []),
      ...names.map((name, k) => ofPopulation(VARIABLE.mean(posterior.structure, name), mean[k])),
      ...names.map((name, k) => ofPopulation(VARIABLE.sd(posterior.structure, name), Math.sqrt(covariance[k][k]))),
    ],
  };
}

/** A whole study is one task, so that its draws never leave the worker. */
export const studyTask: Task<SimulatedStudy & { readonly index: number }, Promise<StudyResult>> = defineTask(
  "studies.study",
  z.object({
    battery: z.array(pairSchema).min(1),
    subjects: z.int().min(1),
    model: modelSchema,
    population: populationSchema,
    valued: pairSchema,
    offers: z.array(pairSchema).min(1).optional(),
    ess: z.number(),
    seed: z.number(),
    index: z.int().min(0),
  }),
  runStudy,
);

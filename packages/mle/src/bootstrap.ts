// The likelihood-ratio test of expected utility by parametric bootstrap, for where its chi-square law fails.
//
// Choices are simulated from the subject's own estimate under expected utility, and the p-value is the share of those
// samples whose ratio is at least the subject's. A search as thorough as that for the estimates would cost many
// times as much, so every ratio comes from two starts. The subject's own is found again in just that way: only
// then is it exchangeable with the simulated ones.
import {
  AnswerLaws,
  type Choices,
  type CountedAnswer,
  isPair,
  type Model,
  modelSchema,
  packTables,
  pooledRows,
  type Question,
  questionSchema,
} from "@certeq/model/internal";
import { Random, tabulate } from "@certeq/numeric";
import { batchesByWork, defineTask, type RunOptions, runAll, type Task } from "@certeq/task/internal";
import * as z from "zod";
import { type Box, boxSchema, expectedUtilityRestriction, type Held, holding } from "./box.ts";
import { type LocalMaximum, Maximiser, precisionFor } from "./maximiser.ts";

export interface Bootstrap {
  /** The subject's likelihood ratio, as the bootstrap's short search finds it. */
  readonly statistic: number;
  /** The number of samples that were simulated. */
  readonly samples: number;
  readonly p: number;
}

/** What all subjects' tests have in common. */
export interface BootstrapPlan {
  readonly model: Model;
  readonly box: Box;
  /** The positions of the parameters that all subjects share. They stay at their estimates. */
  readonly shared: readonly number[];
  readonly mostSamples: number;
  readonly seed: number;
}

export interface TestedSubject {
  readonly sid: string;
  /** Their rows among the choices. */
  readonly rows: readonly number[];
  /** The maximum under expected utility, on the working scale. */
  readonly restricted: readonly number[];
}

interface SubjectInput extends Omit<TestedSubject, "rows"> {
  /** One for each answer. */
  readonly drawn: readonly CountedAnswer[];
  /** The model does not say when a subject is indifferent or gives only one bound, so these are the same in every sample. */
  readonly kept: readonly CountedAnswer[];
}

interface Batch extends BootstrapPlan {
  readonly questions: readonly Question[];
  readonly subjects: readonly SubjectInput[];
}

/** Sampling stops early only where the p-value is sure to be above this. */
const SIGNIFICANT = 0.05;
/** Samples that are maximised together, to keep the SIMD lanes full. */
const SAMPLES_AT_ONCE = 20;
const LIMITS = { tolerance: 2e-3, maxIterations: 25 };
/** Ratios this close are equal: the search is no more exact. */
const TIE = 5 * LIMITS.tolerance;
/** Choices times samples in a task: a tenth of a second or so. */
const TASK_WORK = 400_000;

/**
 * The sequential Monte Carlo p-value of Besag and Clifford (1991, Biometrika 78). Sampling stops at the h-th statistic
 * that reaches the observed one, with p = h / samples. If that never comes, p is the usual (reached + 1) / (most + 1).
 */
export function sequentialPValue(
  observed: number,
  mostSamples: number,
  simulate: (count: number) => number[],
): Omit<Bootstrap, "statistic"> {
  const enough = Math.ceil(SIGNIFICANT * (mostSamples + 1));
  let [samples, reached] = [0, 0];
  while (samples < mostSamples) {
    for (const statistic of simulate(Math.min(SAMPLES_AT_ONCE, mostSamples - samples))) {
      samples++;
      if (!(statistic < observed - TIE) && ++reached === enough) return { samples, p: reached / samples };
    }
  }
  return { samples, p: (reached + 1) / (mostSamples + 1) };
}

/** Gives the likelihood ratio of each sample of choices. Each maximum starts from the restricted one and from the centre. */
function ratioFinder(
  maximiser: Maximiser,
  table: number,
  restricted: readonly number[],
  shared: Held,
): (samples: readonly Float64Array[]) => number[] {
  const underNull = expectedUtilityRestriction(maximiser.model)?.held.map((value, k) => shared[k] ?? value);
  const highest = (
    samples: readonly Float64Array[],
    held: Held | undefined,
    startOf: (sample: number) => readonly number[],
  ): LocalMaximum[] => {
    const starts = samples.flatMap((answers, n) =>
      [startOf(n), maximiser.box.centre].map((theta) => ({ theta, held, answers })),
    );
    const maxima = maximiser.maximise(starts, table);
    return samples.map((_, n) => maxima[2 * n + Number(maxima[2 * n + 1].value > maxima[2 * n].value)]);
  };
  return (samples) => {
    const inner = highest(samples, underNull, () => restricted);
    return highest(samples, shared, (n) => inner[n].theta).map(
      ({ value }, n) => 2 * Math.max(0, value - inner[n].value),
    );
  };
}

/** Bounds are simulated as the step of the subject's own ladder of bounds, continued each way, that the value falls in. */
function asGiven(value: number, { answer, otherBound }: CountedAnswer): number {
  if (otherBound === undefined) return value;
  const width = otherBound - answer;
  return answer + width * Math.floor((value - answer) / width);
}

function bootstrapBatch({ model, box, shared, mostSamples, seed, questions, subjects }: Batch): Bootstrap[] {
  const tables = subjects.map(({ drawn, kept }) => [...drawn, ...kept]);
  const ownAnswers = Math.max(...tables.map(({ length }) => length));
  const asIfLeft = tables.map((table) =>
    table.map((own) => (isPair(questions[own.question]) ? { ...own, answer: 1 } : own)),
  );
  const maximiser = new Maximiser(model, packTables(model, "index", questions, asIfLeft), {
    box,
    ownAnswers,
    precision: precisionFor(ownAnswers),
    ...LIMITS,
  });
  const lists = subjects.map(({ drawn }) => drawn.map(({ question }) => question));
  const laws = new AnswerLaws(model, questions, { scale: "working", lists });
  return subjects.map(({ sid, restricted, drawn }, table) => {
    const ratiosOf = ratioFinder(maximiser, table, restricted, holding(restricted, shared));
    const observed = Float64Array.from(tables[table], ({ answer }) => answer);
    const forecast = laws.at(restricted, table);
    const random = new Random(seed, "bootstrap", sid);
    const simulated = (): Float64Array => {
      const answers = observed.slice();
      for (let k = 0; k < drawn.length; k++) answers[k] = asGiven(forecast.answer(k, 0, random.uniform()), drawn[k]);
      return answers;
    };
    const [statistic] = ratiosOf([observed]);
    return { statistic, ...sequentialPValue(statistic, mostSamples, (count) => ratiosOf(tabulate(count, simulated))) };
  });
}

const answersSchema = z.array(
  z.object({
    question: z.int().min(0),
    answer: z.number(),
    otherBound: z.union([z.number(), z.literal([-Infinity, Infinity])]).optional(),
    halves: z.int().min(1),
  }),
);

export const bootstrapTask: Task<Batch, Bootstrap[]> = defineTask<Batch, Bootstrap[]>(
  "mle.bootstrap",
  z.object({
    model: modelSchema,
    box: boxSchema,
    shared: z.array(z.int()),
    mostSamples: z.int().min(1),
    seed: z.number(),
    questions: z.array(questionSchema),
    subjects: z
      .array(z.object({ sid: z.string(), restricted: z.array(z.number()), drawn: answersSchema, kept: answersSchema }))
      .min(1),
  }),
  bootstrapBatch,
);

/** A batch holds only its own subjects' questions. Nothing in it depends on the order of their rows. */
function batchOf(plan: BootstrapPlan, choices: Choices, subjects: readonly TestedSubject[]): Batch {
  const positions = new Map<number, number>();
  const tableOf = (rows: readonly number[]): CountedAnswer[] =>
    pooledRows(choices, rows).map((own) => {
      if (!positions.has(own.question)) positions.set(own.question, positions.size);
      return { ...own, question: Number(positions.get(own.question)) };
    });
  const isKept = (row: number): boolean =>
    isPair(choices.questions[choices.question[row]])
      ? choices.answer[row] === 0.5
      : !Number.isFinite(choices.otherBound?.[row] ?? 0);
  const inputs = subjects.map(({ rows, ...subject }) => ({
    ...subject,
    drawn: tableOf(rows.filter((row) => !isKept(row))).flatMap((own) =>
      tabulate(own.halves / 2, () => ({ ...own, halves: 2 })),
    ),
    kept: tableOf(rows.filter(isKept)),
  }));
  return { ...plan, subjects: inputs, questions: Array.from(positions.keys(), (at) => choices.questions[at]) };
}

/** Each subject's test, by id. */
export async function bootstrapSubjects(
  plan: BootstrapPlan,
  choices: Choices,
  subjects: readonly TestedSubject[],
  options: RunOptions,
): Promise<Map<string, Bootstrap>> {
  if (plan.mostSamples === 0) return new Map();
  const groups = batchesByWork(subjects, ({ rows }) => rows.length * plan.mostSamples, TASK_WORK);
  const batches = Array.from(groups, (some) => batchOf(plan, choices, some));
  const tests = (await runAll(bootstrapTask, batches, options, "Bootstrapping the tests of expected utility")).flat();
  return new Map(subjects.map(({ sid }, s) => [sid, tests[s]]));
}

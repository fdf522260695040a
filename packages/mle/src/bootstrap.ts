// The likelihood-ratio test of expected utility by parametric bootstrap, for where its chi-square law fails.
//
// Choices are simulated from the subject's own estimate under expected utility, and the p-value is the share of those
// samples whose ratio is at least the subject's. A search as thorough as that for the estimates would cost many
// times as much, so every ratio comes from two starts. The subject's own is found again in just that way: only
// then is it exchangeable with the simulated ones.
import {
  type Choices,
  Evaluator,
  type Model,
  modelSchema,
  type Pair,
  packTables,
  pairSchema,
  pooledRows,
  type Row,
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
  /** One for each choice, which is of the left lottery unless `swapped`. */
  readonly decided: readonly Row[];
  /** The model does not say when a subject is indifferent, so these answers are the same in every sample. */
  readonly indifferent: readonly Row[];
}

interface Batch extends BootstrapPlan {
  readonly pairs: readonly Pair[];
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
): (samples: readonly Int8Array[]) => number[] {
  const underNull = expectedUtilityRestriction(maximiser.model)?.held.map((value, k) => shared[k] ?? value);
  const highest = (
    samples: readonly Int8Array[],
    held: Held | undefined,
    startOf: (sample: number) => readonly number[],
  ): LocalMaximum[] => {
    const starts = samples.flatMap((signs, n) =>
      [startOf(n), maximiser.box.centre].map((theta) => ({ theta, held, signs })),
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

function bootstrapBatch({ model, box, shared, mostSamples, seed, pairs, subjects }: Batch): Bootstrap[] {
  const tables = subjects.map(({ decided, indifferent }) => [...decided, ...indifferent]);
  const signedRows = Math.max(...tables.map(({ length }) => length));
  const maximiser = new Maximiser(model, packTables(model, "index", pairs, tables), {
    box,
    signedRows,
    precision: precisionFor(signedRows),
    ...LIMITS,
  });
  const logLeft = new Evaluator(model, pairs, "logLeft", { scale: "working" });
  return subjects.map(({ sid, restricted, decided }, table) => {
    const ratiosOf = ratioFinder(maximiser, table, restricted, holding(restricted, shared));
    // A sign of 1 is the answer that the subject gave, and -1 the other.
    const observed = new Int8Array(tables[table].length).fill(1);
    const chancesOfLeft = logLeft.at(restricted).map(Math.exp);
    const random = new Random(seed, "bootstrap", sid);
    const simulated = (): Int8Array => {
      const signs = observed.slice();
      for (let row = 0; row < decided.length; row++) {
        const choseLeft = random.uniform() < chancesOfLeft[decided[row].pair];
        if (choseLeft === decided[row].swapped) signs[row] = -1;
      }
      return signs;
    };
    const [statistic] = ratiosOf([observed]);
    return { statistic, ...sequentialPValue(statistic, mostSamples, (count) => ratiosOf(tabulate(count, simulated))) };
  });
}

const rowsSchema = z.array(z.object({ pair: z.int().min(0), swapped: z.boolean(), halves: z.int().min(1) }));

export const bootstrapTask: Task<Batch, Bootstrap[]> = defineTask<Batch, Bootstrap[]>(
  "mle.bootstrap",
  z.object({
    model: modelSchema,
    box: boxSchema,
    shared: z.array(z.int()),
    mostSamples: z.int().min(1),
    seed: z.number(),
    pairs: z.array(pairSchema),
    subjects: z
      .array(
        z.object({ sid: z.string(), restricted: z.array(z.number()), decided: rowsSchema, indifferent: rowsSchema }),
      )
      .min(1),
  }),
  bootstrapBatch,
);

/** A batch holds only its own subjects' pairs. Nothing in it depends on the order of their rows. */
function batchOf(plan: BootstrapPlan, choices: Choices, subjects: readonly TestedSubject[]): Batch {
  const positions = new Map<number, number>();
  const tableOf = (rows: readonly number[]): Row[] =>
    pooledRows(choices, rows).map((row) => {
      if (!positions.has(row.pair)) positions.set(row.pair, positions.size);
      return { ...row, pair: Number(positions.get(row.pair)) };
    });
  const isIndifferent = (row: number): boolean => choices.choseLeft[row] === 0.5;
  const inputs = subjects.map(({ rows, ...subject }) => ({
    ...subject,
    decided: tableOf(rows.filter((row) => !isIndifferent(row))).flatMap((row) =>
      tabulate(row.halves / 2, () => ({ ...row, halves: 2 })),
    ),
    indifferent: tableOf(rows.filter(isIndifferent)),
  }));
  return { ...plan, subjects: inputs, pairs: Array.from(positions.keys(), (pair) => choices.pairs[pair]) };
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

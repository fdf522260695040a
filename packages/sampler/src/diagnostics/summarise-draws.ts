import type { Draws } from "@certeq/model/internal";
import { batchesOf, defineTask, type RunOptions, runInOrder, type Task } from "@certeq/task/internal";
import * as z from "zod";
import { type ColumnSummary, summariseColumn } from "./summarise-column.ts";

/** A row of summary.csv. */
export interface SummaryRow extends ColumnSummary {
  variable: string;
}

/** About 20 ms of work, and 2 MB to send. */
const DRAWS_PER_TASK = 500_000;

interface Batch {
  chains: number;
  draws: number;
  /** The columns end to end. */
  values: Float32Array;
}

export const summariseTask: Task<Batch, ColumnSummary[]> = defineTask(
  "sampler.summarise",
  z.object({ chains: z.int().positive(), draws: z.int().positive(), values: z.instanceof(Float32Array) }),
  ({ chains, draws, values }: Batch) =>
    Array.from({ length: values.length / draws }, (_, at) =>
      summariseColumn(values.subarray(at * draws, (at + 1) * draws), chains),
    ),
);

/** Columns are copied, since sending a view to a thread would send the whole buffer behind it. */
function* batches({ chains, perChain, columns }: Draws): Generator<Batch> {
  const draws = chains * perChain;
  for (const own of batchesOf(columns, Math.ceil(DRAWS_PER_TASK / draws))) {
    const values = new Float32Array(own.length * draws);
    for (const [at, column] of own.entries()) values.set(column, at * draws);
    yield { chains, draws, values };
  }
}

export async function summariseDraws(draws: Draws, options: RunOptions = {}): Promise<SummaryRow[]> {
  const rows: SummaryRow[] = [];
  for await (const summaries of runInOrder(summariseTask, batches(draws), options)) {
    for (const summary of summaries) rows.push({ variable: draws.variables[rows.length], ...summary });
    options.onProgress?.({ stage: "checking convergence", done: rows.length, total: draws.columns.length });
  }
  return rows;
}

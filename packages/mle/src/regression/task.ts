import { type Model, modelSchema, type PackedTables, packedTablesSchema } from "@certeq/model/internal";
import { tabulate, type Vector } from "@certeq/numeric/internal";
import { defineTask, type Task } from "@certeq/task/internal";
import * as z from "zod";
import { type Box, boxSchema } from "../box.ts";
import { Maximiser } from "../maximiser.ts";
import { findMaximum, type PooledMaximum } from "../maximum.ts";
import type { Cell, Piece } from "./design.ts";
import { coefficientBox, coefficientRestriction, type Place } from "./layout.ts";
import { CoefficientSearch } from "./search.ts";

interface RegressionInput {
  readonly model: Model;
  readonly box: Box;
  /** Values of the parameters, from which the search sets out with slopes of 0. */
  readonly points: readonly Vector[];
  readonly places: readonly Place[];
  readonly spreads: Vector;
  readonly cells: readonly Cell[];
  readonly pieces: readonly Piece[];
  readonly clusters: number;
  /** One for each cell, then one for each piece. */
  readonly tables: PackedTables;
}

const numbers = z.array(z.number());

export const regressionTask: Task<RegressionInput, PooledMaximum> = defineTask<RegressionInput, PooledMaximum>(
  "mle.regression",
  z.object({
    model: modelSchema,
    box: boxSchema,
    points: z.array(numbers),
    places: z.array(z.object({ parameter: z.int(), term: z.int().optional() })),
    spreads: numbers,
    cells: z.array(z.object({ terms: numbers, weight: z.number() })),
    pieces: z.array(z.object({ cell: z.int(), cluster: z.int() })),
    clusters: z.int(),
    tables: packedTablesSchema,
  }),
  ({ model, box, points, places, spreads, cells, pieces, tables, ...counts }) => {
    const maximiser = new Maximiser(model, tables, { box });
    const search = new CoefficientSearch(maximiser, coefficientBox(box, places, spreads), places, cells);
    const starts = points.map((point) => places.map((_, j) => point[j] ?? 0));
    const maximum = findMaximum(search, 0, { starts, held: [], restriction: coefficientRestriction(model, places) });
    const clusters = tabulate(counts.clusters, () => ({ value: 0, score: places.map(() => 0) }));
    for (const [piece, { cell, cluster }] of pieces.entries()) {
      const own = clusters[cluster];
      own.value += search.addTable(cells.length + piece, cell, maximum.theta, own.score).value;
    }
    return { maximum, clusters };
  },
);

import { type Model, modelSchema, type PackedTables, packedTablesSchema } from "@certeq/model/internal";
import { tabulate } from "@certeq/numeric/internal";
import { type AnyTask, defineTask, type Task } from "@certeq/task/internal";
import * as z from "zod";
import { bootstrapTask } from "./bootstrap.ts";
import { type Box, boxSchema, expectedUtilityRestriction, holding } from "./box.ts";
import { Maximiser } from "./maximiser.ts";
import { findMaximum, type Maximum, type PooledMaximum } from "./maximum.ts";
import { regressionTask } from "./regression/task.ts";
import { maximiseProfile } from "./shared.ts";
import { startsOf } from "./starts.ts";

export interface Problem {
  readonly model: Model;
  readonly box: Box;
  readonly starts: number;
  readonly seed: number;
  readonly tables: PackedTables;
}

/** One point for each table. The parameters at the positions `shared` have the same values in all. */
interface Placed extends Problem {
  readonly points: readonly (readonly number[])[];
  readonly shared: readonly number[];
}

const problemSchema = z.object({
  model: modelSchema,
  box: boxSchema,
  starts: z.int().min(1),
  seed: z.number(),
  tables: packedTablesSchema,
});
const placedSchema = problemSchema.extend({ points: z.array(z.array(z.number())), shared: z.array(z.int()) });

const maximiserFor = ({ model, tables, box }: Problem): Maximiser => new Maximiser(model, tables, { box });

/** The first table holds everyone's choices, and each of the others one subject's. */
export const pooledTask: Task<Problem, PooledMaximum> = defineTask<Problem, PooledMaximum>(
  "mle.pooled",
  problemSchema,
  (problem) => {
    const { model, box, starts, seed, tables } = problem;
    const maximiser = maximiserFor(problem);
    const restriction = expectedUtilityRestriction(model);
    const maximum = findMaximum(maximiser, 0, { starts: startsOf(model, box, starts, seed), held: [], restriction });
    const clusters = tabulate(tables.starts.length - 1, (subject) => {
      const [{ value, score }] = maximiser.at([maximum.theta], subject + 1);
      return { value, score };
    });
    return { maximum, clusters };
  },
);

/** Each table's maximum, searched from its point and from the common starts, with the shared parameters held. */
export const subjectsTask: Task<Placed, Maximum[]> = defineTask<Placed, Maximum[]>(
  "mle.subjects",
  placedSchema,
  (input) => {
    const { model, box, seed, points, shared } = input;
    const maximiser = maximiserFor(input);
    const starts = startsOf(model, box, input.starts, seed);
    const restriction = expectedUtilityRestriction(model);
    // One subject's likelihood ratio cannot test a parameter that all subjects share.
    const isNested = !restriction?.tested.some((k) => shared.includes(k));
    return points.map((point, table) =>
      findMaximum(maximiser, table, {
        starts: [point, ...starts],
        held: holding(point, shared),
        restriction: isNested ? restriction : undefined,
      }),
    );
  },
);

export const sharedTask: Task<Placed, number[][]> = defineTask<Placed, number[][]>(
  "mle.shared",
  placedSchema,
  (input) => maximiseProfile(maximiserFor(input), input.points, input.shared),
);

export const mleTasks: readonly AnyTask[] = [pooledTask, regressionTask, subjectsTask, sharedTask, bootstrapTask];

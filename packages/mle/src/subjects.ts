// Each subject's own maximum, with any shared parameters found in turn.
import type { PackedTables } from "@certeq/model/internal";
import { type Matrix, sum } from "@certeq/numeric/internal";
import { batchesOf, type RunOptions, runAll, spansOf } from "@certeq/task/internal";
import type { Maximum } from "./maximum.ts";
import { withOthersInformation } from "./shared.ts";
import { covarianceOf, runawayParameters } from "./status.ts";
import { type Problem, sharedTask, subjectsTask } from "./tasks.ts";

const SUBJECTS_PER_TASK = 64;
/** Subjects' maxima and the shared values are improved in turn, until a turn gains less than this. */
const SETTLED = 1e-3;
const MOST_TURNS = 20;

export interface SubjectsPlan extends Omit<Problem, "tables"> {
  readonly shared: readonly number[];
  pack(first: number, count: number): PackedTables;
}

export async function subjectMaxima(
  { pack, ...common }: SubjectsPlan,
  firstPoints: readonly (readonly number[])[],
  options: RunOptions,
): Promise<Maximum[]> {
  const count = firstPoints.length;
  const batches = Array.from(spansOf(count, SUBJECTS_PER_TASK), (span) => pack(span.first, span.count));
  const searchFrom = async (points: typeof firstPoints): Promise<Maximum[]> => {
    const inputs = batchesOf(points, SUBJECTS_PER_TASK).map((own, b) => ({
      ...common,
      tables: batches[b],
      points: own,
    }));
    return (await runAll(subjectsTask, inputs, options, "Maximising each subject's likelihood")).flat();
  };
  const total = (maxima: readonly Maximum[]): number => sum(maxima.map(({ logLikelihood }) => logLikelihood));
  let maxima = await searchFrom(firstPoints);
  if (common.shared.length === 0) return maxima;
  const everyone = { ...common, tables: pack(0, count) };
  for (let turn = 0; turn < MOST_TURNS; turn++) {
    const before = total(maxima);
    const [points] = await runAll(sharedTask, [{ ...everyone, points: maxima.map(({ theta }) => theta) }], options);
    maxima = await searchFrom(points);
    if (total(maxima) < before + SETTLED) return maxima;
  }
  throw new Error(`The shared parameters did not settle in ${MOST_TURNS} turns. Share fewer, or fix them.`);
}

/** Each subject's maximum with its covariance, which includes the uncertainty of the shared parameters. */
export function withCovariances(
  maxima: readonly Maximum[],
  { shared, box }: SubjectsPlan,
): { maximum: Maximum; covariance?: Matrix }[] {
  const own = maxima.map(({ information }) => information);
  const informations = shared.length > 0 ? withOthersInformation(own, shared, box) : own;
  return maxima.map((maximum, subject) => {
    if (maximum.status !== "converged") return { maximum };
    const covariance = covarianceOf(informations[subject], box);
    if (covariance) return { maximum, covariance };
    const parameters = runawayParameters(maximum, box, []).filter((k) => shared.includes(k));
    return parameters.length > 0
      ? { maximum: { ...maximum, status: "boundary", cause: { kind: "runaway", parameters } } }
      : { maximum: { ...maximum, status: "unidentified", cause: { kind: "flat" } } };
  });
}

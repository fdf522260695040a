import { sum } from "@certeq/numeric/internal";
import type { RunOptions } from "@certeq/task";
import type { NamedBattery } from "../criterion/compare.ts";
import { criterionValues } from "../criterion/value.ts";
import type { ResolvedGoal } from "../goals/goal.ts";
import type { SearchPlan } from "./start.ts";
import { runStarts } from "./starts.ts";

/** The criterion is `offset` plus the sum of each goal's value times its weight. */
export interface CommonScale {
  readonly weights: readonly number[];
  readonly offset: number;
  readonly pilots: readonly NamedBattery[];
}

/** Makes each goal 1 at the battery that a short search finds for it alone, and 1.01 with 1% more error than that. */
export async function commonScale(
  plan: SearchPlan,
  goals: readonly ResolvedGoal[],
  options: RunOptions,
): Promise<CommonScale> {
  if (goals.length === 1) return { weights: [1], offset: 0, pilots: [] };
  const { objective, space } = plan;
  const total = sum(goals.map(({ weight }) => weight));
  const quietly = { ...options, onProgress: undefined };
  const searches = goals.map(async ({ name, weight, kind }, k) => {
    const alone = { ...objective, factors: [objective.factors[k]], weights: [1] };
    const { found } = await runStarts({ ...plan, objective: alone, rounds: 1 }, [`pilot ${k}`], undefined, quietly);
    const pairs = [...space.keep, ...found[0].pairs];
    const [{ regular }] = criterionValues(alone, pairs);
    // -log det I is a sum of log variances, one for each parameter.
    const unit = kind === "d" ? objective.draws.length * (objective.average === "root" ? 2 : 1) : regular;
    const share = weight / total;
    return { weight: share / unit, offset: share * (1 - regular / unit), pilot: { name: `${name} alone`, pairs } };
  });
  const scales = await Promise.all(searches);
  return {
    weights: scales.map(({ weight }) => weight),
    offset: sum(scales.map(({ offset }) => offset)),
    pilots: scales.map(({ pilot }) => pilot),
  };
}

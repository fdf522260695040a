import { InputError, type RunOptions } from "@certeq/task";
import type { NamedBattery } from "../criterion/compare.ts";
import { scoreBattery } from "../criterion/score.ts";
import type { Aim } from "../goals/goal.ts";
import type { SearchPlan } from "./start.ts";
import { runStarts } from "./starts.ts";

/**
 * Puts goals on a common scale: 1% more error than a short search for that goal alone achieves adds the same
 * to each. Also gives those searches' batteries.
 */
export async function commonScale(
  plan: SearchPlan,
  aims: readonly Aim[],
  options: RunOptions,
): Promise<[number[], NamedBattery[]]> {
  if (aims.length === 1) return [[1], []];
  const { objective, space } = plan;
  const total = aims.reduce((sum, { weight }) => sum + weight, 0);
  const pilots = aims.map(async ({ name, weight, kind }, k) => {
    const alone = { ...objective, factors: [objective.factors[k]], weights: [1] };
    const { found } = await runStarts({ ...plan, objective: alone, rounds: 1 }, [`pilot ${k}`], undefined, {
      ...options,
      onProgress: undefined,
    });
    const pairs = [...space.keep, ...found[0].pairs];
    const ofDeterminant = objective.draws.length * (objective.average === "root" ? 2 : 1);
    const scale = kind === "d" ? ofDeterminant : scoreBattery(alone, pairs)[0].regular;
    if (!(scale > 0)) throw new InputError(`The goal ${name} does not depend on the parameters.`);
    return { coefficient: weight / total / scale, battery: { name: `${name} alone`, pairs } };
  });
  const found = await Promise.all(pilots);
  return [found.map(({ coefficient }) => coefficient), found.map(({ battery }) => battery)];
}

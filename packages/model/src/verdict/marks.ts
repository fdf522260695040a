// Which of a result's numbers the answers do not determine, so that each table can say so.
import type { EffectEstimates } from "../covariates/results.ts";
import { isPopulationVariable, VARIABLE } from "../population/structure.ts";
import type { Checks } from "./checks.ts";

export type Marks = Pick<Checks, "held" | "undetermined" | "unmoved">;

/** Of a parameter, or of a fit's variable such as "sd[r]" or "r[7]". Without checks, nothing is marked. */
export function isDetermined(marks: Marks | undefined, variable: string): boolean {
  if (!marks) return true;
  const [outer, first, second] = variable.split(/[[,\]]/);
  const parameters = isPopulationVariable(variable) ? [first, outer === "cor" && second] : [outer];
  return !marks.unmoved.includes(variable) && !marks.undetermined.some((name) => parameters.includes(name));
}

/** The offsetting gain measures loss aversion. Where that is not estimated, it only repeats what was assumed. */
function isAssumed(marks: Marks | undefined, quantity: string): boolean {
  const isHeld = marks?.held.some(({ part }) => part === "loss aversion");
  return quantity === "offsetting_gain" && (isHeld || !isDetermined(marks, "loss_aversion"));
}

/** Says of each effect, and of each group's estimate, whether it is determined. */
export function withMarkedEffects<Estimates extends EffectEstimates>(estimates: Estimates, marks?: Marks): Estimates {
  const effects = estimates.effects.map((row) => ({
    ...row,
    determined: isDetermined(marks, VARIABLE.effect(row.quantity, row.term)) && !isAssumed(marks, row.quantity),
  }));
  const groups = estimates.groups.map((row) => ({
    ...row,
    determined: isDetermined(marks, row.quantity) && !isAssumed(marks, row.quantity),
  }));
  return { ...estimates, effects, groups };
}

/** The last columns of a subject's row in a result's table. */
export function subjectMarks({ unpredicted, undetermined }: Checks): (sid: string) => Record<string, string | number> {
  const ids = new Set(unpredicted);
  return (sid) => ({ better_than_chance: Number(!ids.has(sid)), not_determined: undetermined.join(" ") });
}

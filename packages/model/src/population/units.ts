import { evaluate } from "@certeq/numeric";
import { InputError } from "@certeq/task";
import { toNatural, typicalValues } from "../formulas/parameter.ts";
import { type SideFormulas, utilityRange } from "../formulas/valuation.ts";
import { staircasesOf } from "../kernel/steps.ts";
import { formulasOf, type Model, type Parameter, parametersOf, partName, utilityOf } from "../model.ts";
import { comparisonsOf, type Question } from "../question.ts";

/** A free parameter, with how its working scale follows the size of the prizes. */
export interface ScaledParameter extends Parameter {
  /** A value v for prizes of size 1 corresponds to `origin + unit * v` for these prizes. */
  readonly origin: number;
  readonly unit: number;
  /** At least 1: how much more loosely than usual its size is known. */
  readonly breadth: number;
}

/** The lowest and highest prize of the context whose width is the median. */
function typicalContext(model: Model, questions: readonly Question[]): { lowest: number; highest: number } {
  const contexts = questions
    .flatMap(comparisonsOf)
    .flatMap((comparison) => staircasesOf(model, comparison))
    .filter(({ lowest, highest }) => lowest < highest)
    .sort((a, b) => a.highest - a.lowest - (b.highest - b.lowest) || a.lowest - b.lowest);
  return contexts[contexts.length >> 1] ?? { lowest: 1, highest: 2 };
}

function checkRises(model: Model, questions: readonly Question[]): void {
  const { coordinate, parameters } = utilityOf(model);
  const values = { ...typicalValues(parameters), ...model.fixed };
  const { lowest, highest } = typicalContext(model, questions);
  const rise = evaluate(coordinate.depth(lowest, highest, values));
  if (rise > 0 && rise < Infinity) return;
  const at = parameters.map(({ name }) => ` and ${name} = ${values[name]}`).join("");
  throw new InputError(
    `The utility function ${partName(model.utility)} ${Number.isNaN(rise) ? "falls or is not defined" : "is flat or infinite"} for prizes from ${lowest} to ${highest}${at}. Change the formula, or its typical or fixed values.`,
  );
}

/** Only `a`, and the noise of choices under the scales `none` and `ce`, have units. */
export function scaledParameters(model: Model, questions: readonly Question[]): ScaledParameter[] {
  const utility = utilityOf(model);
  const plain = parametersOf(model).map((parameter) => ({ ...parameter, origin: 0, unit: 1, breadth: 1 }));
  if (typeof model.utility !== "string") checkRises(model, questions);
  if (!utility.withUnits && model.scale === "contextual") return plain;

  const { lowest, highest } = typicalContext(model, questions);
  const typicalSide = (parameters: ScaledParameter[]): SideFormulas =>
    formulasOf(
      model,
      parameters.map((parameter) => toNatural(parameter, parameter.unit * parameter.centre)),
    ).sides[0];
  const length = evaluate(utility.coordinate.depth(lowest, highest, typicalSide(plain).utilityArguments));
  const shapes = plain.map((p) =>
    p.role === "utility" && p.symbol === utility.withUnits ? { ...p, unit: 1 / length } : p,
  );
  if (model.scale === "contextual") return shapes;

  const range = model.scale === "ce" ? highest - lowest : evaluate(utilityRange(typicalSide(shapes), lowest, highest));
  // Under `none` the log of the utility range moves with the curvature, the more so the larger the prizes.
  const leverage = utility.allowsNegativePrizes ? Math.abs(lowest) / length : Math.abs(Math.log(highest));
  const breadth = model.scale === "none" ? Math.hypot(1, leverage) : 1;
  const origin = Number.isFinite(Math.log(range)) ? Math.log(range) : 0;
  return shapes.map((p) =>
    p.role === "noise" && p.name !== "xi" ? { ...p, origin: p.name === "mu" ? origin : -origin, breadth } : p,
  );
}

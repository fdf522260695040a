// Expected utility as a special case of a model, for the tests against it and for latent types.
import { toWorking } from "./formulas/parameter.ts";
import { type Model, parametersOf } from "./model.ts";

/** For each free parameter, the working value at which expected utility holds it, or undefined if it does not. */
export function expectedUtilityValues(model: Model): (number | undefined)[] {
  return parametersOf(model).map((own) => (own.neutral === undefined ? undefined : toWorking(own, own.neutral)));
}

/** Whether some free parameters can make the weighting linear, with no fixed value in the way. */
export function nestsExpectedUtility(model: Model): boolean {
  const isRuledOut = parametersOf({ ...model, fixed: {} }).some(
    ({ name, neutral }) => neutral !== undefined && (model.fixed[name] ?? neutral) !== neutral,
  );
  return !isRuledOut && expectedUtilityValues(model).some(Number.isFinite);
}

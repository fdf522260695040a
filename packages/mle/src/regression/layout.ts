// The vector of coefficients: each parameter's value at the average terms, then each regressed parameter's slopes.
import { type Model, parametersOf, type Regressors } from "@certeq/model/internal";
import type { Vector } from "@certeq/numeric/internal";
import { type Box, expectedUtilityRestriction, type Restriction } from "../box.ts";

export const CONSTANT = "constant";

/** Positions among the free parameters and the terms. A constant has no term. */
export interface Place {
  readonly parameter: number;
  readonly term?: number;
}

export function placesOf(model: Model, regressors?: Regressors): Place[] {
  const parameters = parametersOf(model);
  const slopes = parameters.flatMap(({ name }, parameter) =>
    regressors?.parameters.includes(name) ? regressors.terms.map((_, term) => ({ parameter, term })) : [],
  );
  return [...parameters.map((_, parameter) => ({ parameter })), ...slopes];
}

/** What multiplies each coefficient in a row with these centred terms. */
export const multipliers = (places: readonly Place[], terms: Vector): number[] =>
  places.map(({ term }) => (term === undefined ? 1 : terms[term]));

/** A slope may carry its parameter across half of the box in one spread of its term. */
export function coefficientBox(
  { low, centre, high, unit, tremble }: Box,
  places: readonly Place[],
  spreads: Vector = [],
): Box {
  const extended = (own: Vector, ofSlope: (k: number) => number): number[] =>
    places.map(({ parameter, term }) => (term === undefined ? own[parameter] : ofSlope(parameter) / spreads[term]));
  return {
    low: extended(low, (k) => low[k] - centre[k]),
    centre: extended(centre, () => 0),
    high: extended(high, (k) => high[k] - centre[k]),
    unit: extended(unit, (k) => unit[k]),
    tremble,
  };
}

/** Expected utility for everyone: the weighting parameters are neutral, and have no slopes. */
export function coefficientRestriction(model: Model, places: readonly Place[]): Restriction | undefined {
  const own = expectedUtilityRestriction(model);
  return (
    own && {
      held: places.map(({ parameter, term }) =>
        term === undefined || own.held[parameter] === undefined ? own.held[parameter] : 0,
      ),
      tested: places.flatMap(({ parameter }, j) => (own.tested.includes(parameter) ? [j] : [])),
    }
  );
}

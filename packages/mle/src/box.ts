import {
  expectedUtilityValues,
  type Model,
  nestsExpectedUtility,
  parametersOf,
  type Question,
  type ScaledParameter,
  scaledParameters,
} from "@certeq/model/internal";
import * as z from "zod";

/** Where the search may go, on the working scale, in the order of `parametersOf`. */
export interface Box {
  readonly low: readonly number[];
  readonly centre: readonly number[];
  readonly high: readonly number[];
  /** A change that matters. Steps are damped, and flatness is measured, in these units. */
  readonly unit: readonly number[];
  /** The position of the tremble, if it is free. */
  readonly tremble?: number;
}

const numbers = z.array(z.number());
export const boxSchema: z.ZodType<Box> = z.object({
  low: numbers,
  centre: numbers,
  high: numbers,
  unit: numbers,
  tremble: z.int().optional(),
});

/** In units from the centre. Wide enough that an estimate which gets there is on its way to infinity. */
function reachOf({ transform, role, breadth }: ScaledParameter): number {
  if (role === "noise") return 10 * breadth;
  return { identity: 20, log: 7, probit: 4.5 }[transform];
}

/** The questions must be clean. */
export function boxOf(model: Model, questions: readonly Question[]): Box {
  const parameters = scaledParameters(model, questions);
  const at = (side: number): number[] => parameters.map((p) => p.origin + p.unit * (p.centre + side * reachOf(p)));
  const tremble = parameters.findIndex(({ role }) => role === "tremble");
  return {
    low: at(-1),
    centre: at(0),
    high: at(1),
    unit: parameters.map(({ unit }) => unit),
    ...(tremble >= 0 && { tremble }),
  };
}

/** The farthest that each kind of parameter can go before its natural value, or the model, overflows or saturates. */
const FARTHEST = { identity: 300, log: 300, probit: 7 };

/** Bounds that contain the box, for following a runaway estimate to its limit. Covariates' slopes keep theirs. */
export function outerBounds(model: Model, { low, high, unit }: Box): Pick<Box, "low" | "high"> {
  const farthest = parametersOf(model).map(({ transform, lower }, k) => unit[k] * (lower ? 30 : FARTHEST[transform]));
  return {
    low: low.map((end, k) => Math.min(end, -(farthest[k] ?? 0))),
    high: high.map((end, k) => Math.max(end, farthest[k] ?? 0)),
  };
}

/** For each parameter, the working value at which it is held, or undefined if it is free. */
export type Held = readonly (number | undefined)[];

/** Holds the parameters at the positions `shared` where they are in `theta`. */
export const holding = (theta: readonly number[], shared: readonly number[]): Held =>
  theta.map((value, k) => (shared.includes(k) ? value : undefined));

export interface Restriction {
  /** Also holds the weighting parameters that have no effect under expected utility. */
  readonly held: Held;
  /** The positions of the parameters that expected utility pins down. Their number is the tests' degrees of freedom. */
  readonly tested: readonly number[];
}

/** Expected utility as a restriction of the model. Undefined if it is no restriction, or fixed values rule it out. */
export function expectedUtilityRestriction(model: Model): Restriction | undefined {
  if (!nestsExpectedUtility(model)) return undefined;
  const values = expectedUtilityValues(model);
  const tested = values.flatMap((value, k) => (value === undefined ? [] : [k]));
  const held = parametersOf(model).map(
    ({ role, centre }, k) => values[k] ?? (role === "weighting" ? centre : undefined),
  );
  return { held, tested };
}

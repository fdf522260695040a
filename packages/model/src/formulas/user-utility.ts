// A utility function of the user's own, given only as u(x). It is its own coordinate, with no curvature beside it.
import {
  Derivatives,
  differenceOf,
  type Expr,
  ex,
  exprSchema,
  solveDifference,
  substitute,
  variableNames,
} from "@certeq/numeric/internal";
import { parseInput } from "@certeq/task/internal";
import * as z from "zod";
import { type Arguments, type FormulaParameter, formulaParameterSchema, symbolsOf } from "./parameter.ts";
import { FAR, type Utility } from "./utility.ts";

const { add, div, ifLess, mul, sub } = ex;

/** A utility function as data. Make it with `defineUtility`. */
export interface UserUtility {
  readonly name: string;
  readonly parameters: readonly FormulaParameter[];
  /** In the variable `x` and the parameters' names, on their natural scale. */
  readonly value: Expr;
  /** Whether the formula holds for final prizes below 0. */
  readonly negativePrizes?: boolean;
}

export const userUtilitySchema: z.ZodType<UserUtility> = z
  .strictObject({
    name: z.string().min(1),
    parameters: z.array(formulaParameterSchema).max(4),
    value: exprSchema,
    negativePrizes: z.boolean().optional(),
  })
  .refine(({ parameters }) => parameters.every(({ name }) => name !== "x"), { error: "x names the prize", abort: true })
  .refine(
    ({ parameters }) => parameters.every(({ neutral }) => neutral === undefined),
    "a parameter of utility gives its neutral value as linearAt",
  )
  .refine(({ value }) => variableNames(value).includes("x"), "the formula must depend on the prize x")
  .refine(
    ({ parameters, value }) =>
      variableNames(value).every((used) => used === "x" || parameters.some(({ name }) => name === used)),
    "the formula may use only x and its own parameters",
  );

/** A utility function of your own, written with `ex`. Any engine takes it as a model's `utility`. */
export function defineUtility(
  name: string,
  parameters: readonly FormulaParameter[],
  formula: (x: Expr, args: Arguments) => Expr,
  settings: Pick<UserUtility, "negativePrizes"> = {},
): UserUtility {
  const value = formula(ex.variable("x"), symbolsOf(parameters));
  return parseInput(userUtilitySchema, { name, parameters, value, ...settings }, `Utility function ${name}`);
}

/** Stands for the infinite depth of a prize of 0, where utility has no lower bound. It is near the largest single. */
const UNBOUNDED = 1e37;
/** They leave 1e-7 of the range, which Newton's step then squares. */
const BISECTIONS = 24;

const [X, TOP, DEPTH] = ["x", "the top prize", "the depth"].map(ex.variable);

export function utilityFrom({ parameters, value, negativePrizes = false }: UserUtility): Utility {
  const difference = differenceOf(value, X.name, X, TOP, FAR);
  const bounded = ifLess(0, ex.abs(X), difference, ifLess(UNBOUNDED, difference, UNBOUNDED, difference));
  // Parameters under which utility falls are impossible.
  const depthTree = ifLess(X, TOP, ifLess(bounded, 0, Number.NaN, bounded), 0);
  const depthOf = (x: Expr, top: Expr, args: Arguments): Expr =>
    substitute(depthTree, { ...args, [X.name]: x, [TOP.name]: top });
  const inverse = solveDifference(value, X.name, DEPTH, TOP);
  const [slope] = new Derivatives([X]).of(value);

  /** Bisection only selects among constants, so the last step, Newton's, carries the slopes in the parameters. */
  function searched(depth: Expr, top: Expr, args: Arguments, bottom: Expr): Expr {
    let [low, width] = [bottom, sub(top, bottom)];
    for (let step = 0; step < BISECTIONS; step++) {
      width = mul(0.5, width);
      low = ifLess(depth, depthOf(add(low, width), top, args), add(low, width), low);
    }
    const x = add(low, mul(0.5, width));
    return ifLess(bottom, top, add(x, div(sub(depthOf(x, top, args), depth), substitute(slope, { ...args, x }))), top);
  }

  const definition = (x: Expr, args: Arguments): Expr => substitute(value, { ...args, x });
  return {
    definition,
    reading: "",
    parameters,
    allowsNegativePrizes: negativePrizes,
    curvature: () => 0,
    factor: () => 1,
    coordinate: {
      at: definition,
      depth: depthOf,
      prizeAt: (depth, top, args, bottom) =>
        inverse === undefined
          ? searched(depth, top, args, bottom)
          : ifLess(0, depth, substitute(inverse, { ...args, [DEPTH.name]: depth, [TOP.name]: top }), top),
    },
  };
}

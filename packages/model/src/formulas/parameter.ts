import { type Expr, evaluate, ex, normalQuantile } from "@certeq/numeric/internal";
import * as z from "zod";
import { type NormalPrior, normalPriorSchema, type SdPrior, sdPriorSchema } from "./prior-laws.ts";

/** A parameter as its formula declares it. */
export interface FormulaParameter {
  readonly name: string;
  /** What it measures, in a few words, for tables and axes. */
  readonly meaning?: string;
  /** The same on the side of losses, if it differs there, where weight goes to the worst outcomes first. */
  readonly meaningInLosses?: string;
  /** From the natural scale to the working scale, on which populations are normal. */
  readonly transform: "identity" | "log" | "probit";
  /** With "log", the working value is log(value - lower). Default 0. */
  readonly lower?: number;
  /** A typical value on the working scale. Default priors centre on it. */
  readonly centre: number;
  /** In a weighting function: the natural value that gives expected utility. Absent if any value will do. */
  readonly neutral?: number;
  /** In a utility function: the natural value at which it is linear, if there is one. */
  readonly linearAt?: number;
  /** On the working scale. These replace the preset's priors on the population's mean and standard deviation. */
  readonly prior?: { readonly mean?: NormalPrior; readonly sd?: SdPrior };
}

export const formulaParameterSchema: z.ZodType<FormulaParameter> = z.strictObject({
  name: z.string().regex(/^[A-Za-z]\w*$/, "use letters, digits and _"),
  meaning: z.string().optional(),
  meaningInLosses: z.string().optional(),
  transform: z.enum(["identity", "log", "probit"]),
  lower: z.number().optional(),
  centre: z.number(),
  neutral: z.number().optional(),
  linearAt: z.number().optional(),
  prior: z.strictObject({ mean: normalPriorSchema.optional(), sd: sdPriorSchema.optional() }).optional(),
});

/** A formula's parameters on the natural scale, by name. */
export type Arguments = Readonly<Record<string, Expr>>;

/** Each parameter as a variable of its own name. */
export const symbolsOf = (parameters: readonly FormulaParameter[]): Arguments =>
  Object.fromEntries(parameters.map(({ name }) => [name, ex.variable(name)]));

export function naturalExpr({ transform, lower = 0 }: FormulaParameter, working: Expr): Expr {
  if (transform === "identity") return working;
  return transform === "log" ? ex.add(lower, ex.exp(working)) : ex.normalCdf(working);
}

export const toNatural = (parameter: FormulaParameter, working: number): number =>
  evaluate(naturalExpr(parameter, working));

/** Each parameter's natural value at its centre. */
export const typicalValues = (parameters: readonly FormulaParameter[]): Record<string, number> =>
  Object.fromEntries(parameters.map((parameter) => [parameter.name, toNatural(parameter, parameter.centre)]));

/** Not finite for a value outside the parameter's range. */
export function toWorking({ transform, lower = 0 }: FormulaParameter, natural: number): number {
  if (transform === "identity") return natural;
  return transform === "log" ? Math.log(natural - lower) : normalQuantile(natural);
}

export function describeRange({ transform, lower = 0 }: FormulaParameter): string {
  return { identity: "a finite number", log: `above ${lower}`, probit: "between 0 and 1" }[transform];
}

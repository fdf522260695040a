import { ex, printExpr } from "@certeq/numeric/internal";
import { symbolsOf } from "./formulas/parameter.ts";
import { weightingDefinition } from "./formulas/weighting.ts";
import { type Model, utilityOf } from "./model.ts";

export interface PrintedFormulas {
  /** In the prize x. */
  readonly utility: string;
  /** A sentence on what its parameters mean. */
  readonly reading: string;
  /** In the probability p. */
  readonly weighting: string;
}

export function printedFormulas(model: Model): PrintedFormulas {
  const { definition, parameters, reading } = utilityOf(model);
  return {
    utility: printExpr(definition(ex.variable("x"), symbolsOf(parameters))),
    reading,
    weighting: printExpr(weightingDefinition(model.weighting)),
  };
}

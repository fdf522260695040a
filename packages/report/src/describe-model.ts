// Sentences for a report's methods.
import { hasLosses, type Model, type Prior, printedFormulas, type SdPrior } from "@certeq/model/internal";
import { formatNumber } from "./format.ts";

const DIFFERENCE: Record<Model["scale"], string> = {
  contextual: "the difference in value over the range of utility in the pair (contextual utility)",
  none: "the difference in value",
  ce: "the difference in certainty equivalents",
};

/** A few words, for a subtitle. */
export function modelName(model: Model): string {
  if (hasLosses(model)) return "cumulative prospect theory";
  return model.weighting === "none" ? "expected utility" : "rank-dependent utility";
}

export function describeModel(model: Model): string {
  const { weighting, separate } = model;
  const formulas = printedFormulas(model);
  const named = typeof weighting === "string" ? "" : `the weighting function "${weighting.name}", `;
  const weights = weighting === "none" ? "" : ` and ${named}w(p) = ${formulas.weighting}`;
  const own =
    separate.length > 0
      ? `their own ${separate.join(" and ")} parameters`
      : "the same curvature and weighting as gains";
  const fixed = Object.entries(model.fixed).map(([name, value]) => `${name} = ${value}`);
  return [
    `Subjects follow ${modelName(model)} (preset ${model.preset}), with u(x) = ${formulas.utility}${weights}.`,
    formulas.reading,
    hasLosses(model) &&
      `Prizes are gains and losses from the endowment; losses have ${own}, and their utility is multiplied by loss_aversion.`,
    `Choices follow a ${model.link} link in ${DIFFERENCE[model.scale]}, with noise mu = 1/lambda.`,
    model.tremble && "With probability tremble, a choice is made at random.",
    fixed.length > 0 && `Held fixed: ${fixed.join(", ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Such as "normal(0.5, 1)". */
export function lawName(law: SdPrior | Prior["mean"][string] | Prior["share"]): string {
  const [[name, values]] = Object.entries(law);
  const numbers = [values].flat().map((value) => Number(formatNumber(value)));
  return `${name}(${numbers.join(", ")})${name === "inverse-gamma" ? " on the variance" : ""}`;
}

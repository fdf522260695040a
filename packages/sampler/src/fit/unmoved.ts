// Which of the population's variables the answers left where the prior had them.
import { isPopulationVariable, parametersOf, type SdPrior } from "@certeq/model/internal";
import { QuasiRandom, type Random, tabulate } from "@certeq/numeric/internal";
import type { Fit } from "./settings.ts";

/**
 * The posterior's 90% interval holds 90% of the prior if the answers did nothing, and less as they narrow or shift it.
 * For a normal prior, this share is reached by an interval that is 78% as wide as the prior's.
 */
const UNMOVED_SHARE = 0.8;
const PRIOR_DRAWS = 400;

type Law = (random: Random) => number;

function sdLaw(prior: SdPrior): Law {
  if ("half-normal" in prior) return (random) => prior["half-normal"] * Math.abs(random.normal());
  if ("half-cauchy" in prior) return (random) => prior["half-cauchy"] * Math.tan((Math.PI * random.uniform()) / 2);
  if ("log-normal" in prior) return normalLaw(prior["log-normal"], Math.exp);
  const [shape, scale] = prior["inverse-gamma"];
  return (random) => Math.sqrt(scale / random.gamma(shape));
}

const normalLaw =
  ([mean, sd]: readonly [number, number], change: (value: number) => number = Number): Law =>
  (random) =>
    change(mean + sd * random.normal());

const betaLaw =
  (a: number, b: number): Law =>
  (random) =>
    1 / (1 + random.gamma(b) / random.gamma(a));

/** The marginal prior of a variable, if it has one of its own. */
function priorLaw({ model, prior, structure }: Omit<Fit, "checks">, variable: string): Law | undefined {
  const [, kind, name, term] = /^(\w+)\[(\w+),?(.*)\]$/s.exec(variable) ?? [];
  if (kind === "mean") return normalLaw(prior.mean[name].normal);
  if (kind === "sd" || kind === "sd_within") return sdLaw(prior.sd[name]);
  if (kind === "effect" && structure.regressors) {
    const { terms, spreads } = structure.regressors;
    const at = terms.indexOf(term);
    return normalLaw(prior.effect[name].normal, (effect) => effect / spreads[at]);
  }
  if (kind === "cor" && prior.cor !== "independent") {
    const shape = prior.cor.lkj - 1 + (parametersOf(model).length - structure.shared.length) / 2;
    const beta = betaLaw(shape, shape);
    return (random) => 2 * beta(random) - 1;
  }
  const { dirichlet } = prior.share;
  return kind === "share" ? betaLaw(dirichlet, dirichlet * (name === "eu" ? 1 : structure.components - 1)) : undefined;
}

export function unmovedVariables(fit: Omit<Fit, "checks">): string[] {
  const rows = fit.summary.filter(({ variable }) => isPopulationVariable(variable));
  return rows.flatMap(({ variable, q5, q95 }) => {
    const law = priorLaw(fit, variable);
    if (!law) return [];
    const random = new QuasiRandom(0, "prior");
    const inside = tabulate(PRIOR_DRAWS, () => law(random.nextPoint())).filter((value) => q5 <= value && value <= q95);
    return inside.length > UNMOVED_SHARE * PRIOR_DRAWS ? [variable] : [];
  });
}

// A fit's population, priors and sampling, in sentences fit for a paper.
import { parametersOf } from "@certeq/model/internal";
import { type Fit, RHAT_LIMIT } from "@certeq/sampler/internal";
import { describeWorkingScale, type Law, lawName } from "../describe-model.ts";
import { EFFECT_MEANING } from "../effects/section.ts";
import { countOf, inWords } from "../format.ts";
import type { Content } from "../page/index.ts";
import { symbolOf, workingSymbol } from "../symbols.ts";
import { RELIABILITY_MEANING } from "./occasions.ts";

export function describePopulation({ model, structure, orderedBy }: Fit): Content[] {
  const { shared, types, components, regressors, occasions } = structure;
  const law = components > 1 ? `a mixture of ${components} normal distributions` : "a normal distribution";
  return [
    describeWorkingScale(model),
    `On that scale, subjects' parameters are drawn from ${law}.`,
    orderedBy && `Its components are numbered by their mean of ${symbolOf(orderedBy)}.`,
    shared.length > 0 && `All subjects share ${inWords(shared.map(symbolOf))}.`,
    types && "Each subject is either of the expected-utility type, with w(p) = p, or rank-dependent.",
    regressors &&
      `The means of ${inWords(regressors.parameters.map(symbolOf))} are linear in ${inWords(regressors.terms)}. ${EFFECT_MEANING}`,
    occasions &&
      `Subjects were observed on ${countOf(occasions.labels.length, "occasion")} in all, which differ in ${inWords(occasions.columns)}. On each, an independent normal deviation is added to each of the subject's lasting parameters. ${RELIABILITY_MEANING}`,
  ];
}

export function describePriors({ model, structure, prior, earlierWeight }: Fit): Content[] {
  const { shared, types, components, regressors, occasions } = structure;
  /** Parameters with the same prior are named together. */
  const laws = (own: Readonly<Record<string, Law>>, isWanted: (name: string) => boolean): string => {
    const wanted = parametersOf(model).filter(({ name }) => isWanted(name));
    const each = [...new Set(wanted.map(({ name }) => lawName(own[name])))].map(
      (law) => `${law} for ${inWords(wanted.filter(({ name }) => lawName(own[name]) === law).map(workingSymbol))}`,
    );
    return each.join("; ");
  };
  const sds = laws(prior.sd, (name) => !shared.includes(name));
  const varying = parametersOf(model).length - shared.length;
  return [
    `The priors on the population's means, each with its mean and standard deviation, are ${laws(prior.mean, () => true)}.`,
    sds &&
      `Those on its standard deviations${occasions ? ", between subjects and between occasions alike," : ""} are ${sds}.`,
    varying > 1 &&
      (prior.cor === "independent"
        ? "The parameters are independent."
        : `The correlation matrix has the Lewandowski-Kurowicka-Joe prior with shape ${prior.cor.lkj}.`),
    regressors &&
      `The priors on the coefficients, for one standard deviation of a number or for a category, are ${laws(prior.effect, (name) => regressors.parameters.includes(name))}.`,
    (types || components > 1) && `The prior on the shares is ${lawName(prior.share)}.`,
    earlierWeight !== undefined &&
      `An earlier study's posterior for the population informs this prior, with weight ${earlierWeight}.`,
  ];
}

export function describeSampling({ sampling, converged, checks }: Fit): Content[] {
  const { chains, warmup, iterations, thin, ess } = sampling;
  const enough = ess > 0 ? ` and effective sample sizes of at least ${ess}` : "";
  return [
    `The posterior was sampled by Markov chain Monte Carlo: ${countOf(chains, "chain")} of ${countOf(iterations, "iteration")} after ${warmup} of warm-up${thin > 1 ? `, keeping one in ${thin}` : ""}.`,
    "Convergence was judged by the rank-normalised split potential scale reduction (R-hat) and by bulk and tail effective sample sizes (Vehtari, Gelman, Simpson, Carpenter and Bürkner 2021).",
    converged && checks.converged
      ? `Every variable had R-hat below ${RHAT_LIMIT}${enough}.`
      : "The chains did not converge.",
  ];
}

import type { Choices, Prior } from "@certeq/model/internal";
import { estimatesOf, type Fit } from "@certeq/sampler/internal";
import { describeModel, lawName, modelName } from "../describe-model.ts";
import { countOf } from "../format.ts";
import { page } from "../page/index.ts";
import { describeHeld, findingNotices, remarksBlock } from "../verdict.ts";
import { chainsSection } from "./chains.ts";
import { covariatesSection, populationSection } from "./population.ts";
import { predictionsSection } from "./predictions.ts";
import { byParameter, groupsSection, subjectsSection } from "./subjects.ts";
import { describeMixing, fitFindings } from "./verdict.ts";

function describePopulation({ structure, prior, earlierWeight, orderedBy }: Fit): string {
  const { shared, types, components, regressors } = structure;
  const laws = (own: Prior["mean"] | Prior["sd"], wanted: (name: string) => boolean | undefined): string =>
    Object.entries(own)
      .filter(([name]) => wanted(name))
      .map(([name, law]) => `${name} ~ ${lawName(law)}`)
      .join(", ");
  const sds = laws(prior.sd, (name) => !shared.includes(name));
  return [
    `On the working scale, subjects' parameters are drawn from ${components > 1 ? `a mixture of ${components} normal components` : "a normal population"}.`,
    orderedBy && `Components are numbered by their mean of ${orderedBy}.`,
    shared.length > 0 && `All subjects share ${shared.join(", ")}.`,
    types && "Each subject is either of the expected-utility type, with w(p) = p, or rank-dependent.",
    regressors && `The means of ${regressors.parameters.join(", ")} are linear in ${regressors.terms.join(", ")}.`,
    `Priors on the means: ${laws(prior.mean, () => true)}.`,
    sds && `On the standard deviations: ${sds}.`,
    sds &&
      (prior.cor === "independent" ? "The parameters are independent." : `On the correlations: LKJ(${prior.cor.lkj}).`),
    regressors &&
      `On the effects, for one standard deviation of a number or for a category: ${laws(prior.effect, (name) => regressors.parameters.includes(name))}.`,
    (types || components > 1) && `On the shares: ${lawName(prior.share)}.`,
    earlierWeight !== undefined &&
      `An earlier study's posterior for the population informs this prior, with weight ${earlierWeight}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** `remarks` are sentences about the data, such as which rows were left out. */
export function fitReport(fit: Fit, choices: Choices, remarks: readonly string[] = []): string {
  const { chains, warmup, iterations, thin } = fit.sampling;
  const { subjects } = estimatesOf(fit);
  const estimates = byParameter(fit.model, subjects);
  const medians = estimates.map(({ rows }) => rows.map(({ median }) => median));
  const data = `${countOf(choices.question.length, "choice")} by ${countOf(fit.subjects.length, "subject")}`;
  return page({
    title: "Risk preferences",
    subtitle: `Hierarchical Bayesian fit of ${modelName(fit.model)} to ${data}`,
    opening: [findingNotices(fitFindings(fit)), remarksBlock(remarks)],
    sections: [
      populationSection(fit, choices.questions, medians),
      covariatesSection(fit),
      groupsSection(fit, subjects),
      subjectsSection(fit, estimates),
      predictionsSection(fit, choices),
      chainsSection(fit),
    ],
    methods: [
      `The data are ${data}.`,
      ...remarks,
      describeModel(fit.model),
      ...fit.checks.held.map(describeHeld),
      describePopulation(fit),
      `The posterior was sampled by Markov chain Monte Carlo: ${countOf(chains, "chain")} of ${countOf(iterations, "iteration")} after ${warmup} of warm-up${thin > 1 ? `, keeping one in ${thin}` : ""}.`,
      "Convergence was judged by rank-normalised split R-hat and by bulk and tail effective sample sizes (Vehtari, Gelman, Simpson, Carpenter and Bürkner 2021).",
      describeMixing(fit.summary),
    ],
    seed: fit.seed,
  });
}

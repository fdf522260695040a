import { type Choices, type Model, priorOf, priorOverridesSchema } from "@certeq/model/internal";
import type { FitSettings } from "@certeq/sampler";
import { type ChoiceData, hashChoices, pickCovariates, readYaml } from "@certeq/tables";
import { InputError } from "@certeq/task";
import type { CommonOptions } from "../cli/command.ts";
import type { FitOptions } from "../commands/fit.ts";
import { modelFrom, priorFit } from "./load-model.ts";

type Beliefs = Pick<FitSettings, "prior" | "earlier"> & { model: Model };

async function beliefsFrom(options: FitOptions, choices: Choices): Promise<Beliefs> {
  const { prior, priorWeight } = options;
  const posterior = await priorFit(options);
  const model = modelFrom(options, posterior);
  if (posterior) {
    if (posterior.choicesHash === hashChoices(choices)) {
      throw new InputError(
        `${prior} is a fit of these same choices, which would then count twice. Give a fit of another study.`,
      );
    }
    return { model, earlier: { posterior, weight: priorWeight } };
  }
  if (priorWeight !== undefined)
    throw new InputError("--prior-weight discounts an earlier fit. Give its folder as --prior.");
  if (prior === undefined) return { model };
  return { model, prior: priorOf(model, choices.pairs, await readYaml(prior, priorOverridesSchema), prior) };
}

/** What the options of `fitOptions` ask of the sampler, for these data. */
export async function fitSettings(options: FitOptions & CommonOptions, data: ChoiceData): Promise<FitSettings> {
  const { share, covariates, covariatesFor, types, components, seed, ess, chains, warmup, draws, maxDraws } = options;
  if (covariatesFor && !covariates)
    throw new InputError("--covariates-for needs --covariates, which names the columns.");
  return {
    ...(await beliefsFrom(options, data.choices)),
    shared: share,
    covariates: covariates && pickCovariates(data, covariates),
    ...{ covariatesFor, types, components, seed, ess, chains, warmup, draws, maxDraws },
  };
}

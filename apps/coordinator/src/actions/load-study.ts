import type { Choices } from "@certeq/model";
import type { FitSettings } from "@certeq/sampler";
import { claimOutput, describeLeftOut, type OutputFolder } from "@certeq/tables/internal";
import { checkPrizes, type Decisions } from "@certeq/welfare/internal";
import type { Context } from "../cli/command.ts";
import type { RefitOptions } from "../commands/refits.ts";
import { fitSettings } from "./fit-settings.ts";
import { loadChoices } from "./load-choices.ts";
import { loadDecisions } from "./load-decisions.ts";
import { endowChoices, inputPaths } from "./load-model.ts";

export interface LoadedStudy extends FitSettings {
  readonly output: OutputFolder;
  readonly choices: Choices;
  readonly decisions?: Decisions;
  readonly remarks: readonly string[];
}

/** What the commands that refit a study start from. */
export async function loadStudy(context: Context<RefitOptions>): Promise<LoadedStudy> {
  const { args, options } = context;
  const { decisions: file, decisionsLayout: layout, decimal, endowment } = options;
  const inputs = inputPaths(...args, options.prior, options.layout, file, layout);
  const output = claimOutput(options.out, { force: options.force, inputs });
  const read = await loadChoices(args[0], context);
  const choices = endowChoices(read.choices, options);
  const settings = await fitSettings(options, { ...read, choices });
  const loaded = file === undefined ? undefined : await loadDecisions(file, { layout, decimal, endowment });
  if (loaded && settings.model) checkPrizes(loaded.decisions, settings.model);
  return {
    output,
    choices,
    decisions: loaded?.decisions,
    ...settings,
    remarks: [describeLeftOut(read) ?? [], loaded?.remarks ?? []].flat(),
  };
}

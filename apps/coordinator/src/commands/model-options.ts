import type { Model } from "@certeq/model";
import { type Command, Option } from "commander";
import { assignment, listOf, names, number } from "../cli/parsers.ts";

export interface ModelOptions extends Partial<Omit<Model, "fixed">> {
  fix?: [name: string, value: number][];
  endowment?: number;
  prior?: string;
}

/** Named here because loading the model would slow `--help`. A test holds them to the model's. */
export const MODEL_CHOICES = {
  preset: ["standard", "ght", "bland", "bland-rho", "cpt"],
  utility: ["crra", "power", "cara", "expo-power"],
  weighting: ["none", "prelec2", "prelec-rho", "prelec1", "power", "inverse-s", "lattimore"],
  scale: ["contextual", "none", "ce"],
  link: ["logit", "probit"],
};

/** The action gets its model from `modelFrom`, and applies `--endowment` with `endowPairs` or `endowChoices`. */
export function modelOptions(command: Command): Command {
  const oneOf = (name: keyof typeof MODEL_CHOICES, help: string): Option =>
    new Option(`--${name} <name>`, help).choices(MODEL_CHOICES[name]);
  const options = [
    oneOf("preset", "model and priors to start from; standard by default, cpt for losses"),
    oneOf("utility", "utility function"),
    oneOf("weighting", "probability weighting; none is expected utility"),
    oneOf("scale", "what a difference in value is divided by"),
    oneOf("link", "from that difference to the chance of choosing left"),
    new Option("--endowment <amount>", "added to every prize; under cpt, the reference point").argParser(number()),
    new Option("--tremble", "allow a share of choices made at random"),
    new Option("--fix <name=value,...>", "hold parameters at these values").argParser(listOf(assignment)),
    new Option("--separate <parts>", "under cpt, give losses their own utility, weighting or both").argParser(names),
  ];
  for (const option of options) command.addOption(option.helpGroup("Model:"));
  return command;
}

/** For commands that draw subjects. The action gets the model and the population from `loadPopulation`. */
export function populationOptions(command: Command): Command {
  const help = "where subjects come from: a YAML population, or a fit's folder, which brings its model";
  return modelOptions(command).addOption(new Option("--prior <path>", help).helpGroup("Model:"));
}

import { FORMULA_FILE, type ModelSettings } from "@certeq/library/inputs/formulas";
import {
  type Model,
  modelOf,
  modelPartsSchema,
  namedParts,
  UTILITY_NAMES,
  WEIGHTING_NAMES,
} from "@certeq/model/internal";
import * as z from "zod";
import { inGroup, type Options } from "../cli/command.ts";

const { shape } = modelPartsSchema;
const GROUP = "Model:";

const nameOrFile = (names: string[]): z.ZodType => z.enum(names).or(z.string().regex(FORMULA_FILE));

export const modelOptions = inGroup<ModelSettings & { endowment?: number }>(GROUP, {
  preset: {
    value: "name",
    help: "model and priors to start from; standard by default, cpt for losses",
    schema: shape.preset,
  },
  utility: { value: "name", help: "utility function, or a YAML file with your own", schema: nameOrFile(UTILITY_NAMES) },
  weighting: {
    value: "name",
    help: "probability weighting, or a YAML file with your own; none is expected utility",
    schema: nameOrFile(WEIGHTING_NAMES),
  },
  scale: { value: "name", help: "what a difference in value is divided by", schema: shape.scale },
  link: { value: "name", help: "from that difference to the chance of choosing left", schema: shape.link },
  endowment: { value: "amount", help: "added to every prize; under cpt, the reference point", schema: z.number() },
  tremble: { help: "allow a share of choices made at random, as cpt does by default", off: "allow none" },
  fixed: { value: "name=value,...", help: "hold parameters at these values", parser: "assignments" },
  separate: { value: "parts", help: "under cpt, give losses their own parameters in these", schema: shape.separate },
});

/** For commands that draw subjects. */
export const populationOptions: Options<ModelSettings & { prior?: unknown }> = {
  ...modelOptions,
  prior: {
    value: "path",
    help: "where subjects come from: a YAML population, or a fit's folder, which brings its model",
    group: GROUP,
  },
};

/** For a suggested command: the parts that the user named, and any others in which the model differs from its preset. */
export function modelSettings(model: Model, given: ModelSettings): Partial<Model> {
  const usual = { ...modelOf({ preset: model.preset }), preset: modelOf().preset };
  const parts = Object.keys(model) as (keyof Model)[];
  const unusual = parts.filter((part) => JSON.stringify(model[part]) !== JSON.stringify(usual[part]));
  return { ...Object.fromEntries(unusual.map((part) => [part, model[part]])), ...namedParts(given as Partial<Model>) };
}

import { LINK_NAMES, modelOf, PRESET_NAMES, SCALES, UTILITY_NAMES, WEIGHTING_NAMES } from "@certeq/model/internal";
import { Command } from "commander";
import { describe, expect, it } from "vitest";
import { endowPairs, modelArguments, modelFrom } from "../src/actions/load-model.ts";
import { MODEL_CHOICES, modelOptions } from "../src/commands/model-options.ts";

const parse = (words: string[]) => modelOptions(new Command()).parse(words, { from: "user" }).opts();

describe("model options", () => {
  it("offer exactly the model's names", () => {
    const names = {
      preset: PRESET_NAMES,
      utility: UTILITY_NAMES,
      weighting: WEIGHTING_NAMES,
      scale: SCALES,
      link: LINK_NAMES,
    };
    expect(MODEL_CHOICES).toEqual(names);
  });

  it("read back the arguments suggested for a model", () => {
    const model = modelOf({
      preset: "cpt",
      link: "probit",
      tremble: true,
      separate: ["utility"],
      fixed: { phi: 1, r: 0.8 },
    });
    expect(modelFrom(parse(modelArguments(model)))).toEqual(model);
    expect(modelArguments(modelOf())).toEqual([]);
  });

  it("may repeat a fit's model, but not change it", () => {
    const fit = { model: modelOf({ preset: "bland", fixed: { eta: 1, phi: 1 } }) };
    expect(modelFrom(parse(["--utility", "power", "--fix", "phi=1,eta=1"]), fit)).toBe(fit.model);
    expect(() => modelFrom(parse(["--utility", "crra"]), fit)).toThrow(/--utility differs from the fit's/);
  });

  it("refuse two values for one parameter, and an endowment on top of the table's", () => {
    expect(() => modelFrom(parse(["--fix", "r=0", "--fix", "r=1"]))).toThrow("r twice");
    expect(() => endowPairs([{ left: [], right: [], endowment: 5 }], { endowment: 10 })).toThrow("of its own");
  });
});

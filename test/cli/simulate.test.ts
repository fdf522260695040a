import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mean, standardDeviation } from "@certeq/numeric/internal";
import { describe, expect, it } from "vitest";
import { certeqJson, certeqRefusal, csvRows, example, scratchFolder } from "../support/cli.ts";

const cwd = scratchFolder();
const battery = example("battery.csv");
const simulate = (out: string, ...options: string[]) =>
  certeqJson(["simulate", battery, "--out", out, ...options], { cwd });
const choicesIn = (folder: string) => readFileSync(join(cwd, folder, "choices.csv"), "utf8");

describe("certeq simulate", () => {
  it("draws subjects from the population in a YAML file", async () => {
    await simulate("many", "--subjects", "400", "--prior", example("population.yaml"));
    const r = csvRows(cwd, "many/truth.csv").map((row) => Number(row.r));
    expect(Math.abs(mean(r) - 0.6)).toBeLessThan((4 * 0.25) / Math.sqrt(400));
    expect(Math.abs(standardDeviation(r) - 0.25)).toBeLessThan((4 * 0.25) / Math.sqrt(800));
  });

  it("repeats itself for a seed, with or without insurance offers, and differs for another", async () => {
    await simulate("plain", "--subjects", "5");
    await simulate("insured", "--subjects", "5", "--offers", example("offers.csv"));
    await simulate("other", "--subjects", "5", "--seed", "2");
    expect(choicesIn("insured")).toBe(choicesIn("plain"));
    expect(choicesIn("other")).not.toBe(choicesIn("plain"));
  });

  it("has careful risk-neutral subjects buy exactly the cover that costs less than the expected loss", async () => {
    writeFileSync(join(cwd, "careful.yaml"), "mean: { mu: -12 }");
    const model = ["--weighting", "none", "--fix", "r=0", "--prior", "careful.yaml"];
    await simulate("neutral", "--subjects", "3", "--offers", example("offers.csv"), ...model);
    const decisions = csvRows(cwd, "neutral/decisions.csv");
    expect(decisions).toHaveLength(36);
    for (const { bought, premium, loss, lossProb } of decisions) expect(+bought).toBe(+(+premium < +loss * +lossProb));
  });

  it.each([
    [["--subjects", "many"], /--subjects.*whole number/],
    [[], /--subjects/],
    [["--subjects", "5", "--utility", "log"], /crra, power/],
    [["--subjects", "5", "--prior", example("prior.yaml")], /takes a population, not a prior/],
    [["--subjects", "5", "--prior", "nowhere.yaml"], /nowhere\.yaml/],
    [["--subjects", "5", "--endowment", "-10"], /--endowment/],
  ])("refuses %j", async (options, message) => {
    expect(await certeqRefusal(["simulate", battery, ...options], { cwd })).toMatch(message);
  });
});

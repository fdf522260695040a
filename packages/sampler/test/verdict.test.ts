import { choiceRows, choicesFrom, modelOf, simulate } from "@certeq/model/internal";
import { Random } from "@certeq/numeric";
import { describe, expect, it } from "vitest";
import { againstSure, priceList } from "../../model/test/instruments.ts";
import { checkFit, compare, fit, predictiveChecks } from "../src/internal.ts";

const QUICK = { ess: 100, chains: 4 };
const { choices: own } = simulate({ battery: againstSure(1), subjects: 12 });
const random = new Random(1);
const spoiled = { 1: () => random.integer(2), 2: () => 1 };
const rows = [...choiceRows(own)].map((row) => ({ ...row, choseLeft: spoiled[row.sid]?.() ?? row.choseLeft }));
const choices = choicesFrom(rows);
const fitted = await fit(choices, QUICK);

describe("a fit's checks", () => {
  it("mark a subject who tosses a coin, and one who keeps to a side", () => {
    expect(fitted.checks).toMatchObject({ verdict: "sound", held: [], undetermined: [] });
    expect(fitted.checks.unpredicted).toEqual(expect.arrayContaining(["1", "2"]));
    expect(fitted.checks.unpredicted.length).toBeLessThan(6);
  });

  it("score the answers as leave-one-out comparison does with all the draws", async () => {
    const candidates = ["a", "b"].map((name) => ({ name, choices, posterior: async () => fitted }));
    const [{ row }] = (await compare(candidates)).fits;
    expect(Math.abs(fitted.checks.prediction.model - row.elpd_loo / rows.length)).toBeLessThan(0.015);
  });

  it("mark a variable whose interval is the prior's, but not one that is narrower or elsewhere", () => {
    // 90% intervals of normal(0.5, 1), of half-normal(0.5), and of 2 beta(3, 3) - 1, which LKJ(2) gives for four.
    const priors = { "mean[r]": [-1.145, 2.145], "sd[eta]": [0.031, 0.98], "cor[r,mu]": [-0.621, 0.621] };
    const unmoved = (change: (end: number) => number) => {
      const summary = Object.entries(priors).map(([variable, [q5, q95]]) => ({
        variable,
        q5: change(q5),
        q95: change(q95),
      }));
      return checkFit({ ...fitted, summary }).unmoved;
    };
    expect(unmoved((end) => end)).toEqual(Object.keys(priors));
    expect(unmoved((end) => end / 2)).toEqual([]);
    expect(unmoved((end) => end + 1.2)).toEqual([]);
  });

  it("count divergences that matter as a failure to converge", () => {
    const sampling = { ...fitted.sampling, allDivergentShare: 0.2 };
    expect(checkFit({ ...fitted, sampling })).toMatchObject({ verdict: "not converged", converged: false });
  });
});

describe("posterior predictive checks", async () => {
  const mirrored = priceList.slice(3, 6).map(({ left, right }) => ({ left: right, right: left }));
  const model = modelOf({ weighting: "none" });
  const study = simulate({ battery: [...priceList, ...mirrored], subjects: 60, model }).choices;
  const listed = await fit(study, { ...QUICK, model });
  const answers = [...choiceRows(study)].map(({ choseLeft }) => choseLeft);
  const bySubject = study.subjects.map((_, s) => answers.slice(13 * s, 13 * s + 13));

  it("count switches and repeats, and find nothing amiss in the model's own answers", () => {
    const { multipleSwitching, consistency, byQuestion } = predictiveChecks(listed, study);
    const switches = bySubject.map((own) => own.slice(1, 10).filter((answer, k) => answer !== own[k]).length);
    const alike = bySubject.flatMap((own) => [0, 1, 2].filter((k) => own[3 + k] !== own[10 + k]));
    expect(multipleSwitching).toMatchObject({
      lists: 1,
      cases: 60,
      observed: switches.filter((n) => n > 1).length / 60,
    });
    expect(consistency).toMatchObject({ cases: 180, observed: alike.length / 180 });
    for (const { observed, predicted, low, high } of [multipleSwitching, consistency, ...byQuestion]) {
      expect(Math.abs(observed - predicted)).toBeLessThanOrEqual(high - low + 1 / 60);
    }
  });

  it("show subjects who are more consistent than the model's noise allows", () => {
    const steady = choicesFrom(
      [...choiceRows(study)].map((row, at) => (at % 13 < 10 ? row : { ...row, choseLeft: 1 - answers[at - 7] })),
    );
    const { consistency } = predictiveChecks(listed, steady);
    expect(consistency.observed).toBe(1);
    expect(consistency.high).toBeLessThan(0.9);
  });
});

it("fits each kind of question by its own likelihood, after another kind under the same model", async () => {
  const menu = {
    options: [
      [28, 28],
      [24, 36],
      [2, 70],
    ].map((prizes) => prizes.map((prize) => [prize, 0.5])),
  };
  const settings = { chains: 4, warmup: 50, draws: 50 };
  for (const question of [menu, { rows: priceList }]) {
    const { checks } = await fit(simulate({ battery: [question], subjects: 60 }).choices, settings);
    expect(checks.verdict).not.toBe("unsupported");
  }
});

import {
  choiceRows,
  choicesFrom,
  likelihood,
  modelOf,
  parametersOf,
  populationOf,
  preferencesAt,
  simulate,
} from "@certeq/model/internal";
import { mean, Random, sum, tabulate } from "@certeq/numeric/internal";
import { describe, expect, it } from "vitest";
import { estimateRow, mle } from "../src/index.ts";
import { battery, noiseOnly, ONE_PAIR, onePairChoices } from "./studies.ts";

const valuesOf = ({ parameters }) =>
  Object.fromEntries(Object.entries(parameters).map(([name, { value }]) => [name, value]));
const alike = (model, pairs) =>
  populationOf(model, pairs, { sd: Object.fromEntries(parametersOf(model).map(({ name }) => [name, 0])) });

describe("with one pair and only the noise free", () => {
  const logit = (p) => Math.log(p / (1 - p));

  it("gives the binomial estimate, standard error, interval, AIC and BIC", async () => {
    const [own] = (await mle({ choices: onePairChoices([30], 40), model: noiseOnly })).subjects;
    const mu = 0.25 / logit(0.75);
    const logError = 1 / (logit(0.75) * Math.sqrt(40 * 0.75 * 0.25));
    const logLikelihood = 30 * Math.log(0.75) + 10 * Math.log(0.25);
    const near = (value) => expect.closeTo(value, 4);
    expect(estimateRow(own)).toMatchObject({
      status: "converged",
      mu: near(mu),
      mu_se: near(mu * logError),
      mu_low: near(mu * Math.exp(-1.959964 * logError)),
      mu_high: near(mu * Math.exp(1.959964 * logError)),
      log_likelihood: near(logLikelihood),
      aic: near(2 - 2 * logLikelihood),
      bic: near(Math.log(40) - 2 * logLikelihood),
      wald: undefined,
      lr: undefined,
    });
  });

  it("clusters the pooled error as the standard error of the subjects' mean share", async () => {
    const shares = [0.55, 0.6, 0.9, 0.95, 0.75];
    const { pooled } = await mle({
      choices: onePairChoices([11, 12, 18, 19, 15], 20),
      model: noiseOnly,
      pooledOnly: true,
    });
    const shareError = Math.sqrt(sum(shares.map((share) => (share - 0.75) ** 2)) / (4 * 5));
    expect(pooled.parameters.mu.se).toBeCloseTo((0.25 / logit(0.75) ** 2) * (shareError / (0.75 * 0.25)), 4);
  });

  it("calls it a boundary, with no standard error, if every choice is predicted or most go against the model", async () => {
    const { subjects } = await mle({ choices: onePairChoices([20, 5, 15], 20), model: noiseOnly });
    expect(subjects.map(({ status, note }) => [status, note])).toEqual([
      ["boundary", "every choice is predicted, so the noise tends to 0"],
      ["boundary", "the estimate runs away (mu up)"],
      ["converged", undefined],
    ]);
    expect(subjects[1].logLikelihood).toBeCloseTo(20 * Math.log(0.5), 4);
    for (const own of subjects.slice(0, 2)) expect(Object.keys(own.parameters.mu)).toEqual(["value"]);
  });
});

it("calls four parameters from one pair, or from one choice, unidentified", async () => {
  const choices = choicesFrom([...choiceRows(onePairChoices([12], 20)), { sid: "t", ...ONE_PAIR, choseLeft: 1 }]);
  const { pooled, subjects } = await mle({ choices });
  for (const own of [pooled, ...subjects]) {
    expect(own).toMatchObject({ status: "unidentified", sampling: undefined, wald: undefined });
  }
});

it("gives no clustered error from fewer subjects than it takes", async () => {
  const { pooled } = await mle({ choices: simulate({ battery: battery(200), subjects: 3 }).choices, pooledOnly: true });
  expect(pooled).toMatchObject({
    status: "converged",
    note: expect.stringMatching(/more subjects/),
    sampling: undefined,
  });
});

it.each([
  {},
  { preset: "bland-rho" },
  { preset: "cpt" },
  { preset: "cpt", separate: ["utility"], weighting: "inverse-s" },
  { utility: "cara", weighting: "lattimore", scale: "none", link: "probit" },
  { weighting: "power", scale: "ce", fixed: { r: 0.3 } },
  { weighting: "prelec1", tremble: true },
])("recovers identical subjects' parameters within its errors, under %j", async (options) => {
  const model = modelOf(options);
  const pairs = battery(150, { losses: options.preset === "cpt" });
  const { choices, truth } = simulate({ battery: pairs, subjects: 100, model, population: alike(model, pairs) });
  const { pooled } = await mle({ choices, model, pooledOnly: true });
  expect(pooled.status).toBe("converged");
  for (const [name, { value, se }] of Object.entries(pooled.parameters)) {
    expect(Math.abs(value - truth[0][name]), name).toBeLessThan(3.5 * se);
    expect(se, name).toBeLessThan(0.5 * Math.abs(truth[0][name]));
  }
});

it("has intervals that cover, and tests of the right size, for expected-utility subjects with many choices", async () => {
  const pairs = tabulate(8, () => battery(100)).flat();
  const eu = modelOf({ weighting: "none" });
  const { choices, truth } = simulate({ battery: pairs, subjects: 300, model: eu, population: alike(eu, pairs) });
  const { subjects } = await mle({ choices, starts: 2 });
  const share = (holds) => mean(subjects.map((own) => Number(holds(own))));
  for (const [name, value] of Object.entries({ ...truth[0], eta: 1, phi: 1 })) {
    expect(
      Math.abs(share(({ parameters }) => parameters[name].low < value && value < parameters[name].high) - 0.95),
      name,
    ).toBeLessThan(0.04);
  }
  for (const test of ["wald", "likelihoodRatio"])
    expect(Math.abs(share((own) => own[test].p < 0.2) - 0.2), test).toBeLessThan(0.07);
});

it("corrects the pooled tests for differences between subjects", async () => {
  const { pooled } = await mle({
    choices: simulate({ battery: battery(300), subjects: 60 }).choices,
    pooledOnly: true,
  });
  const uncorrected = 2 * (pooled.logLikelihood - pooled.restrictedLogLikelihood);
  expect(pooled.likelihoodRatio.statistic).toBeLessThan(uncorrected / 2);
  expect(pooled.likelihoodRatio.degrees).toBe(2);
});

describe("each subject's maximum", () => {
  const pairs = battery(60, { lowest: 0 }).concat(battery(40));
  const population = populationOf(modelOf(), pairs, { mean: { r: 0.85 } });
  const { choices } = simulate({ battery: pairs, subjects: 12, population });

  it("is not beaten nearby, even at the kink that a prize of 0 puts at r = 1", async () => {
    const { subjects, model } = await mle({ choices });
    const random = new Random(1);
    for (const own of subjects.filter(({ note }) => !note?.includes("runs away"))) {
      const rows = [...choiceRows(choices)].filter(({ sid }) => sid === own.sid);
      const { r, eta, phi, mu } = valuesOf(own);
      expect(likelihood(model, rows, { r, eta, phi, mu }).logLikelihood).toBeCloseTo(own.logLikelihood, 8);
      for (const k of [0, 1, 2, 3, 0, 1, 2, 3]) {
        const working = [r, Math.log(eta), Math.log(phi), Math.log(mu)];
        const nearby = preferencesAt(model, working.with(k, working[k] + 0.01 * random.normal()));
        expect(likelihood(model, rows, nearby).logLikelihood).toBeLessThan(own.logLikelihood + 1e-6);
      }
    }
    const atKink = subjects.filter((own) => Math.abs(own.parameters.r.value - 1) < 1e-5);
    expect(atKink.length).toBeGreaterThan(0);
    for (const own of atKink) expect(own.parameters.r.se).toBeUndefined();
  });

  it("is the same in any row order", async () => {
    const shuffled = choicesFrom(new Random(2).shuffled([...choiceRows(choices)]));
    expect((await mle({ choices: shuffled, starts: 6 })).subjects).toEqual(
      (await mle({ choices, starts: 6 })).subjects,
    );
  });
});

it("finds a shared parameter at the top of its profile likelihood, with the error that its curvature gives", async () => {
  const eu = { weighting: "none" };
  const { choices } = simulate({ battery: battery(150), subjects: 12, model: modelOf(eu) });
  const { subjects } = await mle({ choices, model: modelOf(eu), shared: ["mu"] });
  const { value, se } = subjects[0].parameters.mu;
  const total = (estimates) => sum(estimates.map(({ logLikelihood }) => logLikelihood));
  const profile = async (mu) => total((await mle({ choices, model: modelOf({ ...eu, fixed: { mu } }) })).subjects);
  const step = (0.2 * se) / value;
  const [below, at, above] = await Promise.all([-step, 0, step].map((shift) => profile(value * Math.exp(shift))));
  expect(new Set(subjects.map(({ parameters }) => parameters.mu.value)).size).toBe(1);
  expect(at).toBeCloseTo(total(subjects), 6);
  expect(at - below).toBeCloseTo(0.2 ** 2 / 2, 3);
  expect(at - above).toBeCloseTo(0.2 ** 2 / 2, 3);
});

it("refuses what cannot be estimated", async () => {
  const choices = onePairChoices([3], 4);
  await expect(mle({ choices, shared: ["gamma"] })).rejects.toThrow(/"gamma" is not a parameter/);
  await expect(mle({ choices, model: noiseOnly, shared: ["mu"] })).rejects.toThrow(/`pooledOnly`/);
  await expect(mle({ choices, model: modelOf({ weighting: "none", fixed: { r: 0, mu: 1 } }) })).rejects.toThrow(
    /nothing to estimate/,
  );
});

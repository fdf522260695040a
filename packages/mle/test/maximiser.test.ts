import { modelOf, packBattery } from "@certeq/model/internal";
import { linear, Random, tabulate } from "@certeq/numeric/internal";
import { expect, it } from "vitest";
import { boxOf, expectedUtilityRestriction, Maximiser, mlBesideBayes, mle } from "../src/index.ts";
import { battery, noiseOnly, onePairChoices } from "./studies.ts";

const model = modelOf();
const pairs = battery(40);
const box = boxOf(model, pairs);
const random = new Random(3);
const starts = tabulate(11, () => ({ theta: box.centre, answers: pairs.map(() => (random.uniform() < 0.6 ? 1 : 0)) }));
const maximiser = (options) => new Maximiser(model, packBattery(model, pairs), { box, ownAnswers: 40, ...options });

it.each(["single", "double"])("gives a start the same bytes alone as among others, in %s precision", (precision) => {
  const own = maximiser({ precision });
  expect(own.maximise(starts)).toEqual(starts.map((maximise) => own.maximise([maximise])[0]));
});

it("stops, with a prior, where the likelihood's slope balances the prior's pull", () => {
  const prior = { mean: box.centre, covariance: linear.diagonal([0.25, 0.25, 0.25, 0.25]) };
  const [{ theta }] = maximiser({ prior }).maximise(starts.slice(0, 1));
  const [{ score }] = maximiser().maximise([{ ...starts[0], held: theta }]);
  for (const [k, slope] of score.entries()) expect(slope).toBeCloseTo((theta[k] - box.centre[k]) / 0.25, 3);
});

it("knows what expected utility restricts", () => {
  const tested = (options) => expectedUtilityRestriction(modelOf(options))?.tested;
  expect(tested({})).toEqual([1, 2]);
  expect(tested({ preset: "bland-rho" })).toEqual([2]);
  expect(tested({ fixed: { eta: 1 } })).toEqual([1]);
  expect(tested({ fixed: { eta: 0.8 } })).toBeUndefined();
  expect(tested({ weighting: "none" })).toBeUndefined();
});

it("counts the share of a posterior inside the interval, and gives none without one", async () => {
  const result = await mle({ choices: onePairChoices([30, 40], 40), model: noiseOnly });
  const { low, high } = result.subjects[0].parameters.mu;
  const mu = Float32Array.of(0.9 * low, 1.1 * low, 0.9 * high, 1.1 * high, 1.2 * high);
  const draws = {
    variables: ["mean[mu]", "sd[mu]", "mu[s0]", "mu[s1]"],
    chains: 1,
    perChain: 5,
    columns: [mu.map(Math.log), mu, mu, mu],
  };
  const structure = { shared: [], types: false, components: 1 };
  const beside = mlBesideBayes(result, { model: noiseOnly, structure, subjects: ["s0", "s1"], draws });
  expect(beside.subjects.map(({ inside }) => inside)).toEqual([[0.4], undefined]);
  expect(beside.representative.draws[0][1]).toBeCloseTo(1.1 * low, 6);
});

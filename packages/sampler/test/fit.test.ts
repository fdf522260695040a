import { choicesFrom, cleanPair, columnOf, Evaluator, modelOf } from "@certeq/model/internal";
import { linear, Random, sum, tabulate } from "@certeq/numeric/internal";
import { describe, expect, test } from "vitest";
import { divergencesMatter, fit, summariseColumn, unconverged } from "../src/internal.ts";
import { battery } from "./simulated.ts";
import { BRIEFLY, choices, model, normal, plain, rowOf, rows, study } from "./small-study.ts";

function expectRecovered(posterior, variable, truth, largestSd) {
  const { mean, sd } = rowOf(posterior, variable);
  expect(sd, variable).toBeLessThan(largestSd);
  expect(Math.abs(mean - truth), variable).toBeLessThan(3.5 * sd);
}

describe("running", () => {
  test("with no options, every variable converges, and the summary is that of the stored draws", async () => {
    const result = await fit(choices, { model });
    expect(result.converged).toBe(true);
    expect(result.draws.chains).toBeGreaterThanOrEqual(4);
    expect(result.draws.chains * result.draws.perChain).toBeLessThanOrEqual(4100);
    expect(result.summary).toHaveLength(9 + 3 * 12);
    for (const { variable, ...row } of result.summary) {
      expect(row.rhat < 1.01 && row.ess_bulk >= 1000 && row.ess_tail >= 1000, variable).toBe(true);
      expect(row).toEqual(summariseColumn(columnOf(result.draws, variable), result.draws.chains));
    }
  });

  test("at its cap it stops, and says which variables fall short", async () => {
    const result = await fit(choices, { model, ess: 5000, maxDraws: 160 });
    expect(result.converged).toBe(false);
    expect(result.sampling.iterations).toBe(160);
    expect(unconverged(result.summary, 5000)).toHaveLength(result.summary.length);
  });

  test("the seed fixes the draws, whatever the order of the rows", async () => {
    const drawsOf = async (data, seed) => (await fit(data, { model, seed, ...BRIEFLY })).draws;
    expect(await drawsOf(choicesFrom(new Random(1).shuffled(rows)), 5)).toEqual(await drawsOf(choices, 5));
    expect(await drawsOf(choices, 6)).not.toEqual(await drawsOf(choices, 5));
  });

  test("any number of chains can be asked for, and no two are alike", async () => {
    const { draws } = await fit(choices, { model, chains: 6, warmup: 0, draws: 10 });
    expect([draws.chains, draws.perChain]).toEqual([6, 10]);
    expect(new Set(tabulate(6, (chain) => draws.columns[0][10 * chain + 9])).size).toBe(6);
  });

  test("progress only moves forward, gives the ESS so far, and is complete only at the end", async () => {
    const seen = [];
    await fit(choices, { model, ess: 2500 }, { onProgress: (progress) => seen.push(progress) });
    const shares = seen.map(({ done, total }) => done / total);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.indexOf(1)).toBe(shares.length - 1);
    expect(Number(seen.at(-1).note.match(/^ESS (\d+) of 2500$/)[1])).toBeGreaterThanOrEqual(2500);
  });

  test("an abort stops it", async () => {
    const controller = new AbortController();
    await expect(
      fit(choices, { model }, { signal: controller.signal, onProgress: () => controller.abort() }),
    ).rejects.toThrow(/abort/i);
  });
});

describe("what became of the moves", () => {
  const moveOf = ({ sampling }, name) => sampling.moves.find(({ move }) => move === name);

  test("counts cover the chains asked for, after warm-up, and agree with how often the draws change", async () => {
    // Only the partially non-centred update moves a shared parameter, so each acceptance shows in its draws.
    const result = await fit(choices, { model, shared: ["mu"], ...BRIEFLY, chains: 6, draws: 200 });
    expect(moveOf(result, "centred").proposals).toBe(6 * 200);
    const changes = columnOf(result.draws, "mu").filter(
      (value, at, all) => at % 50 > 0 && value !== all[at - 1],
    ).length;
    const { proposals, acceptanceRate } = moveOf(result, "partiallyNonCentred");
    // The change to each subchain's first draw is not seen.
    expect(Math.abs(proposals * acceptanceRate - changes - 12)).toBeLessThan(12.01);
    const [independence, walk] = [moveOf(result, "independence"), moveOf(result, "randomWalk")];
    expect((independence.proposals + walk.proposals) % 200).toBe(0);
    expect(independence.proposals / (independence.proposals + walk.proposals)).toBeCloseTo(0.85, 1.7);
    for (const { acceptanceRate } of [independence, walk]) expect(Math.abs(acceptanceRate - 0.6)).toBeLessThan(0.25);
  });

  test("divergences matter when every update has them, as without warm-up, and not in a funnel", async () => {
    const narrow = { ...plain, components: [{ ...plain.components[0], sd: [0.01, 0.01, 0.01] }] };
    const funnel = await fit(study({ model }, narrow, 12).choices, { model });
    expect(moveOf(funnel, "centred").divergences).toBeGreaterThan(50);
    expect([funnel.converged, divergencesMatter(funnel.sampling)]).toEqual([true, false]);
    const untuned = await fit(study({ model }, narrow, 12, battery(600)).choices, { model, ...BRIEFLY, warmup: 0 });
    expect(divergencesMatter(untuned.sampling)).toBe(true);
    expect(untuned.sampling.divergences).toBe(sum(untuned.sampling.moves.map(({ divergences }) => divergences)));
  });
});

describe("against quadrature", () => {
  /** The posterior of r on a grid, for one subject whose only parameter has this normal prior. */
  function exact(oneParameter, data, [mean, sd]) {
    const grid = tabulate(4001, (k) => mean + sd * (k / 400 - 5));
    const logs = ["logRight", "logLeft"].map((side) => new Evaluator(oneParameter, data.questions, side).over([grid]));
    const logLikelihood = (n) =>
      sum(Array.from(data.question, (pair, row) => logs[data.answer[row]][pair * grid.length + n]));
    const weights = grid.map((r, n) => Math.exp(logLikelihood(n) - ((r - mean) / sd) ** 2 / 2));
    return linear.dot(weights, grid) / sum(weights);
  }

  // A prize of 0 puts a kink at r = 1, beyond which the likelihood is flat; without a scale it is 0 there.
  test.each([
    ["contextual", []],
    ["contextual", ["r"]],
    ["none", []],
  ])("a mode beside a plateau or a wall: scale %s, shared %j", async (scale, shared) => {
    const oneParameter = modelOf({ weighting: "none", scale, fixed: { mu: scale === "none" ? 1 : 0.02 } });
    const pair = (p) =>
      cleanPair({
        left: [[20, 1]],
        right: [
          [0, 1 - p],
          [100, p],
        ],
      });
    const data = choicesFrom(
      [0.6, 0.8, 0.9, 0.95, 0.97, 0.99].map((p) => ({ sid: "1", ...pair(p), choseLeft: Number(p !== 0.95) })),
    );
    // With an sd that is all but fixed at 0.6, the subject's prior is normal with sd 1.
    const prior = {
      mean: { r: { normal: [0.5, shared.length > 0 ? 1 : 0.8] } },
      sd: { r: { "log-normal": [Math.log(0.6), 0.001] } },
    };
    const result = await fit(data, { model: oneParameter, prior, shared, ess: 8000 });
    const { mean, mcse_mean } = rowOf(result, shared.length > 0 ? "r" : "r[1]");
    expect(result.converged).toBe(true);
    expect(Math.abs(mean - exact(oneParameter, data, [0.5, 1]))).toBeLessThan(4 * mcse_mean);
  });
});

describe("known truths are recovered", () => {
  test("loss aversion", async () => {
    const cpt = modelOf({ preset: "cpt", tremble: false });
    const population = {
      varying: ["r", "phi", "loss_aversion", "mu"],
      components: [normal([-0.2, -0.3, Math.log(2), -3])],
    };
    const data = study({ model: cpt }, population, 30, battery(60, { losses: true })).choices;
    expectRecovered(await fit(data, { model: cpt, ...BRIEFLY }), "mean[loss_aversion]", Math.log(2), 0.08);
  });

  test("the effects of a number, per unit, and of a category against the commonest", async () => {
    const age = tabulate(60, (s) => -30 + ((s * 7) % 60));
    const north = tabulate(60, (s) => Number(s % 3 === 0));
    const data = study(
      { model, covariates: { age, north } },
      {
        ...plain,
        effects: [
          [0.01, 0],
          [0, 0.5],
          [0, 0],
        ],
      },
      60,
    ).choices;
    const covariates = { age, region: north.map((isNorth) => (isNorth ? "north" : "south")) };
    const result = await fit(data, { model, covariates, covariatesFor: ["r", "phi"], ...BRIEFLY });
    expectRecovered(result, "effect[r,age]", 0.01, 0.0025);
    expectRecovered(result, "effect[phi,region=north]", 0.5, 0.12);
    expect(rowOf(result, "effect[mu,age]")).toBeUndefined();
  });

  test("the share of expected-utility subjects, and who they are", async () => {
    const { choices: data, subjects } = study(
      { model },
      { ...plain, components: [normal([0.3, -0.9, -3.2])], neutralShare: 0.3 },
      60,
    );
    const result = await fit(data, { model, types: true, ...BRIEFLY });
    expectRecovered(result, "share[eu]", 0.3, 0.08);
    expect(
      subjects.filter(({ isNeutral }, s) => rowOf(result, `eu[${s + 1}]`).mean > 0.5 === isNeutral).length,
    ).toBeGreaterThan(52);
  });

  test("two components, numbered alike in every chain", async () => {
    const components = [normal([0.3, 0.4, -3], 0.3), normal([0.3, -1, -3], 0.7)];
    const result = await fit(study({ model }, { ...plain, components }, 60).choices, {
      model,
      components: 2,
      ...BRIEFLY,
      chains: 8,
    });
    expect(result.orderedBy).toBe("phi");
    expectRecovered(result, "share[1]", 0.7, 0.08);
    expectRecovered(result, "mean[phi,1]", -1, 0.1);
    expectRecovered(result, "mean[phi,2]", 0.4, 0.15);
  });
});

test("an earlier study informs a single subject, the less the lower its weight", async () => {
  const posterior = await fit(study({ model }, plain, 60).choices, { model, ...BRIEFLY });
  const one = choicesFrom(rows.slice(0, 3));
  const spread = async (earlier) => rowOf(await fit(one, { model, earlier, ...BRIEFLY, draws: 1000 }), "mean[phi]").sd;
  const before = rowOf(posterior, "mean[phi]").sd;
  expect((await spread({ posterior })) / before).toBeCloseTo(1, 0.7);
  expect((await spread({ posterior, weight: 0.25 })) / before).toBeCloseTo(2, 0.4);
  await expect(fit(one, { model: modelOf(), earlier: { posterior } })).rejects.toThrow(
    /weighting: exp.*phi\) there, exp\(−eta.* here/,
  );
});

const column = (make) => tabulate(12, make);

test.each([
  [{ covariates: { age: column((s) => (s === 4 ? null : s)) } }, /age is missing for 1 of the subjects, such as 5/],
  [{ covariates: { age: column(() => 30) } }, /age is 30 for every subject/],
  [
    { covariates: { a: column((s) => s), b: column((s) => s % 2), c: column((s) => 5 - 2 * s) } },
    /c is collinear with a:/,
  ],
  [{ covariates: { a: column((s) => s) }, shared: ["r"], covariatesFor: ["r"] }, /"r" is not a parameter here/],
  [{ shared: ["rho"] }, /"rho" is not a parameter here/],
  [{ types: true, model: modelOf({ weighting: "none" }) }, /Types need a weighting function/],
  [{ model: modelOf({ weighting: "none", fixed: { r: 0, mu: 1 } }) }, /nothing to estimate/],
  [{ model: modelOf({ scale: "none", fixed: { r: 1.5 } }) }, /likelihood 0/],
  [{ chains: 0 }, /chains/],
])("settings that cannot work are refused: %#", async (settings, message) => {
  await expect(fit(choices, { model, ...settings })).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  });
});

test("a study whose draws would not fit in memory is refused before any work", async () => {
  const crowd = choicesFrom(tabulate(600, (s) => ({ ...rows[0], sid: String(s) })));
  await expect(fit(crowd, { model, ess: 100_000 })).rejects.toThrow(/could take 3 GB, and the limit is 2/);
});

import { modelOf } from "@certeq/model";
import { expect, it } from "vitest";
import { estimatesOf, summariseDraws } from "../src/internal.ts";

const DRAWS = 100;

/** A posterior of one subject under `crra` and `prelec1`, whose draws are given by hand. */
async function estimatesFrom(structure, values: Record<string, (draw: number) => number>) {
  const all = {
    ...Object.fromEntries(
      ["r", "phi", "mu"]
        .flatMap((name) => [`mean[${name}]`, `sd[${name}]`, `${name}[a]`])
        .map((name) => [name, () => 0.5]),
    ),
    ...values,
  };
  const columns = Object.values(all).map((value) => Float32Array.from({ length: DRAWS }, (_, draw) => value(draw)));
  const draws = { variables: Object.keys(all), chains: 2, perChain: DRAWS / 2, columns };
  return estimatesOf({
    model: modelOf({ weighting: "prelec1" }),
    structure: { shared: [], types: false, components: 1, ...structure },
    subjects: ["a"],
    draws,
    summary: await summariseDraws(draws),
  });
}

it("gives effects in a parameter's own units, or in percent if it is logged", async () => {
  const regressors = { parameters: ["r", "mu"], terms: ["age"], centres: [0], spreads: [1], rows: [[0]] };
  const { effects, population } = await estimatesFrom(
    { regressors },
    { "effect[r,age]": (draw) => (draw < 30 ? -1 : 0.25), "effect[mu,age]": () => Math.log(1.5) },
  );
  expect(effects).toMatchObject([
    { parameter: "r", percent: false, q5: -1, median: 0.25, probabilityPositive: 0.7 },
    { parameter: "mu", percent: true, median: expect.closeTo(50, 4), probabilityPositive: 1 },
  ]);
  expect(population).toHaveLength(8);
});

it("averages a subject's weighting over the two types", async () => {
  const { subjects, shares } = await estimatesFrom(
    { types: true },
    { "share[eu]": () => 0.25, "eu[a]": (draw) => Number(draw < 40) },
  );
  expect(shares).toMatchObject([{ group: "expected utility", median: 0.25 }]);
  expect(subjects).toMatchObject([
    {
      sid: "a",
      membership: { "expected utility": 0.4 },
      parameters: { r: { mean: 0.5 }, phi: { mean: expect.closeTo(0.4 * 1 + 0.6 * 0.5, 6), q5: 0.5, q95: 1 } },
    },
  ]);
});

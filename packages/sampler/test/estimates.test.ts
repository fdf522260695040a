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

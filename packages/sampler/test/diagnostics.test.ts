import { describe, expect, it } from "vitest";
import { essMean, summariseColumn, summariseDraws } from "../src/internal.ts";
import pinned from "./arviz/pinned.json" with { type: "json" };
import { series } from "./arviz/series.ts";

const column = (value: (draw: number) => number) => Float32Array.from({ length: 400 }, (_, draw) => value(draw));

describe("a variable's summary", () => {
  it.each(Object.entries(series))("matches ArviZ: %s", (name, { column, chains }) => {
    const summary = summariseColumn(column, chains);
    for (const [statistic, expected] of Object.entries(pinned.summaries[name])) {
      expect(Math.abs(summary[statistic] - expected), statistic).toBeLessThanOrEqual(1e-8 * Math.abs(expected));
    }
  });

  it("gives the ESS of an autoregression, n (1 - rho) / (1 + rho)", () => {
    expect(essMean(series.correlated.column, 4) / ((2000 * 0.3) / 1.7)).toBeCloseTo(1, 0);
  });

  it.each([Number.NaN, Infinity, -Infinity])("is all NaN when a draw is %f", (spoiled) => {
    const draws = column((draw) => (draw === 77 ? spoiled : Math.sin(draw)));
    expect(Object.values(summariseColumn(draws, 4)).every(Number.isNaN)).toBe(true);
    expect(essMean(draws, 4)).toBeNaN();
  });

  it("has an infinite R-hat when chains are stuck apart", () => {
    const summary = summariseColumn(
      column((draw) => Math.floor(draw / 100) / 3),
      4,
    );
    expect(summary.rhat).toBe(Infinity);
    expect(summary.ess_bulk).toBeLessThan(10);
  });

  it("takes a value on which all chains agree as exact, but does not trust one chain that never moves", () => {
    const constant = column(() => 0.1);
    const exact = { sd: 0, mode: Math.fround(0.1), mcse_mean: 0, ess_bulk: 400, ess_tail: 400, rhat: 1 };
    expect(summariseColumn(constant, 4)).toMatchObject(exact);
    expect(summariseColumn(constant, 1).rhat).toBeNaN();
  });

  it("has no diagnostics for fewer than four draws a chain", () => {
    expect(summariseColumn(Float32Array.of(1, 2, 3, 6), 4)).toMatchObject({ mean: 3, rhat: NaN, ess_bulk: NaN });
  });
});

it("summarises many variables in batches, each under its own name", async () => {
  const columns = Array.from({ length: 70 }, (_, shift) => series.independent.column.map((draw) => draw + shift));
  const variables = columns.map((_, shift) => `x[${shift}]`);
  const rows = await summariseDraws({ variables, chains: 8, perChain: 1000, columns });
  expect(rows).toEqual(columns.map((own, at) => ({ variable: variables[at], ...summariseColumn(own, 8) })));
});

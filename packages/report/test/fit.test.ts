import { simulate } from "@certeq/model";
import { fit, summariseDraws } from "@certeq/sampler/internal";
import { describe, expect, it } from "vitest";
import { findingLines, fitFindings, fitReport, typicalTable } from "../src/internal.ts";

const battery = [15, 25, 35].map((sure) => ({
  left: [[sure, 1]],
  right: [
    [50, 0.4],
    [10, 0.6],
  ],
}));
const { choices } = simulate({ battery, subjects: 3 });
const fitted = await fit(choices, { shared: ["phi"], free: ["r"], chains: 4, warmup: 10, draws: 20 });

async function withDraws(values: Record<string, (draw: number) => number>) {
  const columns = fitted.draws.columns.map((column, at) => {
    const value = values[fitted.draws.variables[at]];
    return value ? column.map((_, draw) => value(draw)) : column;
  });
  const draws = { ...fitted.draws, columns };
  return { ...fitted, draws, summary: await summariseDraws(draws) };
}

describe("a fit's report", () => {
  it("shows each move's acceptance rate and divergences, if the fit has them", () => {
    const { moves, divergences, allDivergentShare, ...older } = fitted.sampling;
    const centred = { move: "centred", proposals: 80, acceptanceRate: 0.625, divergences: 17 };
    const markup = fitReport({ ...fitted, sampling: { ...older, moves: [centred], allDivergentShare: 0.2 } }, choices);
    expect(markup).toContain("centred</td><td>80</td><td>62.5%</td><td>17</td>");
    expect(markup).toContain("all diverged in 20%. That is above the limit");
    expect(fitReport({ ...fitted, sampling: older }, choices)).not.toContain("Divergences");
  });

  it("gives a logged parameter's typical value and range on the natural scale", async () => {
    const { rows } = typicalTable(await withDraws({ "mean[eta]": () => Math.log(2), "sd[eta]": () => 0.5 }));
    const range = [-1, 1].map((side) => expect.closeTo(2 * Math.exp(side * 1.644854 * 0.5), 4));
    expect(rows[1]).toMatchObject({ parameter: "eta", median: expect.closeTo(2, 5), subjects: range });
    expect(rows[2]).not.toHaveProperty("subjects");
  });

  it.each(["mean[r]", "mu[2]"])(
    "is still written, and names the variable, when a draw of %s is not finite",
    async (variable) => {
      const spoiled = await withDraws({ [variable]: (draw) => (draw === 0 ? Infinity : 0.1 + draw / 1000) });
      expect(findingLines(fitFindings(spoiled)).join()).toContain(
        `cannot be computed for 1 variable, such as ${variable}`,
      );
      const markup = fitReport(spoiled, choices);
      expect(markup).toContain("Not converged");
      expect(markup).not.toContain("NaN");
    },
  );
});

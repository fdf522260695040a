import { choiceRows, choicesFrom, exactly, modelFor, modelOf, simulate } from "@certeq/model/internal";
import { mean, tabulate } from "@certeq/numeric/internal";
import { expect, test } from "vitest";
import { mle } from "../src/index.ts";
import { battery } from "./studies.ts";

const riskNeutral = modelOf({ weighting: "none", fixed: { r: 0 } });
const naturalValue = ({ parameters }, name) => parameters[name].value;

test("xi is the root mean square of the errors over the range, even where the density is above 1", async () => {
  const lottery = [0, 0.2].map((prize) => [prize, 0.5]);
  const values = [0.09, 0.12, 0.105, 0.07, 0.11];
  const choices = choicesFrom(values.map((ce) => ({ sid: "a", lottery, ce })));
  const { pooled } = await mle({ choices, model: riskNeutral, pooledOnly: true });
  const xi = Math.sqrt(mean(values.map((ce) => ((ce - 0.1) / 0.2) ** 2)));
  expect(pooled.status).toBe("converged");
  expect(naturalValue(pooled, "xi")).toBeCloseTo(xi, 5);
  expect(pooled.logLikelihood).toBeCloseTo(-2.5 * (1 + Math.log(2 * Math.PI * (0.2 * xi) ** 2)), 7);
});

test("mu makes a menu's shares those that were seen", async () => {
  // Under mu = 0.5 / ln 2, each option is twice as likely as the one before.
  const options = [0, 1, 2].map((prize) => [[prize, 1]]);
  const choices = choicesFrom([0, 1, 1, 2, 2, 2, 2].map((chosen) => ({ sid: "a", options, chosen })));
  const { pooled } = await mle({ choices, model: riskNeutral, pooledOnly: true });
  expect(naturalValue(pooled, "mu")).toBeCloseTo(0.5 / Math.LN2, 4);
});

test("the bootstrap's p-values are uniform under expected utility, with every kind of question", async () => {
  const kinds = [
    ({ left }) => ({ lottery: left }),
    ({ left }) => ({ lottery: left }),
    ({ left, right }) => ({ options: [left, right, [[right[0][0] - 1, 1]]] }),
    ({ left, right }) => ({ rows: [-2, 0, 2].map((step) => ({ left, right: [[right[0][0] + step, 1]] })) }),
    (pair) => pair,
  ];
  const questions = battery(20).map((pair, k) => kinds[k % kinds.length](pair));
  const subjects = 80;
  const simulated = simulate({ battery: questions, subjects, model: modelOf({ weighting: "none" }) });
  const onLadder = ({ ce, ...row }) => ({ ...row, ceLow: 4 * Math.floor(ce / 4), ceHigh: 4 * Math.floor(ce / 4) + 4 });
  const choices = choicesFrom(
    [...choiceRows(simulated.choices)].map((row, k) => (k % kinds.length ? row : onLadder(row))),
  );
  const result = await mle({
    choices,
    ...exactly(modelFor(modelOf({ weighting: "power" }), questions)),
    bootstrap: 39,
    starts: 4,
  });
  const ps = result.subjects.flatMap(({ likelihoodRatio }) => likelihoodRatio?.p ?? []);
  expect(ps.length).toBeGreaterThan(0.9 * subjects);
  // With 39 samples, sampling stops at the second that reaches the observed ratio, so these are possible p-values.
  for (const level of tabulate(3, (k) => 2 / [4, 8, 20][k])) {
    const share = ps.filter((p) => p <= level).length / ps.length;
    expect(Math.abs(share - level)).toBeLessThan(3.5 * Math.sqrt((level * (1 - level)) / ps.length));
  }
}, 120_000);

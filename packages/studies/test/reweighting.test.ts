import { choiceRows, choicesFrom, columnOf, exactly, modelOf, rowsOf, simulate } from "@certeq/model/internal";
import { mean } from "@certeq/numeric/internal";
import { fit } from "@certeq/sampler";
import { expect, test } from "vitest";
import { battery } from "../../mle/test/studies.ts";
import { reduce, sensitivity } from "../src/index.ts";
import { underPrior, withoutAnswers } from "../src/reweighting.ts";

const model = modelOf({ weighting: "none" });
const rows = [...choiceRows(simulate({ battery: battery(40), model, subjects: 12 }).choices)];
const choices = choicesFrom(rows.map((row, k) => ({ ...row, attributes: { late: k % 2 } })));
const settings = { ...exactly(model), terms: ["late"], ess: 1000 };
const full = await fit(choices, settings);

/** The root mean square of the gaps from a refit's means, in its standard deviations. */
function gap(posterior, { summary }, pattern) {
  const rows = summary.filter(({ variable }) => pattern.test(variable));
  expect(rows.length).toBeGreaterThan(3);
  return Math.sqrt(mean(rows.map((row) => ((mean(columnOf(posterior.draws, row.variable)) - row.mean) / row.sd) ** 2)));
}

test("draws that are reweighted to another prior agree with a refit under it", async () => {
  const prior = { ...full.prior, cor: { lkj: 6 }, sd: { r: { "half-normal": 0.2 }, mu: { "half-normal": 0.3 } } };
  const refit = await fit(choices, { ...settings, prior });
  expect(gap(full, refit, /^sd/)).toBeGreaterThan(0.2);
  expect(gap(underPrior(full, prior).posterior, refit, /^(sd|mean|cor|effect)/)).toBeLessThan(0.08);
  const far = { ...full.prior, mean: { ...full.prior.mean, r: { normal: [3, 0.1] } } };
  expect(underPrior(full, far).posterior).toBeUndefined();
}, 120_000);

test("if only one subject loses answers, their reweighted draws are those of a refit, on every occasion", async () => {
  const all = [...rows.keys()];
  // Answers that all lean one way move the posterior most.
  const dropped = all.filter((row) => rows[row].choseLeft === 1).slice(0, 5);
  const refit = await fit(
    rowsOf(
      choices,
      all.filter((row) => !dropped.includes(row)),
    ),
    settings,
  );
  const reweighted = await withoutAnswers(full, rowsOf(choices, dropped), {});
  expect(gap(full, refit, /^(r|mu)\[1[\],]/)).toBeGreaterThan(0.2);
  expect(gap(reweighted, refit, /^(r|mu)\[1[\],]/)).toBeLessThan(0.1);
  expect(await withoutAnswers(full, rowsOf(choices, all.slice(240)), {})).toBeUndefined();
}, 120_000);

test("each result names its method", async () => {
  // Among twelve subjects, one unreliable set of weights would be too many, and that is a matter of chance.
  const larger = await fit(simulate({ battery: battery(40), model, subjects: 80 }).choices, exactly(model));
  const { agreement } = await reduce({ fit: larger, keep: [10, 39], repetitions: 1, ess: 200 });
  expect(agreement.map(({ reweighted }) => reweighted)).toEqual([0, 0, 1, 1]);
  const { variants } = await sensitivity({ fit: full, factor: 1.2, ess: 200 });
  expect(variants.map(({ method }) => method)).toEqual(["full fit", ...Array(4).fill("reweighted")]);
}, 120_000);

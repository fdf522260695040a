import { expect, test } from "vitest";
import { modelOf, populationOf, simulate, valueAt } from "../src/internal.ts";

const battery = [5, 10].map((sure) => ({
  left: [
    [1, 0.5],
    [20, 0.5],
  ],
  right: [[sure, 1]],
}));
const model = modelOf({ weighting: "none" });
const studyOf = (plan, subjects = 8, sd = { r: 0, mu: 0 }) =>
  simulate({
    battery,
    subjects,
    model,
    plan,
    population: populationOf(model, battery, { mean: { r: 0.5, mu: -2 }, sd }),
  });
const average = (values) => values.reduce((a, b) => a + b) / values.length;
const variance = (values) => average(values.map((value) => value ** 2)) - average(values) ** 2;

test("effects are added about the mean at the average covariates", () => {
  const { occasions, truth, covariates, fitting } = studyOf({
    groups: { female: [0, 1] },
    occasions: { arm: ["placebo", "drug"] },
    effects: { female: { r: 0.2 }, "arm=drug": { mu: 1 }, "arm=drug:female": { r: 0.4 } },
  });
  expect(occasions).toHaveLength(16);
  for (const { subject, attributes, preferences } of occasions) {
    const [female, drug] = [covariates.female[subject], Number(attributes.arm === "drug")];
    expect(preferences.r).toBeCloseTo(0.5 + 0.2 * (female - 0.5) + 0.4 * (female * drug - 0.25), 12);
    expect(Math.log(preferences.mu)).toBeCloseTo(-2 + drug - 0.5, 12);
  }
  expect(truth[0]).toEqual({ r: expect.closeTo(0.3, 12), mu: expect.closeTo(Math.exp(-2), 12) });
  expect(fitting).toEqual({ terms: ["female", "arm", "arm:female"], base: { arm: "placebo" }, within: [] });
});

test("each occasion's answers follow its own preferences", () => {
  const { choices } = studyOf({ occasions: { bold: [0, 1] }, effects: { bold: { r: -10 } } }, 50);
  const lefts = [0, 0];
  for (const [row, answer] of choices.answer.entries()) lefts[valueAt(choices.attributes.bold, row)] += answer;
  // At r = 5.5 and r = -4.5 the gaps in contextual utility are about 0.5, so the log-odds are about 3.6.
  expect([lefts[0] < 10, lefts[1] > 90]).toEqual([true, true]);
});

test("groups are crossed, in their shares", () => {
  const { covariates } = studyOf(
    { groups: { a: [0, 1], site: { lab: 0.75, field: 0.25 }, age: { mean: 40, sd: 10 } } },
    800,
  );
  expect(covariates.site.filter((site, s) => site === "field" && covariates.a[s] === 1)).toHaveLength(100);
  expect(Math.abs(average(covariates.age) - 40)).toBeLessThan((4 * 10) / Math.sqrt(800));
});

test("sd_within is the spread between a subject's occasions, and sd that between subjects", () => {
  const { occasions, truth, fitting } = studyOf({ occasions: { sitting: [1, 2] }, sd_within: { r: 0.1 } }, 2000, {
    r: 0.3,
    mu: 0,
  });
  const gaps = truth.map((_, s) => occasions[2 * s].preferences.r - occasions[2 * s + 1].preferences.r);
  // A variance from 2,000 draws has a relative error of 0.032.
  expect(Math.abs(variance(gaps) / 0.02 - 1)).toBeLessThan(0.13);
  expect(Math.abs(variance(truth.map(({ r }) => r)) / 0.09 - 1)).toBeLessThan(0.13);
  expect(fitting.within).toEqual(["sitting"]);
});

test("numbers become categories if the effects name one", () => {
  const { truth, fitting } = studyOf({ groups: { educ: [3, 2, 1] }, effects: { "educ=1": { r: 0.3 } } }, 3);
  expect(truth.map(({ r }) => r)).toEqual([0.4, 0.4, 0.7].map((r) => expect.closeTo(r, 12)));
  expect(fitting).toMatchObject({ terms: ["i.educ"], base: { educ: "3" } });
});

const groups = { a: [0, 1], site: ["lab", "web"] };

test.each([
  [{ effects: { a: { r: 1 } } }, "has no column a"],
  [{ groups, effects: { site: { r: 1 } } }, "Choose from site=web"],
  [{ groups, effects: { a: { phi: 1 } } }, '"phi" is not a parameter'],
  [{ groups, effects: { a: { r: 1 } }, terms: ["site"] }, '"a" is not a term'],
  [{ groups, effects: { a: { r: 1 } }, covariatesFor: ["mu"] }, '"r" is not a parameter'],
  [{ groups: { site: { lab: 3, web: 1 } } }, "sum to 1"],
  [{ groups: { mu: [0, 1] } }, "the name mu is in use"],
  [{ sd_within: { r: 0.1 } }, "variation between occasions"],
])("refuses %j", (plan, message) => expect(() => studyOf(plan)).toThrow(message));

import { mean, tabulate } from "@certeq/numeric/internal";
import { expect, it } from "vitest";
import { byPosterior, insuranceDecisions, welfare } from "../src/index.ts";
import { drawOf, offersTo, plainSurplus, posteriorOf } from "./studies.ts";

const DRAWS = 50;
// Subject b missed the placebo.
const occasions = {
  columns: ["drug"],
  subject: [0, 0, 1],
  labels: ["drug=off", "drug=on", "drug=on"],
  values: [["off"], ["on"], ["on"]],
};
const ids = ["a", "b", "a,drug=off", "a,drug=on", "b,drug=on"];
const posterior = { ...posteriorOf(ids, DRAWS, { structure: { occasions } }), subjects: ["a", "b"] };
// Each subject meets the same offer four times.
const offers = offersTo(["a", "b"], 1).flatMap((offer) => tabulate(4, (n) => ({ ...offer, period: n + 1 })));

const judged = (drugs, judge = byPosterior(posterior)) =>
  welfare({
    decisions: insuranceDecisions(
      offers.map((offer, at) => ({ ...offer, attributes: drugs && { Drug: drugs[at % 4] } })),
    ),
    judge,
  });

function expectJudgedBy(result, expectedIds) {
  const surplusBy = (id, at) => mean(tabulate(DRAWS, (n) => plainSurplus(offers[at], drawOf(posterior, id, n))));
  expect(result.subjects.flatMap(({ decisions }) => decisions.map(({ surplus }) => surplus.mean))).toEqual(
    expectedIds.map((id, at) => expect.closeTo(surplusBy(id, at), 8)),
  );
}

it("judges a decision by its occasion, and by lasting preferences where it names none of the subject's", async () => {
  const result = await judged(["on", "off", "on", null]);
  expectJudgedBy(result, ["a,drug=on", "a,drug=off", "a,drug=on", "a", "b,drug=on", "b", "b,drug=on", "b"]);
  expect(result.occasions).toEqual({ columns: ["drug"], byOccasion: 5, byLasting: 3 });
});

it("judges a table without the column by lasting preferences", async () => {
  const result = await judged();
  expectJudgedBy(result, [..."aaaabbbb"]);
  expect(result.occasions).toMatchObject({ byOccasion: 0, byLasting: 8 });
});

it("refuses a value that the fit does not know, and a table with only some of its columns", async () => {
  await expect(judged(["on", 0, "on", "on"])).rejects.toThrow('row 2: drug is 0, and the fit has "off"');
  const both = { ...byPosterior(posterior), occasions: { ...occasions, columns: ["drug", "sitting"] } };
  await expect(judged(["on", "on", "on", "on"], both)).rejects.toThrow("there is no column sitting");
});

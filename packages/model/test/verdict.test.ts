import { Random, tabulate } from "@certeq/numeric";
import { describe, expect, it } from "vitest";
import {
  choicesFrom,
  cleanPair,
  isDetermined,
  judgePredictions,
  modelOf,
  namedParameters,
  planModel,
  priceListsOf,
} from "../src/internal.ts";
import { acceptOrReject, againstSure, priceList } from "./instruments.ts";

const study = (battery, subjects: number, answer = (_subject: number, _pair: number) => 1) =>
  choicesFrom(
    tabulate(subjects, (s) =>
      battery.map((pair, k) => ({ sid: String(s + 1), ...pair, choseLeft: answer(s, k) })),
    ).flat(),
  );
const heldIn = (...args) => planModel(...args).held.map(({ part }) => part);
const cpt = modelOf({ preset: "cpt" });

describe("the model that the questions can bear", () => {
  it.each([1, 30, 1000])("has linear weighting on one price list, with %i subjects", (subjects) => {
    expect(planModel(modelOf(), study(priceList, subjects)).model).toEqual(modelOf({ weighting: "none" }));
  });

  it("has only loss aversion on gambles to accept or reject", () => {
    const { model, undetermined } = planModel(cpt, study(acceptOrReject, 16));
    expect(model).toEqual({ ...cpt, weighting: "none", fixed: { r: 1 } });
    expect(undetermined).toEqual([]);
  });

  it.each([1, -1])("lacks only loss aversion if every prize has the sign %i", (sign) => {
    const { model, held } = planModel(cpt, study(againstSure(sign), 6));
    expect(model).toEqual({ ...cpt, fixed: { loss_aversion: 1 } });
    expect(held).toMatchObject([{ uncertainty: 1, confoundedWith: [] }]);
  });

  it("grows with the sample, and does not depend on the answers", () => {
    const battery = againstSure(1).filter((_, k) => k % 6 === 2 || k % 6 === 3);
    expect(heldIn(modelOf(), study(battery, 1))).toEqual(["weighting"]);
    expect(heldIn(modelOf(), study(battery, 400))).toEqual([]);
    const random = new Random(1);
    const tossed = study(priceList, 30, () => random.integer(2));
    expect(planModel(modelOf(), tossed)).toEqual(planModel(modelOf(), study(priceList, 30)));
  });

  it("keeps and marks whatever is named, and holds nothing else in its place", () => {
    const list = study(priceList, 30);
    const named = [
      [modelOf(), ["eta"]],
      [modelOf({ weighting: "lattimore" }), []],
      [modelOf({ preset: "ght" }), []],
    ];
    for (const [model, free] of named) {
      const plan = planModel(model, list, free);
      expect(plan.model).toEqual(model);
      expect(plan.undetermined.length).toBeGreaterThanOrEqual(2);
    }
    expect(planModel(cpt, study(acceptOrReject, 16), ["r"])).toMatchObject({
      held: [{ part: "weighting" }],
      undetermined: expect.arrayContaining(["r"]),
    });
  });

  it("takes a part as named if it is given alone, but not within a whole model", () => {
    expect(namedParameters(modelOf(), { weighting: "prelec2" })).toEqual(["eta", "phi"]);
    expect(namedParameters(modelOf(), { model: modelOf() })).toEqual([]);
    expect(namedParameters(modelOf({ fixed: { eta: 1 } }), { fixed: { eta: 1 } })).toEqual(["phi"]);
    expect(() => namedParameters(modelOf(), { free: ["rho"] })).toThrow(/"rho" is not a parameter/);
  });

  it("is refused if nothing is left to estimate", () => {
    const same = priceList.map(({ left }) => ({ left, right: left }));
    for (const preset of ["standard", "ght", "cpt"]) {
      expect(() => planModel(modelOf({ preset }), study(same, 20))).toThrow(/No question offers a choice/);
    }
    const sure = [2, 3, 4].map((prize) => ({ left: [[prize, 1]], right: [[1, 1]] }));
    expect(() => planModel(modelOf(), study(sure, 20))).toThrow(/no preference is left/);
  });
});

describe("the rivals of a model", () => {
  it("are a coin, and the other answers' favourite side", () => {
    // Eight lefts, each predicted by 7.5 / 10, and two rights, each by 1.5 / 10.
    const { prediction } = judgePredictions(
      study(priceList, 1, (_, k) => Number(k < 8)),
      { pooled: -1 },
    );
    expect(prediction.coin).toBeCloseTo(Math.log(0.5), 12);
    expect(prediction.sameSide).toBeCloseTo(0.8 * Math.log(0.75) + 0.2 * Math.log(0.15), 12);
    expect(prediction).toMatchObject({ model: -0.1, isBetter: true });
  });

  it("ask less of a large study's small gain if the questions' shares hold no more", () => {
    const random = new Random(1);
    const passes = (gap: number) => {
      const choices = study(priceList, 1000, (_, k) => Number(random.uniform() < 0.5 + (k % 2 ? gap : -gap)));
      return judgePredictions(choices, { pooled: 10_000 * Math.log(0.5) + 45 }).prediction.isBetter;
    };
    // The shares gain about 2 gap^2 an answer: 50 in all, and then 1,900.
    expect([passes(0.05), passes(0.3)]).toEqual([true, false]);
  });

  it("condemn a small study only if the model is clearly worse", () => {
    const judged = (subjects: number, gain: number) =>
      judgePredictions(
        study(priceList, subjects, (_, k) => k % 2),
        { pooled: subjects * 10 * Math.log(0.5) + gain },
      ).prediction;
    expect(judged(5, -1)).toMatchObject({ isBetter: false, isInconclusive: true });
    expect(judged(5, -4)).toMatchObject({ isBetter: false, isInconclusive: false });
    expect(judged(40, 2)).toMatchObject({ isBetter: false, isInconclusive: false });
  });

  it("must be beaten by more than luck, and on each subject's own side", () => {
    const mixed = study(priceList, 4, (_, k) => k % 2);
    const coin = 10 * Math.log(0.5);
    const judged = (choices, gains) => judgePredictions(choices, { subjects: gains.map((gain) => coin + gain) });
    expect(judged(mixed, [1, 1, 1, -1])).toMatchObject({ prediction: { isBetter: false }, unpredicted: ["4"] });
    expect(judged(mixed, [2, 2, 2, -1]).prediction.isBetter).toBe(true);
    expect(
      judged(
        study(priceList, 4, (s) => s % 2),
        [3, 3, 3, 3],
      ).prediction.isBetter,
    ).toBe(false);
  });
});

it("marks every variable of an undetermined parameter, and no subject for their name", () => {
  const marks = { held: [], undetermined: ["phi"], unmoved: ["sd[mu]"] };
  const marked = ["phi", "phi[7]", "mean[phi]", "cor[r,phi]", "effect[phi,age]", "sd[mu]"];
  const others = ["r[phi]", "mean[mu]", "effect[r,phi]", "phi_loss"];
  expect([...marked, ...others].filter((variable) => !isDetermined(marks, variable))).toEqual(marked);
});

describe("price lists", () => {
  const listsIn = (pairs) => priceListsOf(pairs.map(cleanPair));

  it("are found in any order, with the row that has no risk", () => {
    expect(listsIn(priceList.toReversed())).toEqual([tabulate(10, (k) => 9 - k)]);
  });

  it("may vary a sure amount, or one prize past the other", () => {
    const risky = (prize: number) => [
      [prize, 0.3],
      [10, 0.7],
    ];
    const sure = [5, 9, 7, 11].map((prize) => ({ left: [[prize, 1]], right: risky(2) }));
    const rising = [4, 8, 12, 16].map((prize) => ({ left: risky(prize), right: [[9.5, 1]] }));
    expect(listsIn([...sure, ...rising])).toEqual([
      [0, 2, 1, 3],
      [4, 5, 6, 7],
    ]);
  });

  it("are not seen among pairs that differ in several ways", () => {
    expect(listsIn(againstSure(1))).toEqual([]);
  });
});

import { Machine, Random, sum, tabulate } from "@certeq/numeric/internal";
import { describe, expect, test } from "vitest";
import {
  AnswerLaws,
  choiceRows,
  choicesFrom,
  cleanQuestion,
  codeSpec,
  countOfShare,
  likelihood,
  modelFor,
  modelOf,
  packChoices,
  packTables,
  parametersOf,
  placeTables,
  populationOf,
  possibleAnswers,
  preferencesAt,
  scoringCode,
  simulate,
  subjectSampler,
} from "../src/internal.ts";
import { expectClose, randomLottery } from "./helpers.ts";
import { textbook } from "./textbook.ts";

const models = [
  {},
  { link: "probit" },
  { tremble: true },
  { link: "probit", tremble: true, scale: "ce" },
  { scale: "none", weighting: "lattimore" },
  { scale: "ce", utility: "cara" },
  { utility: "expo-power", weighting: "none" },
  { preset: "bland" },
  { preset: "cpt" },
  { preset: "cpt", scale: "none", separate: ["utility", "weighting"], tremble: false },
  { preset: "cpt", scale: "ce" },
];

describe.each(models)("%j", (options) => {
  const random = new Random(8, JSON.stringify(options));
  const lowest = options.preset === "cpt" ? -10 : 0;
  const lottery = () => randomLottery(random, lowest);
  const risky = () => [...lottery().map(([x, p]) => [x, p / 2]), [30, 0.25], [lowest, 0.25]];
  const [menus, lists, valuations] = [
    [3, 6].map((length) => ({ options: tabulate(length, lottery), endowment: length - 3 })),
    [2, 5].map((length) => ({ rows: tabulate(length, () => ({ left: lottery(), right: lottery() })), endowment: 1 })),
    [0, 4].map((endowment) => ({ lottery: risky(), endowment })),
  ];
  const rows = [
    ...tabulate(3, (k) => ({ left: lottery(), right: lottery(), choseLeft: k % 2 })),
    ...menus.flatMap((menu) => [0, 2, 2].map((chosen) => ({ ...menu, chosen }))),
    ...lists.flatMap((list) => [0, 1, list.rows.length].map((leftCount) => ({ ...list, leftCount }))),
    ...valuations.flatMap((valuation) =>
      [
        { ce: 7.5 },
        { ceLow: 4, ceHigh: 9 },
        { ceLow: 12, ceHigh: 12.01 },
        { ceLow: 20, ceHigh: Infinity },
        { ceLow: -Infinity, ceHigh: 3 },
      ].map((stated) => ({ ...valuation, ...stated })),
    ),
  ];
  const questions = rows.map(cleanQuestion);
  const model = modelFor(modelOf(options), questions);
  const names = parametersOf(model).map(({ name }) => name);
  const drawn = preferencesAt(model, subjectSampler(populationOf(model, questions))(random));
  // Prizes of 0 are in play, so the textbook needs r below 1; and its probabilities must not underflow.
  for (const name of ["r", "r_loss"]) if (name in drawn) drawn[name] = Math.min(drawn[name], 0.8);
  Object.assign(drawn, { xi: 0.2 }, drawn.mu ? { mu: 4 * drawn.mu } : { lambda: 4 });
  const slopes = (value) =>
    names.map((name) => {
      const step = 1e-5 * Math.max(Math.abs(drawn[name]), 0.01);
      const [up, down] = [step, -step].map((change) =>
        value(textbook(model, { ...drawn, [name]: drawn[name] + change })),
      );
      return (up - down) / (2 * step);
    });
  const outer = (weight, vector) => vector.map((a) => vector.map((b) => weight * a * b));
  const total = (matrices) => names.map((_, i) => names.map((_, j) => sum(matrices.map((matrix) => matrix[i][j]))));

  test("the log-likelihood and score of a mixed study follow the definitions", () => {
    const plain = ({ logProbability }) => sum(rows.map(logProbability));
    const result = likelihood(model, rows, drawn);
    expectClose(result.logLikelihood, plain(textbook(model, drawn)), 1e-8, "log-likelihood");
    expectClose(result.score, slopes(plain), 1e-5, "score");
    expect(likelihood(model, random.shuffled(rows), drawn)).toEqual(result);
  });

  test("a menu's or list's probabilities sum to 1, and its information is the variance of its score", () => {
    const finite = [...menus, ...lists];
    const forecast = new AnswerLaws(model, finite.map(cleanQuestion)).at(names.map((name) => drawn[name]));
    for (const [q, question] of finite.entries()) {
      const answers = tabulate(possibleAnswers(question), (k) => ({ ...question, chosen: k, leftCount: k }));
      const results = answers.map((answer) => likelihood(model, [answer], drawn));
      const chances = results.map(({ logLikelihood }) => Math.exp(logLikelihood));
      expectClose(sum(chances), 1, 1e-12, "sum");
      expectClose(forecast.law(q, 0).map(Math.exp), textbook(model, drawn).chances(question), 1e-9, "law");
      const scores = answers.map((answer) => slopes(({ logProbability }) => logProbability(answer)));
      expectClose(results[0].information, total(scores.map((score, k) => outer(chances[k], score))), 1e-5);
    }
  });

  test("a valuation's intervals sum to 1, and its information is the normal's", () => {
    for (const valuation of valuations) {
      const cuts = [-Infinity, -5, 0, 0.001, 3, 11, 11.02, 40, Infinity];
      const between = (ceHigh, k) => likelihood(model, [{ ...valuation, ceLow: cuts[k], ceHigh }], drawn).logLikelihood;
      expectClose(sum(cuts.slice(1).map(between).map(Math.exp)), 1, 1e-9);
      const { sd } = textbook(model, drawn).statedValue(valuation);
      const [ofMean, ofSd] = ["mean", "sd"].map((part) => slopes(({ statedValue }) => statedValue(valuation)[part]));
      const { information } = likelihood(model, [{ ...valuation, ce: 1 }], drawn);
      expectClose(information, total([outer(1 / sd ** 2, ofMean), outer(2 / sd ** 2, ofSd)]), 1e-5);
    }
  });

  test("single precision agrees, and lanes may each hold their own answers", () => {
    const choices = choicesFrom(rows.map((row) => ({ ...row, sid: "1" })));
    const shifted = Array.from(choices.question, (question, row) => {
      const shift = "lottery" in choices.questions[question] ? 5 : 1 - choices.answer[row];
      return { question, answer: choices.answer[row] + shift, otherBound: choices.otherBound[row] + shift, halves: 2 };
    });
    const { logLikelihood, score } = likelihood(model, rows, drawn);
    for (const isOwn of [false, true]) {
      const packed = isOwn ? packTables(model, "index", choices.questions, [shifted]) : packChoices(model, choices);
      const spec = codeSpec(model, packed, "natural");
      const run = (k, table, scratch, theta, out, answers) =>
        k.storeAll(out, scoringCode(k, spec, { table, scratch, theta, ...(isOwn && { answers }) }, false));
      const machine = new Machine(["test", spec, isOwn], "single", () => ({ run }));
      const [table] = placeTables(machine, packed);
      const [scratch, theta, out, answers] = [packed.scratchVectors, 20, 20, rows.length].map((n) =>
        machine.vectors(n),
      );
      machine.writeLane(
        theta,
        2,
        names.map((name) => drawn[name]),
      );
      machine.writeLane(answers, 2, choices.answer);
      machine.run.run(table, scratch, theta, out, answers);
      expectClose(machine.readLane(out, 2, 1 + names.length), [logLikelihood, ...score], 1e-3);
    }
  });

  test("a menu of two and a list of one are a pair, exactly", () => {
    const { left, right } = rows[0];
    for (const choseLeft of [0, 1]) {
      const pair = likelihood(model, [{ left, right, choseLeft }], drawn);
      expect(likelihood(model, [{ options: [left, right], chosen: 1 - choseLeft }], drawn)).toEqual(pair);
      expect(likelihood(model, [{ rows: [{ left, right }], leftCount: choseLeft }], drawn)).toEqual(pair);
    }
  });
});

const sure = (prize) => [[prize, 1]];
const even = (low, high) => [low, high].map((prize) => [prize, 0.5]);
const pair = { left: even(0, 10), right: sure(4) };
const menu = { options: [sure(5), even(3, 9), even(0, 14)] };
const list = { rows: [3, 4, 5, 6].map((prize) => ({ left: even(0, 10), right: sure(prize) })) };
const valuation = { lottery: even(0, 10) };
const subject = { r: 0.3, eta: 1, phi: 0.8, mu: 0.1, xi: 0.15 };

test("a list's score is right at a tie, under a tremble", () => {
  const model = modelOf({ weighting: "none", tremble: true });
  const tied = { rows: [{ left: sure(3), right: sure(3) }, ...list.rows], leftCount: 1 };
  const at = (r) => ({ r, mu: 0.1, tremble: 0.1 });
  const plain = (r) => textbook(model, at(r)).logProbability(tied);
  expectClose(likelihood(model, [tied], at(0)).score[0], (plain(1e-6) - plain(-1e-6)) / 2e-6, 1e-6);
});

test("answers far from the model's keep a finite likelihood, and impossible parameters have none", () => {
  const model = modelFor(modelOf(), [menu, valuation]);
  const rows = [
    { ...menu, chosen: 0 },
    { ...list, leftCount: 4 },
    { ...valuation, ceLow: 9, ceHigh: 10 },
  ];
  const { logLikelihood, score } = likelihood(model, rows, { ...subject, mu: 1e-6, xi: 1e-4 });
  expect([logLikelihood, ...score].every(Number.isFinite)).toBe(true);
  for (const row of rows.slice(0, 2))
    expect(likelihood(modelOf({ scale: "none" }), [row], { ...subject, r: 1.5 }).logLikelihood).toBe(-Infinity);
});

test("counts are that many choices", () => {
  const one = (choseLeft) => likelihood(modelOf(), [{ ...pair, choseLeft }], subject).logLikelihood;
  const counted = likelihood(modelOf(), [{ ...pair, n: 20, choseLeft: 0.65 }], subject);
  expectClose(counted.logLikelihood, 13 * one(1) + 7 * one(0), 1e-12);
  expect([countOfShare(0.33, 3), countOfShare(0.6667, 3), countOfShare(Math.fround(1 / 7), 7)]).toEqual([1, 2, 1]);
  expect(() => countOfShare(0.5, 3)).toThrow("1.5, no whole number");
  expect(() => countOfShare(13, 20)).toThrow("not between 0 and 1");
  expect(() => choicesFrom([{ sid: "1", ...pair, n: 1e9, choseLeft: 0.5 }])).toThrow("the limit is 5000000");
});

test("a model has only the noise that its questions need", () => {
  const noise = (questions, parts) =>
    parametersOf(modelFor(modelOf(parts), questions)).flatMap(({ name, role }) =>
      /noise|tremble/.test(role) ? name : [],
    );
  expect([noise([pair, menu]), noise([valuation]), noise([list, valuation])]).toEqual([["mu"], ["xi"], ["mu", "xi"]]);
  expect(noise([valuation], { preset: "cpt" })).toEqual(["xi"]);
  expect(noise([valuation], { fixed: { xi: 0.1 } })).toEqual([]);
  expect(() => noise([pair], { fixed: { xi: 0.1 } })).toThrow("there are none");
  expect(() => noise([valuation], { fixed: { mu: 0.1 } })).toThrow('"mu" is not a parameter');
  const model = modelFor(modelOf(), [valuation]);
  expect(() => simulate({ battery: [pair], subjects: 1, model })).toThrow("nothing of the noise in choices");
});

test("bad answers are refused", () => {
  const refuses = (row, message) => expect(() => choicesFrom([{ sid: "1", ...row }])).toThrow(message);
  refuses({ ...menu, chosen: 3 }, "chosen is 3, not a whole number from 0 to 2");
  refuses({ ...list, leftCount: 1.5 }, "leftCount is 1.5");
  refuses({ ...valuation, ceLow: 5, ceHigh: 4 }, "not in rising order");
  refuses({ ...valuation, ceLow: -Infinity, ceHigh: Infinity }, "finite value or bound");
  refuses({ lottery: sure(3), ce: 3 }, "nothing to value");
  refuses({ options: tabulate(1002, sure), chosen: 0 }, "from 2 to 1001 options");
});

test("simulated answers follow their laws", () => {
  const battery = [pair, menu, list, valuation];
  const model = modelFor(modelOf({ fixed: subject }), battery);
  const subjects = 4000;
  const rows = [...choiceRows(simulate({ battery, subjects, model }).choices)];
  const oracle = textbook(model, subject);
  const answersTo = (q) => rows.filter((_, row) => row % battery.length === q);
  const expectShare = (share, p) =>
    expect(Math.abs(share - p)).toBeLessThan(4 * Math.sqrt((p * (1 - p)) / subjects) + 1e-9);
  const shareOf = (q, holds) => answersTo(q).filter(holds).length / subjects;
  expectShare(
    shareOf(0, (row) => row.choseLeft === 1),
    oracle.chance(oracle.index(pair)),
  );
  for (const q of [1, 2]) {
    for (const [k, p] of oracle.chances(battery[q]).entries())
      expectShare(
        shareOf(q, (row) => (row.chosen ?? row.leftCount) === k),
        p,
      );
  }
  for (const ceHigh of [2, 4, 6])
    expectShare(
      shareOf(3, (row) => row.ce < ceHigh),
      Math.exp(oracle.logProbability({ ...valuation, ceLow: -Infinity, ceHigh })),
    );
});

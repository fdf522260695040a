import { choiceRows, choicesFrom, exactly, modelOf, simulate } from "@certeq/model/internal";
import { chiSquareTail, fTail, linear, Random, tabulate } from "@certeq/numeric/internal";
import { describe, expect, it } from "vitest";
import { mixtureTail } from "../src/hypothesis.ts";
import { compareEstimates, mle } from "../src/internal.ts";

const sum = (values) => values.reduce((a, b) => a + b, 0);
const near = (value, digits = 4) => expect.closeTo(value, digits);
const coefficient = ({ regression }, parameter, term) =>
  regression.coefficients.find((row) => row.parameter === parameter && row.term === term);

// With u(x) = x and one pair, the log-odds of the sure 30 against an even chance of 0 or 40 are 1 / (4 mu).
const PAIR = {
  left: [[30, 1]],
  right: [
    [0, 0.5],
    [40, 0.5],
  ],
};
const model = modelOf({ weighting: "none", fixed: { r: 0 } });
const TIMES = 20;
const random = new Random(3, "regression");
const people = tabulate(24, (s) => ({
  sid: String(s),
  lefts: 11 + (s % 2) * 2 + random.integer(6),
  attributes: { treated: s % 2, female: (s >> 1) % 2, weight: 1 + (s % 5), session: s % 8, site: "abc"[s % 3] },
}));
const rowsOf = ({ sid, lefts, attributes }) =>
  tabulate(TIMES, (n) => ({ sid, ...PAIR, choseLeft: Number(n < lefts), attributes }));
const choices = choicesFrom(people.flatMap(rowsOf));
const estimated = (settings) => mle({ choices, ...exactly(model), pooledOnly: true, ...settings });

/** A saturated model fits each group's share, so log mu and each subject's influence on it have closed forms. */
function groupOf(isMember, weightOf = () => 1) {
  const members = people.filter(({ attributes }) => isMember(attributes));
  const size = TIMES * sum(members.map(weightOf));
  const share = sum(members.map((own) => weightOf(own) * own.lefts)) / size;
  const odds = Math.log(share / (1 - share));
  const influence = people.map((own) =>
    members.includes(own) ? (-weightOf(own) * (own.lefts - TIMES * share)) / (size * share * (1 - share) * odds) : 0,
  );
  return {
    logMu: -Math.log(4 * odds),
    influence,
    logLikelihood: size * (share * Math.log(share) + (1 - share) * Math.log(1 - share)),
  };
}

/** Of a weighted sum of groups' log mu. */
function clusteredError(parts, clusterOf = ({ sid }) => sid) {
  const totals = new Map();
  for (const [s, own] of people.entries()) {
    totals.set(
      clusterOf(own),
      (totals.get(clusterOf(own)) ?? 0) + sum(parts.map(([by, { influence }]) => by * influence[s])),
    );
  }
  return Math.sqrt((sum([...totals.values()].map((total) => total ** 2)) * totals.size) / (totals.size - 1));
}

describe("pooled estimates with covariates", () => {
  it.each([
    [{}, undefined, undefined, 24],
    [{ weights: "weight", cluster: "session" }, (own) => own.attributes.weight, (own) => own.attributes.session, 8],
  ])("match the closed form with %j", async (settings, weightOf, clusterOf, clusters) => {
    const result = await estimated({ terms: ["treated"], ...settings });
    const [control, treated] = [0, 1].map((value) => groupOf((own) => own.treated === value, weightOf));
    const [estimate, se] = [
      treated.logMu - control.logMu,
      clusteredError(
        [
          [1, treated],
          [-1, control],
        ],
        clusterOf,
      ),
    ];
    const p = fTail((estimate / se) ** 2, 1, clusters - 1);
    expect(coefficient(result, "mu", "constant")).toMatchObject({
      estimate: near(control.logMu),
      se: near(clusteredError([[1, control]], clusterOf)),
    });
    expect(coefficient(result, "mu", "treated")).toMatchObject({ estimate: near(estimate), se: near(se), p: near(p) });
    // Student's t at 97.5%, from tables.
    expect(coefficient(result, "mu", "treated").high).toBeCloseTo(
      estimate + { 24: 2.06866, 8: 2.36462 }[clusters] * se,
      3,
    );
    expect(result.regression.tests).toMatchObject([{ term: "treated", df: 1, p: near(p) }]);
    const [before, after] = [control, treated].map(({ logMu }) => Math.exp(logMu));
    expect(result.effects).toMatchObject([
      {
        quantity: "mu",
        estimate: near(after - before),
        se: near(
          clusteredError(
            [
              [after, treated],
              [-before, control],
            ],
            clusterOf,
          ),
        ),
      },
    ]);
    expect(result.groups.find((row) => row.group === "treated=1")).toMatchObject({
      subjects: 12,
      estimate: near(after),
    });
  });

  it("give an interaction as a difference of differences, and test a column's categories together", async () => {
    const cell = (female, treated) => groupOf((own) => own.female === female && own.treated === treated);
    const parts = [
      [1, cell(1, 1)],
      [-1, cell(1, 0)],
      [-1, cell(0, 1)],
      [1, cell(0, 0)],
    ];
    const result = await estimated({ terms: ["female*treated"] });
    expect(coefficient(result, "mu", "female:treated")).toMatchObject({
      estimate: near(sum(parts.map(([by, { logMu }]) => by * logMu))),
      se: near(clusteredError(parts)),
    });
    expect(result.pooled.aic).toBeCloseTo(8 - 2 * sum(parts.map(([, own]) => own.logLikelihood)), 6);
    const [first, second] = await Promise.all(["a", "c"].map((site) => estimated({ terms: ["site"], base: { site } })));
    expect(first.regression.tests).toMatchObject([
      { term: "site", df: 2, wald: near(second.regression.tests[0].wald, 3) },
    ]);
  });

  it("have no errors if a group is predicted perfectly, or the clusters are too few", async () => {
    const perfect = choicesFrom(
      people.flatMap((own) => rowsOf(own.attributes.treated ? { ...own, lefts: TIMES } : own)),
    );
    for (const settings of [{ choices: perfect }, { cluster: "female" }]) {
      const result = await estimated({ terms: ["treated"], ...settings });
      expect(result.pooled.note).toBeDefined();
      expect([coefficient(result, "mu", "treated").se, result.effects[0].p]).toEqual([Number.NaN, Number.NaN]);
    }
  });

  it.each([
    [{ terms: ["treated"], pooledOnly: false }, "Add `pooledOnly: true`"],
    [{ weights: "treated" }, "treated is 0 for subject 0"],
    [{ weights: "site" }, 'site holds "a"'],
    [{ terms: ["treated"], covariatesFor: ["phi"] }, '"phi" is not a parameter'],
  ])("refuse %j", (settings, message) => expect(estimated(settings)).rejects.toThrow(message));
});

it("takes the tail of a weighted sum of chi-squares", () => {
  expect(
    mixtureTail(12, [
      [2, 0],
      [0, 2],
    ]),
  ).toBeCloseTo(Math.exp(-3), 12);
  const normals = new Random(5, "mixture");
  const draws = tabulate(40_000, () => sum([8, 1, 1, 1].map((weight) => weight * normals.normal() ** 2)));
  const share = draws.filter((draw) => draw > 34).length / draws.length;
  expect(Math.abs(mixtureTail(34, linear.diagonal([8, 1, 1, 1])) - share)).toBeLessThan(0.01);
});

describe("simulated subjects of one kind", () => {
  const battery = [0.1, 0.3, 0.5, 0.7, 0.9].flatMap((p) =>
    [5, 15, 30, 50, 70].flatMap((sure) =>
      [1, -1].map((sign) => ({
        left: [
          [sign * 10 - 10, 1 - p],
          [100, p],
        ],
        right: [[sure, 1]],
      })),
    ),
  );
  const studyOf = (own, mean) => {
    const population = { groups: [{ weight: 1, mean, covariance: mean.map(() => mean.map(() => 0)) }] };
    const { choices: answers } = simulate({ battery, subjects: 60, model: own, population, seed: 4 });
    return choicesFrom([...choiceRows(answers)].map((row) => ({ ...row, attributes: { odd: row.sid % 2 } })));
  };
  const cpt = modelOf({ preset: "cpt", tremble: false });
  const study = studyOf(cpt, [-0.3, -0.5, 0.5, -2.5]);
  const candidate = async (name, own, terms) => ({
    ...(await mle({ choices: study, ...exactly(own), pooledOnly: true, terms })),
    name,
    hashes: { answers: "same", prizes: "same" },
  });

  it("are compared by the likelihood ratio where models are nested, and otherwise by Vuong's test", async () => {
    const [right, linear, probit] = await Promise.all(
      Object.entries({ right: {}, linear: { weighting: "none" }, probit: { weighting: "none", link: "probit" } }).map(
        ([name, parts]) => candidate(name, { ...cpt, ...parts }),
      ),
    );
    const rows = compareEstimates([linear, right, probit]);
    const rowOf = (name) => rows.find(({ fit }) => fit === name);
    expect(rows[0].fit).toBe("right");
    expect(rowOf("linear")).toMatchObject({
      test: "likelihood ratio",
      df: 1,
      statistic: near(right.pooled.likelihoodRatio.statistic, 3),
    });
    const gaps = right.regression.evidence.clusters.map(
      ({ value }, s) => value - probit.regression.evidence.clusters[s].value,
    );
    expect(sum(gaps)).toBeCloseTo(right.pooled.logLikelihood - probit.pooled.logLikelihood, 8);
    const z = sum(gaps) / Math.sqrt((60 * sum(gaps.map((gap) => (gap - sum(gaps) / 60) ** 2))) / 59);
    expect(rowOf("probit")).toMatchObject({
      test: "Vuong",
      statistic: near(z, 8),
      p: near(chiSquareTail(z * z, 1), 6),
    });
    const wider = await candidate("wider", { ...cpt, weighting: "prelec2" });
    expect(compareEstimates([right, wider])[1]).toMatchObject({ test: "likelihood ratio", df: 1 });
    expect(compareEstimates([right, { ...right, name: "copy" }])[1].p).toBe(1);
    expect(() => compareEstimates([right, { ...linear, hashes: { answers: "other" } }])).toThrow("different data");
  });

  it("keep their errors when a group makes no lapse", async () => {
    const sure = studyOf(modelOf({ preset: "cpt", tremble: false, link: "probit" }), [-0.3, -0.5, 0.5, -2.5]);
    const { pooled, regression } = await mle({
      choices: sure,
      model: modelOf({ preset: "cpt" }),
      pooledOnly: true,
      terms: ["odd"],
    });
    expect([pooled.status, regression.note]).toEqual(["converged", expect.stringContaining("tremble")]);
    expect(regression.coefficients.filter(({ parameter }) => parameter === "tremble")).toMatchObject([
      { term: "constant", se: Number.NaN },
    ]);
  });
});

// Simulation-based calibration: if the truth is drawn from the prior, its rank among exact posterior draws is uniform.
// `npm run calibrate` runs the same with many more studies.
import {
  Evaluator,
  findColumn,
  modelOf,
  parametersOf,
  rowsBySubject,
  subjectDraws,
  VARIABLE,
} from "@certeq/model/internal";
import { mean, normalQuantile, Random, tabulate } from "@certeq/numeric/internal";
import { expect, inject, test } from "vitest";
import { fit } from "../src/index.ts";
import { battery, drawPopulation, drawStudy } from "./simulated.ts";

const LONG = inject("long");
const [STUDIES, DRAWS] = LONG ? [500, 200] : [30, 60];
const SUBJECTS = 8;
/** In standard errors. Some 230 statistics are checked, so chance alone exceeds this once in 400 seeds or so. */
const LIMIT = 4.4;

const small = modelOf({ weighting: "prelec1" });
const SCENARIOS = {
  "the standard preset": { model: modelOf() },
  "an independent population with every other family of prior": {
    model: modelOf({ preset: "bland", weighting: "power", link: "probit" }),
    prior: {
      cor: "independent",
      mean: { r: { normal: [-0.5, 0.5] }, gamma: { normal: [0, 0.5] }, lambda: { normal: [2, 0.5] } },
      sd: { r: { "inverse-gamma": [3, 0.3] }, gamma: { "half-cauchy": 0.05 }, lambda: { "log-normal": [-1, 0.5] } },
    },
  },
  losses: { model: modelOf({ preset: "cpt" }) },
  "a tremble, with shared and fixed parameters": {
    model: modelOf({ tremble: true, fixed: { eta: 1 } }),
    shared: ["phi", "tremble"],
  },
  covariates: { model: small, covariates: { first: [0, 1, 0, 1, 0, 1, 0, 1], second: [0, 0, 0, 1, 1, 1, 1, 1] } },
  types: { model: small, types: true },
  components: { model: modelOf({ weighting: "none" }), components: 2 },
  "an earlier study": { model: modelOf({ weighting: "none" }), earlierSubjects: 40 },
};

/** The log-likelihood of all choices at each of the parameter vectors that `columnsOf` gives a subject. */
function logLikelihoods(model, choices, columnsOf) {
  const [left, right] = ["logLeft", "logRight"].map((side) => new Evaluator(model, choices.pairs, side));
  const totals = new Float64Array(columnsOf(0)[0].length);
  for (const [s, rows] of rowsBySubject(choices).entries()) {
    const logs = [right.over(columnsOf(s)), left.over(columnsOf(s))];
    for (const row of rows)
      for (const n of totals.keys()) totals[n] += logs[choices.choseLeft[row]][choices.pair[row] * totals.length + n];
  }
  return totals;
}

/** The true value of each variable that is ranked. */
function truthOf({ structure, orderedBy, model }, population, [first]) {
  const { varying } = population;
  const key = varying.indexOf(orderedBy);
  const components = population.components.toSorted((a, b) => a.mean[key] - b.mean[key]);
  return [
    ...components.flatMap(({ share, mean, sd, cor }, c) => [
      [VARIABLE.componentShare(c), share],
      ...varying.flatMap((name, i) => [
        [VARIABLE.mean(structure, name, c), mean[i]],
        [VARIABLE.sd(structure, name, c), sd[i]],
        ...varying.map((other, j) => [VARIABLE.cor(structure, name, other, c), cor[i][j]]),
      ]),
    ]),
    ...varying.flatMap((name, i) =>
      population.effects[i].map((effect, t) => [VARIABLE.effect(name, structure.regressors.terms[t]), effect]),
    ),
    ...parametersOf(model).map(({ name }, k) => [VARIABLE.subject(structure, name, "1"), first.natural[k]]),
    [VARIABLE.expectedUtilityShare, population.neutralShare],
    [VARIABLE.isExpectedUtility("1"), Number(first.isNeutral)],
  ];
}

/** For each variable, how many standard errors the ranks' normal scores are from mean 0, and from variance 1. */
async function calibrate(name, { earlierSubjects, ...settings }, spoil = (choices) => choices) {
  const pairs = battery(24, { losses: settings.model.preset === "cpt" });
  const scores = new Map();
  // Each earlier study compiles a sampler of its own, which is slow.
  for (let study = 0; study < (earlierSubjects ? STUDIES / 3 : STUDIES); study++) {
    const random = new Random(study, name);
    const run = { ...settings, seed: study, chains: 4, warmup: DRAWS, draws: DRAWS };
    const population = drawPopulation(settings, pairs, random);
    const earlier = earlierSubjects && {
      posterior: await fit(drawStudy(settings, population, pairs, earlierSubjects, random).choices, run),
    };
    const { choices, subjects } = drawStudy(settings, population, pairs, SUBJECTS, random);
    const posterior = await fit(spoil(choices), { ...run, earlier });
    const rank = (variable, truth, draws) => {
      const [below, tied] = [
        draws.filter((draw) => draw < truth).length,
        draws.filter((draw) => draw === truth).length,
      ];
      scores.set(variable, [
        ...(scores.get(variable) ?? []),
        normalQuantile((below + (tied + 1) * random.uniform()) / (draws.length + 1)),
      ]);
    };
    for (const [variable, truth] of truthOf(posterior, population, subjects)) {
      const draws = findColumn(posterior.draws, variable);
      if (draws) rank(variable, truth, draws);
    }
    const [truth] = logLikelihoods(settings.model, choices, (s) => subjects[s].acting.map((value) => [value]));
    rank(
      "log-likelihood",
      truth,
      logLikelihoods(settings.model, choices, (s) => subjectDraws(posterior, choices.subjects[s])),
    );
  }
  return [...scores].flatMap(([variable, own]) => {
    // The cube root of a chi-square is close to normal.
    const spread = 2 / (9 * own.length);
    return [
      { what: `${variable}, mean`, errors: Math.abs(mean(own)) * Math.sqrt(own.length) },
      {
        what: `${variable}, variance`,
        errors: Math.abs(Math.cbrt(mean(own.map((score) => score ** 2))) - 1 + spread) / Math.sqrt(spread),
      },
    ];
  });
}

test.each(Object.keys(SCENARIOS))("ranks are uniform with %s", { timeout: 3_600_000 }, async (name) => {
  const checks = await calibrate(name, SCENARIOS[name]);
  const [worst] = checks.toSorted((a, b) => b.errors - a.errors);
  if (LONG)
    console.log(
      `${name}: ${checks.length} checks; the worst is ${worst.what}, at ${worst.errors.toFixed(2)} standard errors`,
    );
  expect(checks.length).toBeGreaterThan(10);
  expect(checks.filter(({ errors }) => !(errors < LIMIT))).toEqual([]);
});

test("a sampler that sees almost none of the data fails, on the log-likelihood", { timeout: 3_600_000 }, async () => {
  const firstOfEach = (choices) => {
    const rows = rowsBySubject(choices).map(([row]) => row);
    const kept = (column) => column.constructor.from(tabulate(rows.length, (k) => column[rows[k]]));
    return { ...choices, subject: kept(choices.subject), pair: kept(choices.pair), choseLeft: kept(choices.choseLeft) };
  };
  const checks = await calibrate("blind", SCENARIOS["the standard preset"], firstOfEach);
  expect(checks.find(({ what }) => what === "log-likelihood, mean").errors).toBeGreaterThan(LIMIT);
});

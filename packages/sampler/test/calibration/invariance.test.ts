// Each test starts chains at exact posterior draws, one for each simulated study, and makes a move some times. If the
// move leaves the posterior invariant, no function of the draw and the data changes on average (Geweke 2004).
import { modelOf } from "@certeq/model";
import { linear, mean, Random, standardDeviation, sum, tabulate } from "@certeq/numeric/internal";
import { describe, expect, inject, test } from "vitest";
import * as sampler from "../../src/chains/chains.ts";
import { LANES } from "../../src/chains/memory.ts";
import { coordinatesOf, decode } from "../../src/target/coordinates.ts";
import { startChains } from "../../src/warm-up/start.ts";
import { mixedBattery } from "../simulated.ts";
import { exactDraws } from "./exact-draws.ts";
import { withPlantedError } from "./plant.ts";
import { SCENARIOS } from "./scenarios.ts";

const LONG = inject("long");
const STUDIES = LONG ? 2500 : 400;
const REPEATS = 6;
/** In standard errors. Some 400 statistics are checked, so chance alone exceeds this once in 400 seeds or so. */
const LIMIT = 4.5;
const SLOWLY = { timeout: 3_600_000 };

/** Functions of one lane's draw. Those of subjects are averages over them. */
function statisticsOf({ floats, layout, subjectCount, blockCount, tableCount }, lane, { occasionCounts = [] }) {
  const { hierarchy, dimension, subject: slot, roles } = layout;
  const position = tabulate(dimension, (i) => floats.position[i * LANES + lane]);
  const { components, sdWithin, effects, logComponentShares, logTypeShares } = decode(
    hierarchy,
    coordinatesOf(hierarchy, position),
  );
  const blocks = tabulate(blockCount, (b) =>
    tabulate(slot.size, (i) => floats.state[(b * slot.size + i) * LANES + lane]),
  );
  const subjects = blocks.slice(0, subjectCount);
  const owners = [...occasionCounts].flatMap((count, s) => Array(count).fill(subjects[s]));
  const average = (value) => mean(subjects.map(value));
  // The logarithm tames long tails, under which an average would be far from normal.
  const size = (x) => Math.log1p(x * x);
  const termCount = hierarchy.spreads.length;
  const effectOn = (b, i) =>
    linear.dot(effects[i], [...floats.covariates.subarray(b * termCount, (b + 1) * termCount)]);
  const departures = (i) =>
    owners.map((owner, o) => (blocks[subjectCount + o][i] - owner[i] - effectOn(subjectCount + o, i)) / sdWithin[i]);
  const residual = (s, i) => {
    const normal = components[subjects[s][slot.component]];
    return (subjects[s][i] - normal.mean[i] - effectOn(s, i)) / normal.sd[i];
  };
  return [
    ...position.flatMap((x, i) => [
      [`coordinate ${i}`, x],
      [`size of coordinate ${i}`, size(x)],
    ]),
    ...roles.varying.flatMap((k, i) => [
      [`subjects' ${roles.all[k].name}`, average((own) => Math.asinh(own[i]))],
      [`size of residuals in ${roles.all[k].name}`, average((_, s) => size(residual(s, i)))],
      [
        `size of the mean residual in ${roles.all[k].name}`,
        size(Math.sqrt(subjectCount) * average((_, s) => residual(s, i))),
      ],
    ]),
    ["size of all residuals", average((_, s) => sum(roles.varying.map((_, i) => size(residual(s, i)))))],
    ...sdWithin.flatMap((_, i) => [
      [`occasions' departures in parameter ${i}`, mean(departures(i).map(Math.asinh))],
      [`size of occasions' departures in parameter ${i}`, mean(departures(i).map(size))],
    ]),
    ["log-likelihood", mean(blocks.slice(-tableCount).map((own) => Math.asinh(own[slot.logLikelihood])))],
    ["type", average((own) => own[slot.type])],
    ["component", average((own) => own[slot.component])],
    ["share of own type", average((own) => Math.exp(logTypeShares[own[slot.type]]))],
    ["share of own component", average((own) => Math.exp(logComponentShares[own[slot.component]]))],
  ];
}

/** Subjects who are drawn afresh suit any population, so only a fixed estimate of its marginal density shows a wrong one. */
function marginalDensities(problem, tuning, state) {
  const judge = new sampler.Chains(
    problem,
    { ...tuning, marginal: { ...tuning.marginal, poolSize: 64 } },
    state,
    new Random(1, "judge"),
  );
  judge.marginal.weighedDraws(0, new Random(1));
  return (chains, lane) => {
    judge.moveTo(chains.floats);
    judge.marginal.weighed();
    return [["marginal log-density", judge.floats.logTarget[lane]]];
  };
}

/** Each statistic that the move changes: its mean change in standard errors, the largest first. */
function changesUnder(move, draws, { Chains } = sampler) {
  const studies = draws.flatMap(({ problem, tuning, state }, index) => {
    const chains = new Chains(problem, tuning, state, new Random(index, "move"));
    chains.run.refresh();
    const marginalOf = problem.patterns ? marginalDensities(problem, tuning, state) : () => [];
    const before = [...statisticsOf(chains, 0, problem), ...marginalOf(chains, 0)];
    // A half-Cauchy sd can put a subject beyond e^80, where the sampler's prior is cut off.
    if (before.some(([, value]) => value === -Infinity)) return [];
    for (let repeat = 0; repeat < REPEATS; repeat++) move(chains);
    const lanes = tabulate(LANES, (lane) => [...statisticsOf(chains, lane, problem), ...marginalOf(chains, lane)]);
    return [before.map(([what, start], k) => ({ what, start, change: mean(lanes.map((own) => own[k][1] - start)) }))];
  });
  expect(studies.length).toBeGreaterThan(0.98 * draws.length);
  return studies[0]
    .map(({ what }, k) => {
      const changes = studies.map((study) => study[k].change);
      const error = standardDeviation(changes) / Math.sqrt(changes.length);
      return { what, error, errors: Math.abs(mean(changes)) / error };
    })
    .filter(({ error }) => error !== 0)
    .sort((a, b) => b.errors - a.errors);
}

function expectInvariant(name, changes, leastStatistics) {
  if (LONG)
    console.log(
      `${name}: ${changes.length} checks; the worst is ${changes[0].what}, at ${changes[0].errors.toFixed(2)} standard errors`,
    );
  expect(changes.length).toBeGreaterThanOrEqual(leastStatistics);
  expect(changes.filter(({ errors }) => !(errors < LIMIT))).toEqual([]);
}

/** A wrong gradient leaves a move valid, and only makes it slow. */
function expectGradient({ floats, layout }, evaluate) {
  const position = floats.position.slice();
  evaluate(true);
  const gradient = tabulate(layout.dimension, (i) => floats.gradient[i * LANES]);
  for (const [i, slope] of gradient.entries()) {
    const [above, below] = [0.01, -0.01, 0].map((step) => {
      floats.position[i * LANES] = position[i * LANES] + step;
      evaluate(false);
      return floats.logTarget[0];
    });
    expect(Math.abs((above - below) / 0.02 - slope)).toBeLessThan(0.01 * (1 + Math.abs(slope)));
  }
}

/** A move that sums the components out is valid only together with the step that draws them again. */
const thenComponents = (move) => (chains) => {
  move(chains);
  chains.run.drawSummedOut();
};

const MOVES = {
  "the subjects' steps": thenComponents((chains) => chains.updateSubjects()),
  "the draw of what is summed out": (chains) => chains.run.drawSummedOut(),
  "the centred update": thenComponents((chains) => chains.updatePopulation("centred")),
  "the partially non-centred update": (chains) => chains.updatePopulation("partiallyNonCentred"),
  "the joint update": (chains) => chains.updatePopulation("joint"),
};

const PLANTED = [
  {
    move: "the subjects' steps",
    error: "the Hastings correction is halved",
    file: "moves/subject-steps.ts",
    right: "sub(logProposal, newLogProposal)",
    wrong: "mul(0.5, sub(logProposal, newLogProposal))",
  },
  {
    move: "the subjects' steps",
    error: "the independence proposal's density leaves out the distant modes",
    file: "moves/independence-proposal.ts",
    right: "partDensity(this.#partAt(at), theta)",
    wrong: "0",
  },
  {
    move: "the subjects' steps",
    error: "the random walk is not symmetric",
    file: "moves/subject-steps.ts",
    right: "add(z[i], mul(strides[i], x))",
    wrong: "add(mul(0.8, z[i]), mul(strides[i], x))",
  },
  {
    move: "the draw of what is summed out",
    error: "the first component is a tenth too unlikely",
    file: "chains/subject-kernels.ts",
    right: "exp(sub(own, logSumExp(logs)))",
    wrong: "ex.mul(0.9, exp(sub(own, logSumExp(logs))))",
  },
  {
    move: "the centred update",
    error: "the subjects' log-density is halved",
    file: "moves/population-targets.ts",
    right: "{ value, tangent: value }",
    wrong: "{ value: mul(0.5, value), tangent: mul(0.5, value) }",
  },
  {
    move: "the partially non-centred update",
    error: "the log of the Jacobian of z is a tenth too small",
    file: "moves/standardisation.ts",
    right: "log(this.determinant)",
    wrong: "mul(0.9, log(this.determinant))",
  },
  {
    move: "the joint update",
    error: "the kinetic energy of z is halved",
    file: "moves/population-targets.ts",
    right: "const kinetic = mul(0.5,",
    wrong: "const kinetic = mul(0.25,",
  },
];

const PLANTED_IN_OCCASIONS = [
  {
    move: "the draw of what is summed out",
    error: "lasting preferences are drawn as if from one occasion",
    file: "moves/lasting.ts",
    right: "mul(entry, count)",
    wrong: "entry",
  },
  {
    move: "the centred update",
    error: "the log-density of the occasions about their average is a fifth too small",
    file: "moves/population-targets.ts",
    right: "add(between, within)",
    wrong: "add(between, mul(0.8, within))",
  },
];

describe.each([
  ["", {}, PLANTED],
  ["occasions, ", { within: ["sitting"], terms: ["treated", "drug"] }, PLANTED_IN_OCCASIONS],
])("each move alone, with %stypes, components, a covariate and a shared parameter", (_, more, errors) => {
  const settings = {
    model: modelOf({ weighting: "prelec1" }),
    types: true,
    components: 2,
    covariates: { treated: tabulate(16, (s) => s % 2) },
    shared: ["mu"],
    ...more,
  };
  const draws = exactDraws("alone", settings, { count: STUDIES, subjects: 16, questions: 4 });

  test.each(Object.keys(MOVES))("%s leaves the posterior invariant", SLOWLY, (name) => {
    expectInvariant(name, changesUnder(MOVES[name], draws), 5);
  });

  test.each(["centred", "partiallyNonCentred"])("the gradient of the %s target matches finite differences", (name) => {
    // Where chains start, no sd is so small that a finite step would be coarse.
    const chains = startChains(draws[0].problem, draws[0].tuning, new Random(1));
    const still = new Float64Array(LANES);
    expectGradient(chains, (isStart) => chains.targetOf(name).evaluate(isStart, still, still));
  });

  test.each(errors)("$move fails if $error", SLOWLY, async (planted) => {
    const [worst] = changesUnder(MOVES[planted.move], draws, await withPlantedError("chains/chains.ts", planted));
    expect(worst.errors).toBeGreaterThan(LIMIT);
  });
});

// Occasions' own steps, and the draw of lasting preferences, would repair most of an error here. Weak surrogates would hide it.
test(
  "a subject's steps alone leave the posterior invariant, and fail without their occasions' densities",
  SLOWLY,
  async () => {
    const settings = { model: modelOf({ weighting: "prelec1" }), types: true, within: ["sitting"], terms: ["drug"] };
    const draws = exactDraws("subjects", settings, { count: STUDIES, subjects: 8, questions: 12, strength: 1 });
    const move = (chains) => {
      chains.steps.fill(0, chains.subjectCount);
      chains.updateSubjects();
    };
    expectInvariant("a subject's steps, with occasions", changesUnder(move, draws), 5);
    const planted = { file: "moves/conditionals.ts", right: "add(change, scoring.value)", wrong: "scoring.value" };
    const [worst] = changesUnder(move, draws, await withPlantedError("chains/chains.ts", planted));
    expect(worst.errors).toBeGreaterThan(LIMIT);
  },
);

describe("the marginal update, with a pair, a menu, a covariate and a shared parameter", () => {
  const settings = {
    model: modelOf({ weighting: "none", tremble: true }),
    covariates: { treated: tabulate(80, (s) => s % 2) },
    shared: ["tremble"],
    // Studies from a narrow prior are alike, so that the tuning of one suits the others.
    prior: {
      mean: { r: { normal: [0.4, 0.2] }, mu: { normal: [-2, 0.3] } },
      sd: { r: { "log-normal": [-1, 0.3] }, mu: { "log-normal": [-1, 0.3] } },
      effect: { r: { normal: [0, 0.2] } },
    },
  };
  const questions = [0, 12].map((k) => mixedBattery()[k]);
  const draws = exactDraws("marginal", settings, { count: Math.max(STUDIES, 700), subjects: 80, questions });
  const move = (chains) => chains.updateMarginally();

  test("leaves the posterior invariant, and moves often", SLOWLY, () => {
    expect(draws.every(({ problem }) => problem.patterns.strata.length === 2)).toBe(true);
    const outcomes = [];
    const changes = changesUnder((chains) => outcomes.push(...move(chains).outcomes), draws);
    expect(mean(outcomes.map(({ accepted }) => Number(accepted)))).toBeGreaterThan(0.3);
    expectInvariant("the marginal update", changes, 20);
  });

  test("leaves it invariant between sweeps, after which it must weigh the subjects again", SLOWLY, () => {
    const changes = changesUnder(
      (chains) => chains.iterate(),
      draws.map((draw) => ({ ...draw, tuning: { ...draw.tuning, sweeps: 0.5 } })),
    );
    expectInvariant("the marginal update between sweeps", changes, 20);
  });

  test.each([
    {
      error: "the guide alone judges the proposal",
      file: "moves/marginal.ts",
      right: "metropolis(logRatios,",
      wrong: "metropolis(logRatios.map((logRatio) => 0 * logRatio),",
    },
    {
      error: "tries ignore the density of their proposal",
      file: "moves/marginal.ts",
      right: " - this.#mixture.logDensity(point)",
      wrong: "",
    },
    {
      error: "the log of the weight is halved",
      file: "moves/assignment.ts",
      right: "return logWeight + Math.log(product)",
      wrong: "return 0.5 * (logWeight + Math.log(product))",
    },
  ])("fails if $error", SLOWLY, async (planted) => {
    const [worst] = changesUnder(move, draws, await withPlantedError("chains/chains.ts", planted));
    expect(worst.errors).toBeGreaterThan(LIMIT);
  });
});

test.each(Object.keys(SCENARIOS))("whole iterations leave the posterior invariant with %s", SLOWLY, (name) => {
  const draws = exactDraws(name, SCENARIOS[name], { count: STUDIES, subjects: 8, questions: 8 });
  expectInvariant(
    name,
    changesUnder((chains) => chains.iterate(), draws),
    15,
  );
});

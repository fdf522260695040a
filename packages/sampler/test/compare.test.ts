import {
  choiceRows,
  choicesFrom,
  covariateStructure,
  logProbabilitiesOfLeft,
  modelOf,
  parametersOf,
  simulate,
} from "@certeq/model/internal";
import { mean, Random, standardDeviation, sum, tabulate } from "@certeq/numeric/internal";
import { describe, expect, it } from "vitest";
import { LeaveOneOut } from "../src/comparison/leave-one-out.ts";
import { replicateAnswers } from "../src/comparison/replicated-answers.ts";
import { compare } from "../src/internal.ts";

const DRAWS = 201;
const model = modelOf();
const battery = tabulate(6, (k) => ({
  left: [[12 + 3 * k, 1]],
  right: [
    [5, 0.5],
    [40, 0.5],
  ],
}));
// Every pair is answered twice, and some answers are indifference.
const study = simulate({ battery: [...battery, ...battery], subjects: 4 });
const rows = [...choiceRows(study.choices)].map((row, at) => (at % 7 === 0 ? { ...row, choseLeft: 0.5 } : row));
const choices = choicesFrom(rows);

/** Draws scattered about the truth stand in for a posterior: the sums do not care where they come from. */
function scattered(spread: number) {
  const random = new Random(1, "scatter");
  const vectors = study.truth.map((truth) =>
    tabulate(DRAWS, () =>
      Object.fromEntries(
        Object.entries(truth).map(([name, value]) => [name, Math.fround(value * Math.exp(spread * random.normal()))]),
      ),
    ),
  );
  const named = choices.subjects.flatMap((sid, s) =>
    parametersOf(model).map(({ name }) => ({
      variable: `${name}[${sid}]`,
      column: Float32Array.from(vectors[s], (own) => own[name]),
    })),
  );
  const draws = {
    variables: named.map((own) => own.variable),
    chains: 1,
    perChain: DRAWS,
    columns: named.map((own) => own.column),
  };
  const posterior = {
    model,
    structure: { shared: [], types: false, components: 1 },
    subjects: choices.subjects,
    draws,
  };
  // Choice by choice, in double precision.
  const logs = rows.map(({ sid, left, right }) =>
    vectors[Number(sid) - 1].map((own) =>
      logProbabilitiesOfLeft(
        model,
        [
          { left, right },
          { left: right, right: left },
        ],
        own,
      ),
    ),
  );
  const predictions = rows.map(({ choseLeft }, at) =>
    new LeaveOneOut(DRAWS).predict(
      Float32Array.from(logs[at], ([left, right]) => choseLeft * left + (1 - choseLeft) * right),
    ),
  );
  return { name: `spread ${spread}`, choices, posterior, logs, predictions };
}

const [near, far] = [0.1, 0.5].map(scattered);

describe("a comparison", () => {
  it("ranks the fits, and sums over single choices although equal ones are computed once", async () => {
    const { fits } = await compare([far, near]);
    expect(fits.map(({ row }) => row.fit)).toEqual([near.name, far.name]);
    const { row } = fits[1];
    const elpd = far.predictions.map((own) => own.elpd);
    expect(row.elpd_loo).toBeCloseTo(sum(elpd), 2);
    expect(row.se_unclustered).toBeCloseTo(standardDeviation(elpd) * Math.sqrt(rows.length), 2);
    expect(row.elpd_waic).toBeCloseTo(sum(far.predictions.map((own) => own.lppd - own.variance)), 2);
    expect(row.very_high_k).toBe(far.predictions.filter((own) => own.paretoK > 1).length);
    // With equally many choices each, clustering is the plain standard error of the subjects' sums.
    const differences = elpd.map((own, at) => own - near.predictions[at].elpd);
    const bySubject = tabulate(4, (s) => sum(differences.slice(12 * s, 12 * s + 12)));
    expect(row.elpd_diff).toBeCloseTo(sum(bySubject), 2);
    expect(row.se_diff).toBeCloseTo(2 * standardDeviation(bySubject), 2);
  });

  it("predicts each answer by its own occasion, beside a fit that has none", async () => {
    // The first sitting has the draws of `near`, and the second those of `far`.
    const sittingOf = (at) => (at % 12 < 6 ? 1 : 2);
    const sat = choicesFrom(rows.map((row, at) => ({ ...row, attributes: { sitting: sittingOf(at) } })));
    const { draws, structure } = near.posterior;
    const posterior = {
      ...near.posterior,
      structure: { ...structure, ...covariateStructure(sat, { within: ["sitting"] }, []) },
      draws: {
        ...draws,
        variables: [1, 2].flatMap((n) => draws.variables.map((name) => name.replace("]", `,sitting=${n}]`))),
        columns: [...draws.columns, ...far.posterior.draws.columns],
      },
    };
    const { fits } = await compare([{ name: "sittings", choices: sat, posterior }, near]);
    const differences = rows.map(
      (_, at) => (sittingOf(at) - 1) * (far.predictions[at].elpd - near.predictions[at].elpd),
    );
    expect(fits[1].row).toMatchObject({
      fit: "sittings",
      elpd_diff: expect.closeTo(sum(differences), 2),
      se_diff_unclustered: expect.closeTo(standardDeviation(differences) * Math.sqrt(rows.length), 2),
    });
  });

  it("refuses fits of different choices, but not of the same in another order or with another endowment", async () => {
    const against = (others: typeof rows) => compare([near, { ...far, choices: choicesFrom(others) }]);
    await expect(against(rows.with(14, { ...rows[14], choseLeft: 1 }))).rejects.toThrow("first differ at subject 2");
    await expect(against(rows.slice(0, 36))).rejects.toThrow("4 subjects against 3");
    await expect(against(rows.map((row) => ({ ...row, endowment: 10 })).reverse())).resolves.toMatchObject({
      choices: 48,
    });
  });
});

it("simulates each answer with its probability in each draw", () => {
  const studies = tabulate(20, (seed) => replicateAnswers({ ...far.posterior, seed }, choices, DRAWS)).flat();
  for (const [row, logs] of far.logs.entries()) {
    const chance = mean(logs.map(([left]) => Math.exp(left)));
    const error = Math.sqrt((chance * (1 - chance)) / studies.length);
    expect(Math.abs(mean(studies.map((answers) => answers[row])) - chance)).toBeLessThan(4 * error + 1e-3);
  }
});

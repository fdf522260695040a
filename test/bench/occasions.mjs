// Fits with occasions, on simulated studies of expected utility in which a treatment does nothing.
//   npm run build && node test/bench/occasions.mjs [STUDIES]
// It gives how often a 90% interval for the treatment's effect misses 0, and how the cost follows the number of occasions.
import { join } from "node:path";
import { fit, save, simulate } from "../../dist/library.mjs";
import { certeq, measure, scratch } from "./measure.mjs";

const [studies = 300] = process.argv.slice(2).map(Number);
const pairs = [0.1, 0.3, 0.5, 0.7, 0.9].flatMap((p) =>
  [0.4, 0.6, 0.8, 1.05].map((share) => ({
    left: [[Math.round(5 + 55 * p * share), 1]],
    right: [
      [5, 1 - p],
      [60, p],
    ],
  })),
);

const study = (subjects, occasions, seed) =>
  simulate(pairs, {
    weighting: "none",
    subjects,
    seed,
    prior: { mean: { r: 0.4, mu: -2.5 }, sd: { r: 0.25, mu: 0.4 }, sd_within: { r: 0.2, mu: 0.3 }, occasions },
  });

const misses = { "effect[r,treated]": 0, "effect[mu,treated]": 0 };
for (let seed = 1; seed <= studies; seed++) {
  const settings = { weighting: "none", covariates: ["treated"], seed, chains: 4, warmup: 100, draws: 200 };
  const { summary } = await fit(await study(24, { treated: [0, 1] }, seed), settings);
  for (const variable of Object.keys(misses)) {
    const { q5, q95 } = summary.find((row) => row.variable === variable);
    if (q5 > 0 || q95 < 0) misses[variable]++;
  }
}
console.table(
  Object.entries(misses).map(([variable, count]) => ({
    variable,
    studies,
    "misses 0": Number((count / studies).toFixed(3)),
    "standard error at 0.1": Number(Math.sqrt(0.09 / studies).toPrecision(2)),
  })),
);

const rows = [];
for (const [subjects, rounds] of [
  [50, 1],
  [500, 1],
  [50, 10],
]) {
  const [data, out] = ["study", "fit"].map((name) => join(scratch, `${name}-${subjects}-${rounds}`));
  const round = Array.from({ length: rounds }, (_, k) => k + 1);
  await save(await study(subjects, { treated: [0, 1], ...(rounds > 1 && { round }) }, 1), { out: data });
  const options = ["--weighting", "none", "--covariates", "treated", ...(rounds > 1 ? ["--within", "round"] : [])];
  const { cpu, memory } = measure([
    ...certeq,
    "fit",
    join(data, "choices.csv"),
    ...options,
    "--threads",
    1,
    "--out",
    out,
  ]);
  rows.push({ subjects, occasions: 2 * subjects * rounds, cpu, MiB: memory });
}
console.table(rows);

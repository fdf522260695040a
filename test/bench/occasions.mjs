// Fits with occasions, on simulated studies of expected utility in which a treatment does nothing.
//   npm run build && node test/bench/occasions.mjs [STUDIES]
// It gives how often a 90% interval for the treatment's effect misses 0, and how the cost follows the number of occasions.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { logProbabilitiesOfLeft } from "@certeq/model";
import { Random, tabulate } from "@certeq/numeric";
import { choicesFrom, fit, modelOf, toCsv } from "../../dist/library.mjs";
import { certeq, measure, scratch } from "./measure.mjs";

const [studies = 400] = process.argv.slice(2).map(Number);
const model = modelOf({ weighting: "none" });
const pairs = [0.1, 0.3, 0.5, 0.7, 0.9].flatMap((p) =>
  [0.4, 0.6, 0.8, 1.05].map((share) => ({
    left: [[Math.round(5 + 55 * p * share), 1]],
    right: [
      [5, 1 - p],
      [60, p],
    ],
  })),
);

/** r has an sd of 0.25 between subjects and 0.2 within, and log(mu) has 0.4 and 0.3. */
function study(subjects, sittings, random) {
  return tabulate(subjects, (s) => {
    const [r, noise] = [0.4 + 0.25 * random.normal(), -2.5 + 0.4 * random.normal()];
    return tabulate(sittings, (sitting) => {
      const own = { r: r + 0.2 * random.normal(), mu: Math.exp(noise + 0.3 * random.normal()) };
      return logProbabilitiesOfLeft(model, pairs, own).map((log, k) => ({
        sid: String(s + 1),
        ...pairs[k],
        choseLeft: Number(random.uniform() < Math.exp(log)),
        attributes: { sitting, treated: sitting % 2 },
      }));
    });
  }).flat(2);
}

const misses = { "effect[r,treated]": 0, "effect[mu,treated]": 0 };
for (let seed = 1; seed <= studies; seed++) {
  const choices = choicesFrom(study(24, 2, new Random(seed, "no effect")));
  const settings = { weighting: "none", covariates: ["treated"], seed, chains: 4, warmup: 100, draws: 200 };
  for (const { variable, q5, q95 } of (await fit(choices, settings)).summary) {
    if (variable in misses && (q5 > 0 || q95 < 0)) misses[variable]++;
  }
}
console.table(
  Object.entries(misses).map(([variable, count]) => ({
    variable,
    studies,
    "misses 0": count / studies,
    "standard error at 0.1": Number(Math.sqrt(0.09 / studies).toPrecision(2)),
  })),
);

const sizes = [
  [100, 2],
  [1000, 2],
  [100, 20],
];
console.table(
  sizes.map(([subjects, sittings]) => {
    const file = join(scratch, "choices.csv");
    const rows = study(subjects, sittings, new Random(1, "size")).map(
      ({ sid, left, right, choseLeft, attributes }) => ({
        sid,
        ...{ prob1L: 1, prize1L: left[0][0], prob1R: right[0][1], prize1R: 5, prob2R: right[1][1], prize2R: 60 },
        choiceL: choseLeft,
        ...attributes,
      }),
    );
    writeFileSync(file, toCsv(rows));
    const options = ["--weighting", "none", "--covariates", "treated", "--within", "sitting", "--threads", 1];
    const { cpu, memory } = measure([...certeq, "fit", file, ...options, "--out", join(scratch, "fit"), "--force"]);
    return { subjects, occasions: subjects * sittings, cpu, MiB: memory };
  }),
);

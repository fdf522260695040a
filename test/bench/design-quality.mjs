// Designs a battery for each of Bland's goals, and evaluates them beside a published one.
//   npm run build && node test/bench/design-quality.mjs BATTERY.csv OFFERS.csv [REPLICATIONS]
// BATTERY.csv holds Harrison and Ng's 80 pairs on the prizes 0, 15 and 30, and OFFERS.csv their insurance offers.
import { basename, dirname, join } from "node:path";
import { certeq, measure, scratch } from "./measure.mjs";

const [published, offers, replications = 40_000] = process.argv.slice(2);
if (!offers) throw new Error("Give the published battery and the offers.");

const run = (...words) => JSON.parse(measure([...certeq, ...words, "--force", "--json"]).stdout);
const nameOf = (battery) => (battery === published ? "published" : basename(dirname(battery)));

function design(name, preset, goal, ...options) {
  const out = join(scratch, name);
  const pairs = options.includes("--pairs") ? [] : ["--pairs", 80];
  run("design", "--preset", preset, "--goal", goal, "--prizes", "0,15,30", ...pairs, ...options, "--out", out);
  return join(out, "battery.csv");
}

/** The seed is not that of the designs, so the subjects are fresh. */
function evaluate(title, preset, batteries, ...options) {
  const common = [
    "--preset",
    preset,
    "--replications",
    replications,
    "--seed",
    2,
    "--out",
    join(scratch, "evaluation"),
  ];
  const { errors, outcomes, predictions, tests } = run("evaluate", ...batteries, ...common, ...options);
  const rows = {};
  const put = ({ battery }, column, value) => {
    rows[nameOf(battery)] = { ...rows[nameOf(battery)], [column]: Number(value.toPrecision(3)) };
  };
  for (const row of errors) put(row, row.quantity, row.median_abs_error);
  for (const row of outcomes) put(row, "boundary", row.boundary);
  if (options.includes("--target")) {
    for (const row of predictions.filter(({ quantity }) => quantity === "elpd")) {
      for (const statistic of ["median", "trimmed_mean", "mean"]) put(row, `elpd ${statistic}`, row[statistic]);
    }
  }
  for (const row of tests) for (const rate of ["size", "power"]) put(row, `${row.test} ${rate}`, row[rate]);
  console.log(`\n${title}`);
  console.table(rows);
}

const forGoals = ["ce", "mse", "weighting"].map((goal) => design(goal, "bland", goal));
evaluate("Preset bland", "bland", [published, ...forGoals], "--no-tests");

const bayes = ["--estimator", "bayes"];
evaluate("Preset bland, posterior mode", "bland", [published, design("ce", "bland", "ce", ...bayes)], ...bayes);

const target = ["--target", published];
const forSlides = [
  design("ce", "bland-rho", "ce"),
  design("elpd", "bland-rho", "elpd", ...target),
  design("phi", "bland-rho", "parameters", "--parameters", "phi"),
];
evaluate("Preset bland-rho: divide ce by 30 for the slides' prizes", "bland-rho", [published, ...forSlides], ...target);

const forWelfare = [80, 40, 30, 28, 25].map((pairs) =>
  design(`welfare, ${pairs} pairs`, "bland", "welfare", "--offers", offers, "--pairs", pairs),
);
evaluate("Preset bland, surplus of the offers", "bland", [published, ...forWelfare], "--offers", offers, "--no-tests");

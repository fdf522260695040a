// Usage: node test/bench/regression.mjs ANDERSEN.dta LAYOUT.yaml
// Sets `mle --pooled --covariates` beside SciPy on the data of Andersen, Harrison, Lau and Rutström (2008).
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { largest } from "./columns.mjs";
import { certeq, measure, python, scratch } from "./measure.mjs";

const [file, layout] = process.argv.slice(2);
const peer = fileURLToPath(new URL("regression_peer.py", import.meta.url));
const CASES = [
  ["female"],
  ["female,young,female:young"],
  ["female,young,female:young", "--weights", "weight"],
  ["female", "--weights", "weight", "--cluster", "county"],
];

/** The largest gap between estimates, in standard errors, and the largest relative gap between standard errors. */
function gaps(rows, theirs) {
  const pairs = Object.entries(theirs).map(([key, [estimate, se]]) => {
    const ours = rows.find((row) => `${row.parameter ?? row.quantity} ${row.term}` === key);
    return [Math.abs(ours.estimate - estimate) / se, Math.abs(ours.se / se - 1)];
  });
  return { estimatesInErrors: largest(pairs.map(([gap]) => gap)), errors: largest(pairs.map(([, gap]) => gap)) };
}

for (const [at, options] of CASES.entries()) {
  const common = ["--layout", layout, "--pooled", "--threads", 1, "--json", "--out", join(scratch, `case-${at}`)];
  const runs = [
    measure([...certeq, "mle", file, ...common, "--covariates", ...options]),
    measure([python, peer, file, ...options]),
  ];
  const [ours, theirs] = runs.map(({ stdout }) => JSON.parse(stdout));
  const waldOf = (name) => ours.tests.find(({ term }) => term === name).wald;
  console.log(options.join(" "), {
    cpu: { certeq: runs[0].cpu, scipy: runs[1].cpu },
    logLikelihoodGap: ours.pooled.log_likelihood - theirs.logLikelihood,
    coefficients: gaps(ours.coefficients, theirs.coefficients),
    effects: gaps(ours.effects, theirs.effects),
    waldRelativeGap: largest(Object.entries(theirs.tests).map(([term, wald]) => Math.abs(waldOf(term) / wald - 1))),
  });
}

// Usage: node test/bench/mle.mjs CHOICES.csv [--check]
// Times `mle` beside SciPy from as many starts. With --check, SciPy polishes its maxima, and the results are compared.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { largest, plainRows } from "./columns.mjs";
import { certeq, measure, python, scratch } from "./measure.mjs";

const [choices, check] = process.argv.slice(2);
const out = join(scratch, "mle");
const ours = measure([...certeq, "mle", choices, "--bootstrap", 0, "--threads", 1, "--out", out]);
const peer = measure([
  python,
  fileURLToPath(new URL("mle_peer.py", import.meta.url)),
  choices,
  ...(check ? ["--polish"] : []),
]);

const names = ["r", "eta", "phi", "mu"];
const theirs = JSON.parse(peer.stdout);
const [pooled] = plainRows(out, "pooled.csv");
const subjects = plainRows(out, "estimates.csv");
const shortfalls = subjects.map((row) => theirs.subjects[row.sid].log_likelihood - row.log_likelihood);
const atSamePeak = subjects.filter(({ status }, at) => status === "converged" && Math.abs(shortfalls[at]) < 1e-4);
const inErrors = (row, estimates) =>
  largest(names.map((name, k) => Math.abs(row[name] - estimates[k]) / row[`${name}_se`]));
console.log({
  cpu: check ? undefined : { certeq: ours.cpu, scipy: peer.cpu, ratio: peer.cpu / ours.cpu },
  pooledGapInErrors: inErrors(pooled, theirs.pooled.estimates),
  clusteredErrorRelativeGap: largest(
    names.map((name, k) => Math.abs(pooled[`${name}_se`] / theirs.pooled.errors[k] - 1)),
  ),
  subjectGapInErrors: largest(atSamePeak.map((row) => inErrors(row, theirs.subjects[row.sid].estimates))),
  subjects: subjects.length,
  belowScipy: shortfalls.filter((gap) => gap > 1e-6).length,
  aboveScipy: shortfalls.filter((gap) => gap < -1e-6).length,
  largestShortfall: largest(shortfalls),
});

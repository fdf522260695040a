// Usage: node test/bench/welfare.mjs CHOICES.csv DECISIONS.csv [FIT OPTIONS...]
// Times `fit`, `mle` and `welfare` on one study, and welfare in NumPy from the same draws. Then it repeats the
// decisions 10 and 100 times over, to show how time and memory grow.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { largest, plainRows } from "./columns.mjs";
import { certeq, measure, python, scratch } from "./measure.mjs";

const [choices, decisions, ...fitOptions] = process.argv.slice(2);
const [fit, out, peerOut] = ["fit", "welfare", "peer"].map((name) => join(scratch, name));
const run = (...args) => measure([...certeq, ...args, "--threads", 1, "--force"]);
const peerScript = fileURLToPath(new URL("welfare_peer.py", import.meta.url));

function repeated(times) {
  const [header, ...lines] = readFileSync(decisions, "utf8").trim().split(/\r?\n/);
  const column = header.split(",").indexOf("period");
  const rows = lines.map((line) => line.split(","));
  const last = largest(rows.map((row) => Number(row[column])));
  const copies = Array.from({ length: times }, (_, n) =>
    rows.map((row) => row.with(column, Number(row[column]) + n * last).join()),
  );
  const file = join(scratch, "decisions.csv");
  writeFileSync(file, [header, ...copies.flat()].join("\n"));
  return file;
}

function largestGap(file) {
  const [ours, theirs] = [plainRows(out, file), plainRows(peerOut, file)];
  return largest(theirs.flatMap((row, at) => Object.keys(row).map((name) => Math.abs(row[name] - ours[at][name]))));
}

console.log({
  fitCpu: run("fit", choices, "--out", fit, ...fitOptions).cpu,
  mleCpu: run("mle", choices, "--out", join(scratch, "mle")).cpu,
});
const results = [1, 10, 100].map((times) => {
  const file = repeated(times);
  const ours = run("welfare", file, "--fit", fit, "--out", out);
  const peer = measure([python, peerScript, file, fit, peerOut]);
  const files = ["decisions.csv", "subjects.csv", ...(times === 1 ? ["withdrawal.csv"] : [])];
  return {
    decisions: plainRows(out, "decisions.csv").length,
    cpu: ours.cpu,
    numpyCpu: peer.cpu,
    MiB: ours.memory,
    numpyMiB: peer.memory,
    largestGap: largest(files.map(largestGap)),
  };
});
console.table(results);

// Usage: node test/bench/test-size.mjs BATTERY.csv [SUBJECTS]
// The size of mle's test of expected utility: the share of simulated expected-utility subjects that it rejects at 5%.
// The battery needs 80 pairs. Every other one of them makes the battery of 40, and five rounds of them that of 400.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { plainRows } from "./columns.mjs";
import { certeq, measure, scratch } from "./measure.mjs";

const [battery, subjects = 2000] = process.argv.slice(2);
const [header, ...pairs] = readFileSync(battery, "utf8").trimEnd().split("\n");
if (pairs.length !== 80) throw new Error(`${battery} has ${pairs.length} pairs, not 80.`);
/** The 95% points of chi-square, by degrees of freedom. */
const CRITICAL = { 1: 3.8415, 2: 5.9915 };

const batteries = { 40: pairs.filter((_, row) => row % 2 === 0), 80: pairs, 400: Array(5).fill(pairs).flat() };
const cases = [
  ["standard", 40],
  ["standard", 80],
  ["bland-rho", 40],
  ["bland-rho", 80],
  ["standard", 400],
];

const rows = cases.map(([preset, length]) => {
  const [file, study, out] = ["battery.csv", "study", "mle"].map((name) =>
    join(scratch, `${preset}-${length}-${name}`),
  );
  writeFileSync(file, [header, ...batteries[length]].join("\n"));
  measure([
    ...certeq,
    "simulate",
    file,
    "--preset",
    preset,
    "--weighting",
    "none",
    "--subjects",
    subjects,
    "--out",
    study,
  ]);
  const { cpu } = measure([
    ...certeq,
    "mle",
    join(study, "choices.csv"),
    "--preset",
    preset,
    "--threads",
    1,
    "--out",
    out,
  ]);
  const estimates = plainRows(out, "estimates.csv");
  const meanOf = (column, value = (cell) => cell) => {
    const some = estimates.filter((row) => row[column] !== "");
    const total = some.reduce((sum, row) => sum + Number(value(Number(row[column]), row)), 0);
    return some.length > 0 ? Number((total / some.length).toFixed(4)) : undefined;
  };
  const tested = estimates.filter((row) => row.lr_p !== "").length;
  return {
    preset,
    choices: length,
    tested,
    size: meanOf("lr_p", (p) => p <= 0.05),
    "Monte Carlo error": Number(Math.sqrt((0.05 * 0.95) / tested).toFixed(4)),
    "size by chi-square": meanOf("lr", (lr, row) => lr > CRITICAL[row.test_df]),
    "size of Wald": meanOf("wald_p", (p) => p <= 0.05),
    "mean samples": meanOf("bootstrap_samples"),
    "CPU s": cpu,
  };
});
console.table(rows);

// Usage: node test/bench/test-size.mjs BATTERY.csv [SUBJECTS]
// The size of mle's test of expected utility: the share of simulated expected-utility subjects that it rejects at 5%.
// The battery needs 80 pairs. Every other one of them makes the battery of 40.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { plainRows } from "./columns.mjs";
import { certeq, measure, scratch } from "./measure.mjs";

const [battery, subjects = 2000] = process.argv.slice(2);
const [header, ...pairs] = readFileSync(battery, "utf8").trimEnd().split("\n");
if (pairs.length !== 80) throw new Error(`${battery} has ${pairs.length} pairs, not 80.`);
/** The 95% points of chi-square, by degrees of freedom. */
const CRITICAL = { 1: 3.8415, 2: 5.9915 };

const rows = [];
for (const preset of ["standard", "bland-rho"]) {
  for (const every of [2, 1]) {
    const [file, study, out] = ["battery.csv", "study", "mle"].map((name) =>
      join(scratch, `${preset}-${every}-${name}`),
    );
    writeFileSync(file, [header, ...pairs.filter((_, row) => row % every === 0)].join("\n"));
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
    const tested = plainRows(out, "estimates.csv").filter((row) => row.lr_p_method === "bootstrap");
    const meanOf = (value) =>
      Number((tested.reduce((sum, row) => sum + Number(value(row)), 0) / tested.length).toFixed(4));
    rows.push({
      preset,
      pairs: pairs.length / every,
      tested: tested.length,
      size: meanOf((row) => row.lr_p <= 0.05),
      "Monte Carlo error": Number(Math.sqrt((0.05 * 0.95) / tested.length).toFixed(4)),
      "size by chi-square": meanOf((row) => row.lr > CRITICAL[row.test_df]),
      "mean samples": meanOf((row) => row.bootstrap_samples),
      "CPU s": cpu,
    });
  }
}
console.table(rows);

// Whether two posterior summaries agree. As a command, it checks default fits against a reference, for several seeds:
//   npm run build && node test/bench/agreement.mjs REFERENCE.csv CHOICES.csv [FIT OPTIONS]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { certeq, measure, scratch } from "./measure.mjs";

/** Rows by variable. Only a variable's name may hold commas. */
export function readSummary(file) {
  const [[, ...columns], ...lines] = readFileSync(file, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return new Map(
    lines.map((cells) => {
      const numbers = cells.splice(-columns.length);
      return [
        cells.join().replaceAll('"', ""),
        Object.fromEntries(columns.map((name, k) => [name, Number(numbers[k])])),
      ];
    }),
  );
}

/**
 * The largest gap, as a share of what is allowed: for a mean, 5 joint standard errors and 2% of the sd; for a
 * population variable's 5% and 95% quantiles, sd x (0.05 + 10 sqrt(1/ESS + 1/ESS')).
 */
export function worstGap(summary, reference) {
  const gaps = [...reference].map(([variable, theirs]) => {
    const ours = summary.get(variable);
    const ofMean =
      Math.abs(ours.mean - theirs.mean) / (5 * Math.hypot(ours.mcse_mean, theirs.mcse_mean) + 0.02 * theirs.sd);
    const allowed = theirs.sd * (0.05 + 10 * Math.sqrt(1 / ours.ess_bulk + 1 / theirs.ess_bulk));
    const ofQuantiles = /^(mean|sd|sd_within|cor|effect)\[/.test(variable)
      ? ["q5", "q95"].map((q) => Math.abs(ours[q] - theirs[q]) / allowed)
      : [];
    return { variable, gap: Number(Math.max(ofMean, ...ofQuantiles).toFixed(2)) };
  });
  return gaps.reduce((worst, other) => (other.gap <= worst.gap ? worst : other));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [reference, ...words] = process.argv.slice(2);
  const out = join(scratch, "fit");
  const rows = [1, 2, 3, 4, 5].map((seed) => {
    const { cpu, wall } = measure([...certeq, "fit", ...words, "--seed", seed, "--out", out, "--force"]);
    return { seed, cpu, wall, ...worstGap(readSummary(join(out, "summary.csv")), readSummary(reference)) };
  });
  console.table(rows);
  process.exitCode = rows.every(({ gap }) => gap < 1) ? 0 : 1;
}

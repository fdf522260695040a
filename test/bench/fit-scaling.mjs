// How the cost of the default `certeq fit` follows the size and shape of a study, on simulated data.
//   npm run build && node test/bench/fit-scaling.mjs BATTERY.csv
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readSummary } from "./agreement.mjs";
import { certeq, measure, scratch } from "./measure.mjs";

/** Two-prize lotteries, with prizes and probabilities that hardly ever repeat. */
function variedBattery(size) {
  const rows = Array.from({ length: size }, (_, k) => {
    const [a, b, c, d] = [2, 3, 5, 7].map((prime) => ((k + 1) * Math.sqrt(prime)) % 1);
    const [p, low, high] = [Math.round(5 + 90 * a) / 100, 1 + 30 * b, 40 + 200 * c];
    const middle = low + (high - low) * p * (0.5 + 0.5 * d);
    return [1 - p, p, low, high, 0.5, 0.5, middle - 0.1 * (middle - low), middle + 0.1 * (high - middle)].map((x) =>
      x.toFixed(2),
    );
  });
  const file = join(scratch, `varied-${size}.csv`);
  writeFileSync(file, ["prob1L,prob2L,prize1L,prize2L,prob1R,prob2R,prize1R,prize2R", ...rows].join("\n"));
  return file;
}

const [battery] = process.argv.slice(2);
if (!battery) throw new Error("Give a battery to simulate.");
const studies = [
  ["the given battery", battery, 11],
  ["the given battery", battery, 111],
  ["the given battery", battery, 1110],
  ["80 pairs, 320 prizes", variedBattery(80), 111],
  ["10 pairs", variedBattery(10), 111],
];
const [data, out] = ["data", "fit"].map((name) => join(scratch, name));
console.table(
  studies.map(([pairs, file, subjects]) => {
    measure([...certeq, "simulate", file, "--subjects", subjects, "--out", data, "--force"]);
    const { cpu, wall, memory } = measure([...certeq, "fit", join(data, "choices.csv"), "--out", out, "--force"]);
    const least = Math.min(...[...readSummary(join(out, "summary.csv")).values()].map((row) => row.ess_bulk));
    return {
      pairs,
      subjects,
      cpu,
      wall,
      MiB: memory,
      "CPU ms an effective draw": Number(((1000 * cpu) / least).toPrecision(3)),
    };
  }),
);

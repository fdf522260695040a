// Times `certeq check` beside pandas, on made-up tables or on the given files in our own columns.
//   npm run build && PYTHON=python3 node test/bench/reading.mjs [FILE...]
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { certeq, measure, python, scratch } from "./measure.mjs";

const peer = fileURLToPath(new URL("reading_peer.py", import.meta.url));
const HEADER = "sid,prob1L,prob2L,prob3L,prize1L,prize2L,prize3L,prob1R,prob2R,prob3R,prize1R,prize2R,prize3R,choiceL";

function madeUp() {
  const lottery = (k) =>
    `${(k % 47) / 100},${(k % 43) / 100},${(100 - (k % 47) - (k % 43)) / 100},${k % 9},${20.5 + (k % 7)},50`;
  const pairs = Array.from({ length: 80 }, (_, k) => `${lottery(k * 13 + 1)},${lottery(k * 29 + 5)}`);
  const [csv, dta] = [join(scratch, "csv"), join(scratch, "dta")];
  mkdirSync(csv);
  const sizes = [10_000, 100_000, 1_000_000];
  for (const size of sizes) {
    const rows = Array.from(
      { length: size },
      (_, row) => `${Math.floor(row / 80)},${pairs[row % 80]},${(row % 3) % 2}\n`,
    );
    writeFileSync(join(csv, `${size}.csv`), `${HEADER}\n${rows.join("")}`);
  }
  measure([...certeq, "export", csv, "--format", "dta", "--out", dta]);
  return [...sizes.map((size) => join(csv, `${size}.csv`)), ...sizes.map((size) => join(dta, `${size}.dta`))];
}

const given = process.argv.slice(2);
console.table(
  (given.length > 0 ? given : madeUp()).map((file) => {
    const ours = measure([...certeq, "check", file, "--json"]);
    const theirs = measure([python, peer, file]);
    return {
      file: basename(file),
      choices: JSON.parse(ours.stdout).choices,
      "CPU s": ours.cpu,
      MiB: ours.memory,
      "pandas CPU s": theirs.cpu,
      "pandas MiB": theirs.memory,
      "times as fast": Number((theirs.cpu / ours.cpu).toFixed(1)),
    };
  }),
);

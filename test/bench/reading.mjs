// Times `certeq check` beside pandas, on made-up tables or on the given files in our own columns.
//   npm run build && PYTHON=python3 node test/bench/reading.mjs [FILE...]
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { certeq, measure, python, scratch } from "./measure.mjs";

const peer = fileURLToPath(new URL("reading_peer.py", import.meta.url));
const HEADER = "sid,prob1L,prob2L,prob3L,prize1L,prize2L,prize3L,prob1R,prob2R,prob3R,prize1R,prize2R,prize3R,choiceL";

/** Lottery `k` is different for every k below a million. */
function lottery(k) {
  const [low, middle] = [k % 47, k % 43];
  return `${low / 100},${middle / 100},${(100 - low - middle) / 100},${k % 19},${20.5 + (k % 29)},50`;
}

function writeTable(file, rows, pairs) {
  const line = (_, row) =>
    `${Math.floor(row / 80)},${lottery(row % pairs)},${lottery((row % pairs) + 500)},${(row % 3) % 2}\n`;
  writeFileSync(file, `${HEADER}\n${Array.from({ length: rows }, line).join("")}`);
  return file;
}

/** One file a subject, each with 250 rows. */
function writeFolder(folder, files) {
  mkdirSync(folder);
  for (let sid = 0; sid < files; sid++) {
    const line = (_, row) => `${sid},${lottery(row)},${lottery(row + 500)},${((row + sid) % 3) % 2}\n`;
    writeFileSync(join(folder, `${sid}.csv`), `${HEADER}\n${Array.from({ length: 250 }, line).join("")}`);
  }
  return folder;
}

function madeUp() {
  const [csv, dta] = [join(scratch, "csv"), join(scratch, "dta")];
  mkdirSync(csv);
  const sizes = [10_000, 100_000, 1_000_000];
  const usual = sizes.map((rows) => writeTable(join(csv, `${rows}.csv`), rows, 80));
  measure([...certeq, "export", csv, "--format", "dta", "--out", dta]);
  const worst = sizes.slice(1).map((rows) => writeTable(join(scratch, `${rows}-all-different.csv`), rows, rows));
  return [
    ...usual,
    ...sizes.map((rows) => join(dta, `${rows}.dta`)),
    writeFolder(join(scratch, "500-files"), 500),
    ...worst,
  ];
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

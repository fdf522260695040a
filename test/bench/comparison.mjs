// Times `certeq compare` beside NumPy with ArviZ, and shows how far their answers and diagnostics differ.
//   npm run build && PYTHON=python3 node test/bench/comparison.mjs FIT_DIR...
// The fits must be of the standard preset, with or without --weighting none.

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { largest } from "./columns.mjs";
import { certeq, measure, python, scratch } from "./measure.mjs";

const peer = fileURLToPath(new URL("comparison_peer.py", import.meta.url));

/** The largest relative gap between summary.csv and ArviZ. Names may hold commas, so columns count from the end. */
function diagnosticsGap(fit) {
  const [header, ...rows] = readFileSync(join(fit, "summary.csv"), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const gaps = Object.entries(JSON.parse(measure([python, peer, fit, "summary"]).stdout)).flatMap(([name, values]) =>
    values.map((value, row) => Math.abs(rows[row].at(header.indexOf(name) - header.length) / value - 1)),
  );
  return largest(gaps);
}

for (const fit of process.argv.slice(2)) {
  const ours = measure([...certeq, "compare", fit, "--out", join(scratch, "compared"), "--force", "--json"]);
  const theirs = measure([python, peer, fit, "loo"]);
  const [expected, [row]] = [JSON.parse(theirs.stdout), JSON.parse(ours.stdout).fits];
  const found = Object.fromEntries(Object.keys(expected).map((name) => [name, row[name]]));
  console.log(`${basename(fit)}: diagnostics differ from ArviZ's by at most ${diagnosticsGap(fit).toExponential(1)}`);
  console.table({
    certeq: { ...found, "CPU s": ours.cpu, MiB: ours.memory },
    ArviZ: { ...expected, "CPU s": theirs.cpu, MiB: theirs.memory },
  });
}

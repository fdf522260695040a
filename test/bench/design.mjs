// Times `certeq design` and `certeq evaluate` beside design_peer.py, by the CPU time of the whole command.
//   npm run build && PYTHON=python3 node test/bench/design.mjs BATTERY.csv
// BATTERY.csv holds pairs on the prizes 0, 15 and 30, with each prize in its own column.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { certeq, measure, python, scratch } from "./measure.mjs";

const [battery] = process.argv.slice(2);
if (!battery) throw new Error("Give a battery to evaluate.");

// Idle BLAS threads would count against the peer.
process.env.OPENBLAS_NUM_THREADS = "1";
const peer = (...words) => measure([python, fileURLToPath(new URL("design_peer.py", import.meta.url)), ...words]);
const ours = (out, ...words) =>
  measure([...certeq, ...words, "--preset", "bland", "--out", join(scratch, out), "--force", "--json"]);
const rounded = (value) => Number(value.toPrecision(3));
const line = (job, { cpu, wall, memory }, count, baseline) => ({
  job,
  cpu,
  wall,
  MiB: memory,
  "CPU ms each": rounded((1000 * cpu) / count),
  ratio: rounded(baseline / (cpu / count)),
});

/** Made-up pairs of a sure amount and a gamble, all different. */
function candidates(count) {
  const row = (_, k) => `1,${1 + (k % 29)},${(1 + (k % 997)) / 1000},0,${(999 - (k % 997)) / 1000},30\n`;
  const file = join(scratch, "candidates.csv");
  writeFileSync(file, `prob1L,prize1L,prob1R,prize1R,prob2R,prize2R\n${Array.from({ length: count }, row).join("")}`);
  return file;
}

const [STARTS, PEER_REPLICATIONS] = [8, 1000];
const search = ["design", "--goal", "ce", "--prizes", "0,15,30", "--starts", STARTS];
const theirs = join(scratch, "peer.csv");
const searched = peer("design", theirs);
console.table([
  line("peer, 1 start", searched, 1, searched.cpu),
  line("8 starts, 1 thread", ours("design", ...search, "--pairs", 80, "--threads", 1), STARTS, searched.cpu),
  line("8 starts", ours("design", ...search, "--pairs", 80), STARTS, searched.cpu),
  { ...line("8 starts, 800 pairs", ours("large", ...search, "--pairs", 800), STARTS, 0), ratio: undefined },
  {
    ...line(
      "8 starts, 10,000 candidates",
      ours("list", "design", "--goal", "ce", "--pairs", 80, "--candidates", candidates(10_000)),
      STARTS,
      0,
    ),
    ratio: undefined,
  },
]);

const replicated = peer("replicate", battery);
const baseline = replicated.cpu / PEER_REPLICATIONS;
console.table([
  line(`peer, ${PEER_REPLICATIONS} replications`, replicated, PEER_REPLICATIONS, baseline),
  ...[1000, 10_000, 40_000, 400_000].map((count) =>
    line(`${count} replications`, ours("evaluation", "evaluate", battery, "--replications", count), count, baseline),
  ),
]);

const both = ["evaluate", join(scratch, "design", "battery.csv"), theirs, "--no-tests", "--seed", 2];
const [byRoot, byMean] = [
  ["root", 40_000],
  ["mean", 2],
].map(([average, count]) => JSON.parse(ours("quality", ...both, "--average", average, "--replications", count).stdout));
const forCe = (rows, key) => rows.filter((row) => row[key] === "ce");
console.table(
  ["certeq", "peer"].map((design, k) => ({
    design,
    "mean root loss": rounded(forCe(byRoot.scores, "goal")[k].value),
    "mean loss": rounded(forCe(byMean.scores, "goal")[k].value),
    "median error of ce": rounded(forCe(byRoot.errors, "quantity")[k].median_abs_error),
    "±": rounded(forCe(byRoot.errors, "quantity")[k].median_abs_error_mcse),
  })),
);

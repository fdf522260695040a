// The smallest bulk ESS per CPU second of the whole of `certeq fit --ess 4000`, beside a peer's in the same run.
//   npm run build && PYTHON=python3 node test/bench/fit.mjs CHOICES.csv [--preset P] [--covariates A,B] [--centred]
// `--centred` is the peer's better form when subjects have many choices. `--engine stan` times CmdStan instead of NumPyro.
// `--occasions`, with `--preset bland`, says that the one covariate is 0 or 1 and varies within subjects.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { readSummary, worstGap } from "./agreement.mjs";
import { certeq, measure, python, scratch } from "./measure.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    preset: { type: "string", default: "standard" },
    covariates: { type: "string" },
    occasions: { type: "boolean" },
    centred: { type: "boolean" },
    engine: { type: "string", default: "numpyro" },
    draws: { type: "string", default: "3000" },
  },
});
const { preset, covariates, occasions, centred, engine, draws } = values;
const job = [...positionals, "--preset", preset, ...(covariates ? ["--covariates", covariates] : [])];
const script = (name) => fileURLToPath(new URL(name, import.meta.url));
const general = preset === "cpt" || covariates ? [script("extensions_peer.py")] : [script("peer.py"), engine];
const peer = occasions ? [script("occasions_peer.py"), ...positionals, covariates] : [...general, ...job];
const [out, peerSummary] = [join(scratch, "fit"), join(scratch, "peer.csv")];

const { cpu, wall, memory } = measure([...certeq, "fit", ...job, "--ess", 4000, "--out", out]);
const theirs = JSON.parse(
  measure([python, ...peer, "--draws", draws, "--summary", peerSummary, ...(centred ? ["--centred"] : [])]).stdout,
);
const summary = readSummary(join(out, "summary.csv"));
const speed = Math.min(...[...summary.values()].map((row) => row.ess_bulk)) / cpu;
console.log(
  JSON.stringify({
    job: job.join(" "),
    certeq: { cpu, wall, memory, ess_per_cpu_s: Math.round(speed) },
    [engine]: theirs,
    ratio: Number((speed / theirs.ess_per_cpu_s).toPrecision(3)),
    agreement: worstGap(summary, readSummary(peerSummary)),
  }),
);

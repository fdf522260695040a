// The smallest bulk ESS per CPU second of the default `certeq fit`, beside NumPyro's and an older build's.
//   npm run build && PYTHON=python3 node test/bench/fit.mjs [CASE...] --data DIR --out DIR [OPTIONS]
// --data DIR      a folder with the cases' files, as fit-cases.mjs names them; may be repeated
// --out DIR       keeps simulated data, summaries and runs.jsonl, to which each run adds a line
// --programs A,B  of certeq, older, numpyro (the form that suits the case), centred and non-centred; or none
// --older PATH    the certeq.js of the older build
// --cap SECONDS   the most CPU time of a run. NumPyro then reports the draws that it has; a build is killed.
// --seeds A,B     one run for each
// The table has the latest run of each program, case and seed, this call's or an earlier one's, and gives medians over seeds.
import { appendFileSync, copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { readSummary, worstGap } from "./agreement.mjs";
import { median } from "./columns.mjs";
import { CASES, choicesOf, modelOptions } from "./fit-cases.mjs";
import { attempt, certeq, measure, python, scratch } from "./measure.mjs";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    data: { type: "string", multiple: true, default: [] },
    out: { type: "string", default: scratch },
    programs: { type: "string", default: "certeq,older,numpyro" },
    older: { type: "string" },
    cap: { type: "string", default: "600" },
    seeds: { type: "string", default: "1" },
  },
});
const names = positionals.length > 0 ? positionals : Object.keys(CASES);
const unknown = names.find((name) => !CASES[name]);
if (unknown) throw new Error(`There is no case ${unknown}. The cases are ${Object.keys(CASES).join(", ")}.`);
const log = join(options.out, "runs.jsonl");
const summaryOf = ({ name, program, seed }) => join(options.out, `${name}.${program}.${seed}.csv`);

function runBuild(command, file, { layout, model, within }, seed, summary) {
  const out = join(scratch, "fit");
  rmSync(out, { recursive: true, force: true });
  const { cpu, memory, status, stderr } = attempt([
    ...["prlimit", `--cpu=${options.cap}`, ...command, file, ...modelOptions(model)],
    ...(layout ? ["--layout", layout] : []),
    ...(within ? ["--covariates", within] : []),
    ...["--threads", 1, "--seed", seed, "--out", out],
  ]);
  if (![0, 3, 4].includes(status)) {
    if (cpu < 0.98 * options.cap) throw new Error(`The fit of ${file} exited ${status}:\n${stderr}`);
    return { cpu, capped: true };
  }
  copyFileSync(join(out, "summary.csv"), summary);
  const ess = Math.min(...[...readSummary(summary).values()].map((row) => row.ess_bulk));
  return { cpu, memory, status, ess: Math.round(ess), speed: ess / cpu };
}

async function runPeer(centred, file, { layout, model, within }, seed, summary) {
  const { readChoices } = await import("../../dist/library.mjs");
  const { subjects, questions, subject, question, answer, attributes } = (await readChoices(file, { layout })).choices;
  const rows = { subject: [...subject], question: [...question], answer: [...answer] };
  const job = join(scratch, "job.json");
  const occasion = within && Array.from(attributes[within].codes, (code) => attributes[within].values[code]);
  writeFileSync(job, JSON.stringify({ ...model, centred, within, occasion, subjects, questions, ...rows }));
  const peer = fileURLToPath(new URL("fit_peer.py", import.meta.url));
  return JSON.parse(measure([python, peer, job, summary, "--cap", options.cap, "--seed", seed]).stdout);
}

function run(program, file, study, seed, summary) {
  const { preset, tremble } = study.model;
  // The older build holds no part of a model, and has no tremble unless it is asked for one.
  const named = preset === "cpt" ? ["--free", "loss_aversion", ...(tremble ? [] : ["--no-tremble"])] : [];
  if (program === "certeq") return runBuild([...certeq, "fit", ...named], file, study, seed, summary);
  if (program === "older") return runBuild([process.execPath, options.older, "fit"], file, study, seed, summary);
  if (program === "centred" || program === "non-centred")
    return runPeer(program === "centred", file, study, seed, summary);
  throw new Error(`There is no program ${program}.`);
}

mkdirSync(options.out, { recursive: true });
for (const name of options.programs === "none" ? [] : names) {
  const study = CASES[name];
  const file = choicesOf(name, options.data, join(options.out, "data"));
  if (!file) console.error(`${name} is left out: no --data folder has ${study.file}.`);
  for (const asked of file ? options.programs.split(",") : []) {
    if (asked === "older" && (!options.older || study.pairsOnly === false || study.within)) continue;
    const program = asked === "numpyro" ? (study.centred ? "centred" : "non-centred") : asked;
    for (const seed of options.seeds.split(",").map(Number)) {
      const result = await run(program, file, study, seed, summaryOf({ name, program, seed }));
      const line = JSON.stringify({ name, program, seed, ...result });
      appendFileSync(log, `${line}\n`);
      console.error(line);
    }
  }
}

/** Below this, an estimate of the ESS is too rough to go into a ratio. */
const LEAST_ESS = 100;

const runs = existsSync(log) ? readFileSync(log, "utf8").trim().split("\n").map(JSON.parse) : [];
const round = (value) => Number(value.toPrecision(3));
const cost = ({ cpu, capped, status }) => `${round(cpu)}${capped ? " capped" : status ? ` exit ${status}` : ""}`;

/** A program's runs on a case as one, with the worst exit status. */
function overSeeds(name, program) {
  const own = runs.filter((other) => other.name === name && other.program === program);
  const each = [...new Map(own.map((one) => [one.seed, one])).values()];
  if (each.length === 0) return undefined;
  const medianOf = (key) => median(each.map((one) => one[key] ?? 0));
  const times = each.map(({ cpu }) => round(cpu));
  return {
    finished: each.filter(({ speed }) => speed),
    ...{ cpu: medianOf("cpu"), ess: medianOf("ess"), speed: medianOf("speed") },
    range: `${Math.min(...times)} to ${Math.max(...times)}`,
    capped: each.some(({ capped }) => capped),
    status: Math.max(...each.map(({ status }) => status ?? 0)),
  };
}

/** Whether each of our posteriors agrees with their first. */
function gap(ours, { finished: [theirs] }) {
  const [{ variable, gap }] = ours.finished
    .map((own) => worstGap(readSummary(summaryOf(own)), readSummary(summaryOf(theirs))))
    .sort((a, b) => b.gap - a.gap);
  return gap < 1 ? "yes" : `no: ${variable} ${gap}`;
}

const rows = names.map((name) => {
  const [ours, older, ...peers] = ["certeq", "older", "centred", "non-centred"].map((own) => overSeeds(name, own));
  const [peer] = peers.filter(Boolean).sort((a, b) => b.speed - a.speed);
  return {
    case: name,
    ...(ours && { "CPU s": cost(ours), range: ours.range }),
    ...(ours?.speed && { "ESS/s": round(ours.speed) }),
    ...(older && { "older CPU s": cost(older) }),
    ...(older?.speed && { "older ESS/s": round(older.speed) }),
    ...(ours?.speed && older && { "older's time over ours": round(older.cpu / ours.cpu) }),
    ...(ours?.speed && older?.speed && { "older agrees": gap(ours, older) }),
    ...(peer && { "NumPyro CPU s": cost(peer), "its ESS": peer.ess, "its ESS/s": round(peer.speed) }),
    ...(ours?.speed &&
      peer?.ess >= LEAST_ESS && { lead: round(ours.speed / peer.speed), "NumPyro agrees": gap(ours, peer) }),
  };
});
console.table(rows);
for (const [label, group] of [
  ["real studies", rows.filter((row) => CASES[row.case].real)],
  ["all cases", rows],
]) {
  for (const ratio of ["lead", "older's time over ours"]) {
    const known = group.filter((row) => row[ratio]).sort((a, b) => a[ratio] - b[ratio]);
    if (known.length === 0) continue;
    const mean = Math.exp(known.reduce((total, row) => total + Math.log(row[ratio]), 0) / known.length);
    const counted = `${known.length} of ${group.length} ${label}`;
    console.log(`${ratio}, ${counted}: geometric mean ${round(mean)}, lowest ${known[0][ratio]} (${known[0].case})`);
  }
}
console.log(
  "A capped build had not finished. A capped NumPyro's ESS/s spreads its compiling and warm-up over an ESS of 1,000,\n" +
    `as if it had gone on at the same rate. Where its ESS is under ${LEAST_ESS}, no lead is given.`,
);

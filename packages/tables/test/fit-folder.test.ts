import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { choicesFrom, modelOf, priorOf } from "@certeq/model/internal";
import { expect, test } from "vitest";
import { claimOutput, exportTables, fitFiles, hashChoices, readFit, readFittedData } from "../src/index.ts";
import { cellsOf, folder, refusal } from "./support.ts";

const pair = {
  left: [[10, 1]],
  right: [
    [0, 1 / 3],
    [30, 2 / 3],
  ],
  endowment: 5,
};
const choices = choicesFrom([
  { sid: "=1+1", ...pair, choseLeft: 0.5 },
  { sid: "007", ...pair, choseLeft: 1 },
]);
const data = { choices, covariates: { age: [-1.5, null], town: ["<script>", "@home"] } };
const model = modelOf({});
const posterior = {
  model,
  structure: { shared: [], types: false, components: 1 },
  subjects: choices.subjects,
  draws: {
    variables: ["r[007]", "r[=1+1]"],
    chains: 2,
    perChain: 1,
    columns: [Float32Array.of(0.1, 2), Float32Array.of(3, 4)],
  },
  prior: priorOf(model, choices.questions),
  seed: 7,
};

const summary = posterior.draws.variables.map((variable) => ({ variable, mean: 0.25, rhat: Number.NaN }));

async function written(given = data) {
  const path = mkdtempSync(join(folder, "fit-"));
  claimOutput(path).write(await fitFiles({ ...posterior, summary }, given, { converged: true }));
  return path;
}

const edit = (path: string, change: (text: string) => string) =>
  writeFileSync(path, change(readFileSync(path, "latin1")), "latin1");

test("a fit and its data read back as they were", async () => {
  const path = await written();
  expect(await readFit(path)).toEqual({
    ...posterior,
    ...data,
    summary,
    choicesHash: hashChoices(choices),
    details: { converged: true },
  });
  expect(await readFittedData(path)).toEqual(data);
});

test("ids that a user's file would have tidied stay as they are", async () => {
  const odd = { choices: choicesFrom(["1.0", "NA"].map((sid) => ({ sid, ...pair, choseLeft: 1 }))), covariates: {} };
  expect(await readFittedData(await written(odd))).toEqual(odd);
});

test.each([
  ["fit.json", (text) => text.slice(0, 50), /fit.json is damaged/],
  ["fit.json", (text) => text.replace('"formatVersion": 2', '"formatVersion": 3'), /format 3.*Update certeq/],
  ["fit.json", (text) => text.replace('"crra"', '"other"'), /fit.json is damaged, model.utility/],
  ["fit.json", (text) => text.replace('"logit"', '"probit"'), /fit.json has changed/],
  ["fit.json", (text) => text.replace('"converged": true', '"converged": false'), /fit.json has changed/],
  ["summary.csv", (text) => text.replace("0.25", "0.35"), /summary.csv has changed/],
  ["covariates.csv", (text) => text.replace("-1.5", "-2.5"), /covariates.csv has changed/],
  ["draws.arrow", (text) => text.replace("\xcd\xcc\xcc\x3d", "\0\0\0\0"), /draws.arrow has changed/],
  ["choices.csv", (text) => text.replace(",0.5\n", ",1\n"), /choices.csv has changed/],
  ["covariates.csv", (text) => text.replace("007", "7"), /covariates.csv has changed/],
])("a change to %s is found", async (name, change, message) => {
  const path = await written();
  edit(join(path, name), change);
  expect(await refusal(readFit(path))).toMatch(message);
  expect(await refusal(exportTables(path, "csv"))).toMatch(message);
});

test("a folder whose line ends were changed, as by git on Windows, still opens", async () => {
  const path = await written();
  const before = await readFit(path);
  for (const name of ["fit.json", "summary.csv", "choices.csv", "covariates.csv"]) {
    edit(join(path, name), (text) => text.replaceAll("\n", "\r\n"));
  }
  expect(await readFit(path)).toEqual(before);
});

test("a folder that is absent, another's or incomplete is called so", async () => {
  expect(await refusal(readFit(join(folder, "none")))).toMatch(/does not exist/);
  expect(await refusal(readFit(folder))).toMatch(/is not a fit's folder/);
  const path = await written();
  rmSync(join(path, "draws.arrow"));
  expect(await refusal(readFit(path))).toMatch(/has lost its draws.arrow/);
});

test.each(["csv", "dta"])("an export to %s holds the draws, and ids as text", async (format) => {
  const out = mkdtempSync(join(folder, "export-"));
  const tables = await exportTables(await written(), format);
  claimOutput(out).write(Object.fromEntries(tables.map(({ file, content }) => [file, content])));
  const draws = Object.values(await cellsOf(join(out, `draws.${format}`)));
  expect(draws.map((column) => column.map(Number))).toEqual([
    [1, 2],
    [1, 1],
    [0.1, 2],
    [3, 4],
  ]);
  expect(await cellsOf(join(out, `covariates.${format}`))).toMatchObject({
    sid: ["007", "=1+1"],
    town: ["<script>", "@home"],
  });
});

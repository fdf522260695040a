// A simulated trial, from its plan to the tables of a paper.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readFit, readMle } from "@certeq/library";
import { beforeAll, expect, it } from "vitest";
import { certeqJson, certeqRefusal, csvRows, example, scratchFolder } from "../support/cli.ts";

const cwd = scratchFolder();
const rows = (file: string) => csvRows(join(cwd, file));
const run = (words: string) => certeqJson(words.split(" "), { cwd });
const DATA = "study/choices.csv --weighting none --threads 1";
const TERMS = "--covariates female,arm --base arm=placebo";
const SUBJECTS = 24;

function expectDrugEffect(folder: string) {
  const { estimate, se } = rows(`${folder}/effects.csv`).find(
    ({ term, quantity }) => term === "arm=drug" && quantity === "r",
  );
  expect(Math.abs(estimate - -0.4)).toBeLessThan(4 * se);
  expect(Number(se)).toBeLessThan(0.08);
}

beforeAll(async () => {
  const plan = {
    sd: { r: 0.1, mu: 0.1 },
    groups: { female: [0, 1] },
    occasions: { arm: ["placebo", "drug"] },
    effects: { "arm=drug": { r: -0.4 } },
    sd_within: { r: 0.05 },
  };
  writeFileSync(join(cwd, "plan.yaml"), JSON.stringify(plan));
  const options = `--subjects ${SUBJECTS} --weighting none --prior plan.yaml --out study`;
  await certeqJson(["simulate", example("battery.csv"), ...options.split(" ")], { cwd });
});

it("fits a treatment within subjects, and reads back the same estimates", async () => {
  const printed = await run(`fit ${DATA} ${TERMS} --ess 200 --level 0.8 --lottery 5:0.5,25:0.5 --out bayes`);
  expectDrugEffect("bayes");
  const keysOf = (file: string) =>
    rows(file)
      .map(({ sid, female, arm }) => [sid, female, arm].join())
      .sort();
  expect(keysOf("bayes/subjects.csv")).toEqual(keysOf("study/truth.csv"));
  expect(rows("bayes/subjects.csv")).toHaveLength(2 * SUBJECTS);
  for (const { ce, risk_premium } of rows("bayes/subjects.csv")) expect(+ce + +risk_premium).toBeCloseTo(15, 8);
  const { estimates, choices } = await readFit(join(cwd, "bayes"));
  expect([estimates.level, estimates.effects]).toEqual([0.8, printed.effects]);
  expect(choices.attributes.arm.values).toEqual(["placebo", "drug"]);
});

it("estimates it by maximum likelihood, and compares the result with a plainer one", async () => {
  const printed = await run(`mle ${DATA} --pooled ${TERMS} --out ml`);
  expectDrugEffect("ml");
  expect(rows("ml/coefficients.csv").map(({ term }) => term)).toEqual(
    ["r", "mu"].flatMap(() => ["constant", "female", "arm=drug"]),
  );
  expect((await readMle(join(cwd, "ml"))).regression.coefficients).toEqual(printed.coefficients);
  await run(`mle ${DATA} --pooled --out plain`);
  const { fits } = await run("compare plain ml --out ranked");
  expect(fits).toMatchObject([{ fit: "ml" }, { fit: "plain", test: "likelihood ratio", df: 4 }]);
  expect(fits[1].p).toBeLessThan(0.001);

  const refusal = (words: string) => certeqRefusal(`${words} --out refused`.split(" "), { cwd });
  expect(await refusal("compare ml bayes")).toContain("Compare each kind among itself");
  const record = join(cwd, "plain/mle.json");
  writeFileSync(record, readFileSync(record, "utf8").replace('"level":0.95', '"level":0.9'));
  expect(await refusal("compare ml plain")).toContain("has changed");
});

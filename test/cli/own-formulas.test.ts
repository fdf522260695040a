import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { certeqJson, certeqRefusal, csvRows, example, scratchFolder } from "../support/cli.ts";

const cwd = scratchFolder();
const json = (line: string, ...files: string[]) => certeqJson([...line.split(" "), ...files], { cwd });
const OWN = "--utility crra.yaml --weighting prelec.yaml";

beforeAll(async () => {
  writeFileSync(join(cwd, "crra.yaml"), "utility: x^(1-r)/(1-r)\nparameters: { r: { range: any, typical: 0.5 } }");
  writeFileSync(
    join(cwd, "prelec.yaml"),
    "weighting: exp(-(-ln(p))^phi)\nparameters: { phi: { range: positive, typical: 1, neutral: 1 } }",
  );
  await json(
    "simulate --subjects 15 --weighting prelec1 --out study",
    example("battery.csv"),
    "--offers",
    example("offers.csv"),
  );
});

it("gives the built-in maximum likelihood and test", async () => {
  const [own, builtIn] = [
    await json(`mle study/choices.csv --pooled ${OWN}`),
    await json("mle study/choices.csv --pooled --weighting prelec1 --out built-in"),
  ];
  const near = Object.entries(builtIn.pooled).map(([name, value]) => [
    name,
    typeof value === "number" ? expect.closeTo(value, 4) : value,
  ]);
  expect(own.pooled).toEqual(Object.fromEntries(near));
  expect(own.next).toContain(OWN);
});

it("refuses a file of the other kind, and names the place of a fault", async () => {
  writeFileSync(join(cwd, "bad.yaml"), "utility: 2 x");
  const refusal = (file: string) => certeqRefusal(["fit", "study/choices.csv", "--utility", file], { cwd });
  expect(await refusal("prelec.yaml")).toContain("Give it as --weighting, not as --utility");
  expect(await refusal("bad.yaml")).toMatch(/bad.yaml, utility: .* at character 3/);
});

it("gives the built-in posterior and welfare on threads, from a folder that needs the files no more", async () => {
  await json(`fit study/choices.csv ${OWN} --ess 400 --threads 2 --out own`);
  await json("fit study/choices.csv --weighting prelec1 --ess 400 --seed 2 --out usual");
  const [own, usual] = ["own", "usual"].map((folder) => csvRows(cwd, folder, "summary.csv"));
  const gaps = own.map(
    (row, at) => Math.abs(+row.mean - +usual[at].mean) / Math.hypot(+row.mcse_mean, +usual[at].mcse_mean),
  );
  expect(Math.max(...gaps)).toBeLessThan(4.5);
  expect(readFileSync(join(cwd, "own/report.html"), "utf8")).toContain("x<sup>1 − r</sup>/(1 − r)");

  const known = "welfare study/decisions.csv --parameters study/truth.csv --force";
  expect((await json(`${known} ${OWN}`)).surplus.mean).toBeCloseTo(
    (await json(`${known} --weighting prelec1`)).surplus.mean,
    8,
  );
  for (const file of ["crra.yaml", "prelec.yaml"]) rmSync(join(cwd, file));
  expect((await json("welfare study/decisions.csv --fit own --force")).subjects).toBe(15);
});

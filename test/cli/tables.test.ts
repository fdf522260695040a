import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { drawsToArrow } from "@certeq/tables";
import { describe, expect, it } from "vitest";
import { certeq, certeqJson, certeqRefusal, csvRows, example, root, scratchFolder } from "../support/cli.ts";

const cwd = scratchFolder();
const HEADER = "sid,prob1L,prob2L,prize1L,prize2L,prob1R,prize1R,choiceL";

function table(name: string, ...rows: string[]) {
  writeFileSync(join(cwd, name), rows.join("\n"));
  return name;
}

/** Left dominates in four rows of five. */
const study = (name: string, choice: number) =>
  table(
    name,
    HEADER,
    "=1+1,.25,.75,0,40,1,20,0",
    ...[1, 2, 3, 4].map((sid) => `${sid},.5,.5,20,40,1,10,${choice}`),
    "5,1,0,1,2,1,3,",
  );

describe("check", () => {
  it("counts what was read, and puts the first pair in words", async () => {
    const file = study("right.csv", 1);
    expect(await certeqJson(["check", file], { cwd })).toMatchObject({
      kind: "choices",
      subjects: 5,
      choices: 5,
      prizes: [0, 10, 20, 40],
      contexts: 2,
      leftOut: { unanswered: 1, subjects: 1 },
      dominance: { offered: 4, violated: 0 },
      swapped: false,
    });
    const { stdout } = await certeq(["check", file], { cwd });
    expect(stdout).toMatch(
      /left: +0 with chance 25%, 40 with chance 75%\n +right: 20 for sure\n +subject =1\+1 chose right/,
    );
  });

  it("says when the sides look swapped", async () => {
    expect((await certeq(["check", study("swapped.csv", 0)], { cwd })).stdout).toMatch(
      /4 of the 4 .*\n.*probably swapped/,
    );
  });

  it("tells batteries and insurance decisions from choices", async () => {
    expect(await certeqJson(["check", example("battery.csv")])).toMatchObject({ kind: "battery", pairs: 60 });
    expect(await certeqJson(["check", example("offers.csv")])).toMatchObject({ kind: "offers", offers: 12 });
    const file = table("cover.csv", "sid,period,endowment,loss,lossProb,premium,bought", "a,1,20,15,.1,2,1");
    expect(await certeqJson(["check", file], { cwd })).toMatchObject({ kind: "insurance", decisions: 1, bought: 1 });
  });

  it("reads a folder or several files as one table, and passes them on to the next command", async () => {
    mkdirSync(join(cwd, "lab"));
    const files = ["a", "b"].map((sid) => table(`lab/${sid}.csv`, HEADER, `${sid},.25,.75,0,40,1,20,0`));
    expect(await certeqJson(["check", "lab"], { cwd })).toMatchObject({ files: 2, subjects: 2 });
    const { stdout } = await certeq(["check", ...files], { cwd });
    expect(stdout).toMatch(/on row 2 of lab.a.csv:.*certeq fit lab.a.csv lab.b.csv/s);
  });

  it("reads a workbook", async () => {
    const file = join(root, "packages/tables/test/fixtures/study.xlsx");
    expect(await certeqJson(["check", file, "--sheet", "Choices"])).toMatchObject({
      subjects: 2,
      first: { sid: "007" },
    });
  });

  it("prints a layout for unknown columns, and calls an empty file empty", async () => {
    const file = table("other.csv", "subject,answer", "1,A", "1,B");
    expect(await certeqRefusal(["check", file], { cwd })).toMatch(
      /sid: subject\n +choice: answer.*holds A, B:\nleft:\nright:/s,
    );
    expect(await certeqRefusal(["check", table("empty.csv")], { cwd })).toBe("error: empty.csv is empty.\n");
  });
});

describe("export", () => {
  it("writes draws and tables that read back the same, and overwrites nothing unasked", async () => {
    mkdirSync(join(cwd, "result"));
    const choices = study("result/choices.csv", 1);
    const draws = { variables: ["mean[r]"], chains: 2, perChain: 1, columns: [Float32Array.of(0.1, -2)] };
    writeFileSync(join(cwd, "result/draws.arrow"), Buffer.concat(await drawsToArrow(draws)));
    for (const format of ["csv", "dta"])
      await certeqJson(["export", "result", "--format", format, "--out", format], { cwd });

    expect(csvRows(cwd, "csv/draws.csv")).toEqual([
      { ".chain": "1", ".iteration": "1", "mean[r]": "0.1" },
      { ".chain": "2", ".iteration": "1", "mean[r]": "-2" },
    ]);
    expect(csvRows(cwd, "csv/choices.csv")[0].sid).toBe("'=1+1");
    const [original, inStata] = await Promise.all(
      [choices, "dta/choices.dta"].map((file) => certeqJson(["check", file], { cwd })),
    );
    expect(inStata.hash).toBe(original.hash);
    expect(await certeqRefusal(["export", "result", "--out", "csv"], { cwd })).toMatch(/earlier result/);
    expect(await certeqRefusal(["export", "nowhere"], { cwd })).toMatch(/nowhere is not a folder/);
  });
});

describe.each([
  ["fit", ["--draws", "20", "--warmup", "20"]],
  ["mle", []],
])("%s", (command, options) => {
  it("stops at swapped sides unless told to go on, and counts the rows left out", async () => {
    const args = [command, study("swapped.csv", 0), ...options, "--threads", "1", "--out", command];
    expect(await certeqRefusal(args, { cwd })).toMatch(/probably swapped.*--allow-dominated/s);
    const { stdout, stderr } = await certeq([...args, "--allow-dominated"], { cwd });
    expect(stdout, stderr).toContain("Left out: 1 unanswered row.");
    expect(readFileSync(join(cwd, command, "report.html"), "utf8")).toContain("Left out: 1 unanswered row.");
  });
});

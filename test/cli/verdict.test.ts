import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { choiceRows, choicesFrom, modelOf, simulate } from "../../packages/model/src/internal.ts";
import { acceptOrReject, againstSure, priceList } from "../../packages/model/test/instruments.ts";
import { Random } from "../../packages/numeric/src/index.ts";
import { choicesCsv } from "../../packages/tables/src/index.ts";
import { certeq, certeqJson, certeqRefusal, csvRows, example, scratchFolder } from "../support/cli.ts";

const cwd = scratchFolder();
const words = (line: string) => [...line.split(" "), "--threads", "1", "--force"];
const run = (line: string) => certeq(words(line), { cwd });
const json = (line: string) => certeqJson(words(line), { cwd });
const random = new Random(1);

function write(name: string, battery, subjects: number, { model, answer } = {}) {
  const rows = [...choiceRows(simulate({ battery, subjects, model }).choices)];
  const choices = choicesFrom(answer ? rows.map((row) => ({ ...row, choseLeft: answer(row) })) : rows);
  writeFileSync(join(cwd, name), choicesCsv(choices));
}

describe("questions that cannot inform a part", () => {
  it("give loss aversion from gambles to accept or reject, in spite of lapses", async () => {
    const model = modelOf({ preset: "cpt", fixed: { r: 1, loss_aversion: 2, mu: 0.03, tremble: 0.06 } });
    write("gambles.csv", acceptOrReject, 12, { model });
    const { typical, checks } = await json("fit gambles.csv --preset cpt --ess 200");
    expect(checks.held.map(({ part }) => part)).toEqual(["weighting", "utility"]);
    expect(typical[0]).toMatchObject({ parameter: "loss_aversion", median: expect.closeTo(2, 0.4) });
  });

  it("leave all but loss aversion to estimate from losses alone", async () => {
    write("losses.csv", againstSure(-1), 8, { model: modelOf({ preset: "cpt", tremble: false }) });
    const { checks, pooled, statuses } = await json("mle losses.csv --preset cpt --bootstrap 0");
    expect(checks).toMatchObject({ held: [{ part: "loss aversion" }], undetermined: [] });
    expect(pooled).toMatchObject({ status: "converged", r_se: expect.any(Number) });
    expect(statuses.converged).toBeGreaterThanOrEqual(4);

    const { stdout } = await run("fit losses.csv --preset cpt --free loss_aversion --ess 100 --out freed");
    expect(stdout).toMatch(/^loss_aversion .* not determined$/m);
    expect(csvRows(cwd, "freed/subjects.csv")[0].not_determined).toBe("loss_aversion");
    expect(stdout).toMatch(/^offsetting_gain .* not determined$/m);
    expect(stdout).not.toMatch(/^r .* not determined$/m);
  });

  it("converge on a price list, say how to free the weighting, and are refitted alike", async () => {
    write("list.csv", priceList, 40);
    const { status, stdout } = await run("fit list.csv --out list");
    expect(status).toBe(0);
    expect(stdout).toMatch(/weighting is held at linear.*\n.*add --weighting prelec2\./);
    expect(JSON.parse(readFileSync(join(cwd, "list/fit.json"), "utf8")).checks.held).toHaveLength(1);
    expect((await json("mle list.csv --weighting prelec2 --bootstrap 0")).checks.undetermined).toContain("eta");
    const { agreement } = await json("reduce list.csv --keep 2 --repetitions 1 --ess 50");
    expect(agreement.map(({ quantity }) => quantity)).toEqual(["r", "mu"]);
  });

  it("are refused if none offers a choice", async () => {
    write(
      "same.csv",
      priceList.map(({ left }) => ({ left, right: left })),
      5,
    );
    for (const command of ["fit", "mle"]) {
      expect(await certeqRefusal(words(`${command} same.csv`), { cwd })).toContain("No question offers a choice");
    }
  });
});

it("prints a single subject's own estimates", async () => {
  write("one.csv", [...againstSure(1), ...againstSure(1)], 1);
  const { stdout } = await run("fit one.csv --ess 200 --out one");
  const { median } = csvRows(cwd, "one/summary.csv").find(({ variable }) => variable === "r[1]");
  expect(stdout).toMatch(/^Parameter +Meaning +Subject 1 /m);
  expect(Number(/^r +relative risk aversion +(\S+)/m.exec(stdout)[1])).toBeCloseTo(Number(median), 2);
});

describe("answers that do not support the estimates", () => {
  const QUICK = "--chains 4 --draws 200";
  write("coin.csv", againstSure(1), 10, { answer: () => random.integer(2) });
  write("left.csv", againstSure(1), 10, { answer: () => 1 });
  write("good.csv", againstSure(1), 10);

  it.each([
    ["coin", "a coin"],
    ["left", '"always the same side"'],
  ])("give exit status 4, first of all: %s", async (name, rival) => {
    for (const line of [`fit ${name}.csv ${QUICK} --out ${name}`, `mle ${name}.csv --bootstrap 0`]) {
      const { status, stdout } = await run(line);
      expect(status).toBe(4);
      expect(stdout.split("\n")[0]).toContain(`no better than ${rival}`);
    }
    expect(readFileSync(join(cwd, name, "report.html"), "utf8")).toMatch(
      /<main><p class="notice warning"><strong>The answers do not/,
    );
  });

  const battery = example("battery.csv");
  const sweep = { batteries: [battery], priors: ["coin"], choices: [10], estimators: ["ml"], replications: 8 };
  writeFileSync(join(cwd, "sweep.yaml"), JSON.stringify(sweep));
  it.each([
    "welfare coin.csv --fit coin",
    "mle --fit coin --bootstrap 0",
    "export coin",
    `fit good.csv --prior coin ${QUICK} --out later`,
    "export later",
    `simulate ${battery} --subjects 2 --prior coin`,
    `evaluate ${battery} --estimator bayes --assume coin --replications 8`,
    "design --goal d --prizes 0,15,30 --step 0.25 --pairs 6 --starts 1 --prior coin",
    "sweep sweep.yaml",
    `sensitivity good.csv --prior coin ${QUICK}`,
  ])("are inherited by %s", async (line) => {
    const { status, stdout, stderr } = await run(`${line} --json`);
    expect(status, stderr).toBe(4);
    expect(JSON.parse(stdout)).toMatchObject({ verdict: "unsupported" });
    expect(JSON.parse(stdout).remarks.join()).toContain("do not rely on these results");
  });

  it("are inherited by compare, and so is a failure to converge", async () => {
    await run(`fit coin.csv --weighting none ${QUICK} --out other`);
    expect((await run("compare coin other")).status).toBe(4);
    expect((await run(`fit good.csv ${QUICK} --out short`)).status).toBe(3);
    const { status, stdout } = await run(`simulate ${battery} --subjects 2 --prior short`);
    expect([status, stdout]).toEqual([3, expect.stringContaining("The fit in short did not converge")]);
  });
});

it("judges welfare by parameters of cpt that have no tremble", async () => {
  await json(`simulate ${example("mixed-battery.csv")} --subjects 3 --preset cpt --no-tremble --out old`);
  expect(Object.keys(csvRows(cwd, "old/truth.csv")[0])).not.toContain("tremble");
  expect((await json("welfare old/choices.csv --parameters old/truth.csv --preset cpt")).subjects).toBe(3);
});

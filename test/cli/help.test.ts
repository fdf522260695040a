import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { certeq, certeqRefusal, root } from "../support/cli.ts";

const overview = (await certeq(["--help"])).stdout;
const commands = Array.from(overview.matchAll(/^ {2}([a-z]+) \[options\]/gm), (match) => match[1]);
const pages = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
const manual = pages.map((name) => readFileSync(join(root, "docs", name), "utf8")).join("\n");

describe("the command line", () => {
  it("lists the commands of a whole study", () => {
    expect(commands).toEqual(expect.arrayContaining(["design", "evaluate", "simulate", "fit", "welfare"]));
  });

  it.each(commands)("shows an example of %s, all of whose options the manual names", async (command) => {
    const { status, stdout } = await certeq([command, "--help"]);
    expect(status).toBe(0);
    expect(stdout).toMatch(new RegExp(`Examples:\n.*certeq ${command}\\b`));
    expect(stdout).toContain("--json");
    const options = Array.from(stdout.matchAll(/^ {2}(--[a-z-]+)/gm), (match) => match[1]);
    expect(options.filter((option) => !new RegExp(`${option}(?![a-z-])`).test(manual))).toEqual([]);
  });

  it("suggests what was meant by a misspelt command or option", async () => {
    expect(await certeqRefusal(["fti"])).toContain("Did you mean fit?");
    expect(await certeqRefusal(["fit", "choices.csv", "--sed", "1"])).toContain("--seed");
  });
});

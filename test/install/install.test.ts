// Installs from tarballs and from git, away from the checkout. It needs the npm registry, and git sees only commits.
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { VERSION } from "@certeq/task/internal";
import { beforeAll, describe, expect, it } from "vitest";
import { root, scratchFolder } from "../support/cli.ts";
import { codeBlocks, libraries, readmeExample } from "../support/markdown.ts";

const scratch = scratchFolder();
const run = async (cwd: string, program: string, ...args: string[]) =>
  (await promisify(execFile)(program, args, { cwd }).catch((error) => expect.fail(error.message + error.stdout)))
    .stdout;

function emptyProject(name: string) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module" }));
  return folder;
}

async function checkAndRun(folder: string, example: string, usesNode = false) {
  writeFileSync(join(folder, "example.ts"), example);
  const options = ["--strict", "--module", "nodenext", "--target", "es2023", ...(usesNode ? ["--types", "node"] : [])];
  await run(folder, join(root, "node_modules/.bin/tsc"), ...options, "example.ts");
  expect(await run(folder, process.execPath, "example.js")).not.toMatch(/^$|NaN|undefined/);
}

describe("the command", () => {
  beforeAll(() => run(root, "npm", "pack", "--pack-destination", scratch));

  it.each([
    ["a tarball", join(scratch, `certeq-${VERSION}.tgz`)],
    ["git", `git+${pathToFileURL(root)}`],
  ])("installs from %s and fits on threads in another folder", async (name, source) => {
    const folder = emptyProject(name);
    await run(folder, "npm", "install", "--global", "--install-links", "--prefix", join(folder, "global"), source);
    const certeq = (line: string) => run(folder, join(folder, "global/bin/certeq"), ...line.split(" "));
    await certeq("simulate global/lib/node_modules/certeq/examples/battery.csv --subjects 20 --out study");
    expect(JSON.parse(await certeq("fit study/choices.csv --threads 2 --ess 200 --json")).converged).toBe(true);
  });

  it("is also a library, whose example type-checks and runs after one install", async () => {
    const folder = emptyProject("whole library");
    await run(folder, "npm", "install", "--no-audit", join(scratch, `certeq-${VERSION}.tgz`));
    await checkAndRun(folder, codeBlocks("docs/library.md", "ts")[0]);
  });
});

describe("each library", () => {
  function withDependencies(library: string): string[] {
    const { dependencies = {} } = JSON.parse(readFileSync(join(root, "packages", library, "package.json"), "utf8"));
    const ours = libraries.filter((other) => `@certeq/${other}` in dependencies);
    return [...new Set([library, ...ours.flatMap(withDependencies)])];
  }

  beforeAll(() => run(root, process.execPath, "scripts/pack.mjs", scratch));

  it.each(libraries)(
    "%s installs with only its dependencies, and its example type-checks and runs",
    async (library) => {
      const folder = emptyProject(library);
      const tarballs = withDependencies(library).map((name) => join(scratch, `certeq-${name}-${VERSION}.tgz`));
      const example = readmeExample(library);
      const usesNode = example.includes('"node:');
      await run(folder, "npm", "install", "--no-audit", ...tarballs, ...(usesNode ? ["@types/node@20"] : []));
      await checkAndRun(folder, example, usesNode);
    },
  );
});

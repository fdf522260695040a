import { join } from "node:path";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { root } from "../support/cli.ts";
import { readmeExample } from "../support/markdown.ts";
import { openTab } from "./chromium.ts";

it.each(["sampler", "design", "welfare", "mle"])("runs the example of %s in a browser", async (library) => {
  const { outputFiles } = await build({
    stdin: { contents: readmeExample(library), loader: "ts", resolveDir: join(root, "test") },
    bundle: true,
    format: "esm",
    platform: "browser",
    write: false,
  });
  const { page, faults } = await openTab();
  const printed = await page.evaluate(`(async () => {
    const printed = [];
    console.log = console.table = (...values) => printed.push(values);
    ${outputFiles[0].text}
    return printed;
  })()`);
  expect(faults).toEqual([]);
  expect(JSON.stringify(printed)).toMatch(/\d\.\d/);
});

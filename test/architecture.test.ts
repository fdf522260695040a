import { readdirSync, readFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { dirname, join } from "node:path";
import { VERSION } from "@certeq/task/internal";
import { describe, expect, it } from "vitest";
import { root } from "./support/cli.ts";

/** A package may import only from earlier layers. */
const LAYERS = [
  ["numeric", "task"],
  ["model"],
  ["mle"],
  ["sampler", "design", "welfare"],
  ["studies"],
  ["tables", "pool"],
  ["report"],
  ["worker"],
  ["library"],
  ["coordinator"],
];
const layerOf = (name: string) => LAYERS.findIndex((layer) => layer.includes(name));

const packages = ["packages", "apps"].flatMap((group) =>
  readdirSync(join(root, group)).map((name) => {
    const source = join(root, group, name, "src");
    const files = readdirSync(source, { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".ts"))
      .map((file) => {
        const code = readFileSync(join(source, file), "utf8").replace(/^\s*(\/\/|\/?\*).*$/gm, "");
        const imports = Array.from(code.matchAll(/(?:\bfrom |^import |\bimport\()"([^"\s]+)"/gm), (match) => match[1]);
        return { path: join(source, file), code, imports };
      });
    return { name, folder: dirname(source), files };
  }),
);

describe.each(packages)("$name", ({ name, folder, files }) => {
  const imports = files.flatMap((file) => file.imports);

  it("imports only from lower layers", () => {
    expect(layerOf(name)).toBeGreaterThanOrEqual(0);
    const ours = imports.filter((id) => id.startsWith("@certeq/")).map((id) => id.split("/")[1]);
    expect(ours.filter((other) => layerOf(other) >= layerOf(name))).toEqual([]);
  });

  it("reaches other packages only by their names", () => {
    const relative = files.flatMap(({ path, imports }) =>
      imports.filter((id) => id.startsWith(".")).map((id) => join(dirname(path), id)),
    );
    expect(relative.filter((path) => !path.startsWith(folder))).toEqual([]);
  });

  if (layerOf(name) <= layerOf("studies")) {
    it("uses no Node API, terminal, network or unseeded random number", () => {
      expect(imports.filter((id) => id.startsWith("node:") || builtinModules.includes(id))).toEqual([]);
      const forbidden = /\b(process\.\w|Buffer\.\w|console\.\w|require\(|fetch\(|WebSocket\b|Math\.random\b)/;
      expect(files.filter(({ code }) => forbidden.test(code)).map(({ path }) => path)).toEqual([]);
    });
  }
});

it("has one version throughout", () => {
  for (const folder of [root, ...packages.map((own) => own.folder)]) {
    expect(JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).version, folder).toBe(VERSION);
  }
});

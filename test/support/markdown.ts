import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./cli.ts";

export const libraries = readdirSync(join(root, "packages"));

/** The code blocks of these languages in a file of the repository. */
export function codeBlocks(file: string, ...languages: string[]) {
  const blocks = readFileSync(join(root, file), "utf8").matchAll(/^```(\w*)\n(.*?)^```/gms);
  return Array.from(blocks).flatMap(([, language, code]) => (languages.includes(language) ? [code] : []));
}

/** A library's README example, as one module. */
export const readmeExample = (library: string) => codeBlocks(`packages/${library}/README.md`, "ts").join("\n");

import { InputError, parseInput } from "@certeq/task/internal";
import type Yaml from "yaml";
import type { ZodType } from "zod";
import { quote } from "../faults.ts";
import { count, LIMITS } from "../limits.ts";
import { readBytes } from "./bytes.ts";
import { decodeText } from "./text.ts";

/** Counting is far quicker than parsing, and stops at the limit. */
function checkSize(yaml: typeof Yaml, file: string, text: string): void {
  let values = 0;
  for (const token of new yaml.Lexer().lex(text)) {
    const isValue = token === yaml.CST.SCALAR || /^["'*[{]/.test(token);
    if (isValue && ++values > LIMITS.yamlValues) {
      throw new InputError(`${file} is past the limit of ${count(LIMITS.yamlValues, "key")} and values. Shorten it.`);
    }
  }
}

/** The library's own search for a repeated key takes time with the square of their number. */
function parse(yaml: typeof Yaml, text: string): unknown {
  const lineCounter = new yaml.LineCounter();
  const document = yaml.parseDocument(text, { merge: true, uniqueKeys: false, logLevel: "error", lineCounter });
  if (document.errors.length > 0) throw document.errors[0];
  yaml.visit(document, {
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const { key } of items) {
        if (!yaml.isScalar(key) || typeof key.value === "symbol") continue;
        const name = String(key.value);
        const { line } = lineCounter.linePos(key.range?.[0] ?? 0);
        if (seen.has(name)) throw new Error(`the key ${quote(name)} comes a second time at line ${line}`);
        seen.add(name);
      }
    },
  });
  return document.toJS();
}

/** Reads a YAML (or JSON) file and checks it against `schema`. */
export async function readYaml<Value>(file: string, schema: ZodType<Value>): Promise<Value> {
  // Text pasted from a web page has no-break spaces where YAML needs plain ones.
  const text = decodeText(await readBytes(file, LIMITS.yamlBytes))
    .replace(/\r\n?/g, "\n")
    .replace(/(^|:)[ \u00a0]+/gm, (spaces) => spaces.replaceAll("\u00a0", " "));
  const { default: yaml } = await import("yaml");
  checkSize(yaml, file, text);
  let value: unknown;
  try {
    value = parse(yaml, text);
  } catch (error) {
    throw new InputError(`${file} is not valid YAML: ${(error as Error).message.split("\n")[0].replace(/:$/, "")}.`);
  }
  if (value === null) throw new InputError(`${file} is empty.`);
  return parseInput(schema, value, file);
}

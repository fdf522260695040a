import { InputError, parseInput } from "@certeq/task/internal";
import type { ZodType } from "zod";
import { LIMITS } from "../limits.ts";
import { readBytes } from "./bytes.ts";
import { decodeText } from "./text.ts";

/** Reads a YAML (or JSON) file and checks it against `schema`. */
export async function readYaml<Value>(file: string, schema: ZodType<Value>): Promise<Value> {
  const text = decodeText(await readBytes(file, LIMITS.yamlBytes));
  const { default: yaml } = await import("yaml");
  let value: unknown;
  try {
    value = yaml.parse(text, { merge: true, logLevel: "error" });
  } catch (error) {
    throw new InputError(`${file} is not valid YAML: ${(error as Error).message.split("\n")[0].replace(/:$/, "")}.`);
  }
  if (value === null) throw new InputError(`${file} is empty.`);
  return parseInput(schema, value, file);
}

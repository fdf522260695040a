import { existsSync } from "node:fs";
import type { NextCommand } from "./command.ts";
import { printValue } from "./parsers.ts";
import type { OptionUsage, Usage } from "./usage.ts";

const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function wordsOf(option: OptionUsage, value: unknown): string[] {
  if (value === undefined) return [];
  if (typeof value !== "boolean") return printValue(option, value).flatMap((text) => [option.flag, text]);
  return value ? [option.flag] : option.off ? [option.flag.replace("--", "--no-")] : [];
}

/** Undefined if the default folder is free. */
function freeFolder({ options }: Usage): string | undefined {
  const out = options.find(({ setting, hidden }) => setting === "out" && !hidden)?.schema.default;
  if (typeof out !== "string" || !existsSync(out)) return undefined;
  let copy = 2;
  while (existsSync(`${out}-${copy}`)) copy++;
  return `${out}-${copy}`;
}

/** A command line that runs as printed, whatever the paths in it hold and whatever has been run before. There is none
 * if a setting cannot be typed, as a formula of the user's own that came with a fit cannot. */
export function commandLine({ name, args = [], settings }: NextCommand, usages: readonly Usage[]): string | undefined {
  const usage = usages.find((own) => own.name === name);
  if (!usage) throw new Error(`There is no command ${name}.`);
  const values = new Map(Object.entries({ ...settings, out: freeFolder(usage) }));
  const isUntypable = ({ setting, schema }: OptionUsage): boolean =>
    schema.enum !== undefined && typeof values.get(setting) === "object";
  if (usage.options.some(isUntypable)) return undefined;
  const paths = args.map((path) => (path.startsWith("-") ? `./${path}` : path));
  const options = usage.options.flatMap((option) => wordsOf(option, values.get(option.setting)));
  return ["certeq", name, ...paths, ...options].map(quoted).join(" ");
}

// Which of the files found are to be read, and what their names say about their rows.
import { posix } from "node:path";
import { InputError } from "@certeq/task";
import { list, quote } from "../faults.ts";
import { blanksIn, patternMatcher } from "../layout/pattern.ts";
import type { InputFile } from "./list.ts";

export interface ChosenFile extends InputFile {
  /** The columns that its name gives. */
  readonly fields: Readonly<Record<string, string>>;
}

export interface Selection {
  readonly files: readonly ChosenFile[];
  /** The names of files that look like those read, and were not. */
  readonly passedOver: readonly string[];
  readonly isBids?: boolean;
}

const TABLE = /\.(csv|tsv|tab|txt|dat|json|xlsx?|ods|dta|z?sav|rds|rda|rdata)(\.gz)?$/i;
const NOTES = /^(readme|licen[sc]e|changes|changelog|codebook)\b/i;
/** BIDS keeps behaviour in these files, and copies of them in the two folders. */
const BIDS = /^sub-[a-z\d]+_.*(events|beh)\.tsv(\.gz)?$/i;
const BIDS_COPY = /(^|\/)(derivatives|sourcedata)\//;

const nameOf = ({ path }: InputFile): string => posix.basename(path);
const kindOf = ({ path }: InputFile): string => TABLE.exec(path)?.[1].toLowerCase() ?? posix.extname(path);

export const withoutExtension = (path: string): string => path.replace(/\.[a-z]\w*(\.gz)?$/i, "");

function byPattern(files: readonly InputFile[], pattern: string): ChosenFile[] {
  // In BIDS an underscore ends a value, so that sub-{sid} cannot take in a session too.
  const match = patternMatcher(pattern, pattern.includes("sub-{") ? "[^/_]+?" : "[^/]+?");
  const [blanks, depth] = [blanksIn(pattern), pattern.split("/").length];
  return files.flatMap((file) => {
    const values = match(file.path.split("/").slice(-depth).join("/"));
    if (values) return [{ ...file, fields: Object.fromEntries(blanks.map((blank, i) => [blank, values[i]])) }];
    if (file.inside) return [];
    throw new InputError(`The name of ${file.file} does not fit the layout's files, ${quote(pattern)}.`);
  });
}

/** `sub-01_ses-2_run-1_events.tsv` gives the columns sid, ses and run. */
function bidsFields(file: InputFile): ChosenFile["fields"] {
  const pairs = nameOf(file).matchAll(/([a-z]+)-([a-z\d]+)_/gi);
  return Object.fromEntries(Array.from(pairs, ([, key, value]) => [key === "sub" ? "sid" : key, value]));
}

/** PsychoPy and others save one table in several formats. */
function refuseTwins(files: readonly InputFile[]): void {
  const byStem = new Map<string, InputFile>();
  for (const file of files) {
    const stem = withoutExtension(file.path);
    const twin = byStem.get(stem);
    byStem.set(stem, file);
    if (!twin) continue;
    if (twin.path === file.path) throw new InputError(`${file.file} is given twice.`);
    if (!file.inside) continue;
    const remedy = `Choose one kind in a \`layout\` file, as in files: "*${posix.extname(twin.path)}"`;
    throw new InputError(`${twin.file} and ${file.file} may hold the same rows. ${remedy}.`);
  }
}

/** `place` is what the user gave, and `pattern` the layout's `files`. */
export function selectFiles(place: string, found: readonly InputFile[], pattern?: string): Selection {
  const tables = found.filter((file) => !file.inside || (TABLE.test(file.path) && !NOTES.test(nameOf(file))));
  const events = tables.filter((file) => BIDS.test(nameOf(file)) && !BIDS_COPY.test(file.inside ?? ""));
  const isBids =
    pattern === undefined && events.length > 0 && tables.every((file) => file.inside || BIDS.test(nameOf(file)));
  const files =
    pattern === undefined
      ? (isBids ? events : tables).map((file) => ({ ...file, fields: isBids ? bidsFields(file) : {} }))
      : byPattern(found, pattern);
  if (files.length === 0) {
    const wanted = pattern === undefined ? "table" : `file named like ${quote(pattern)}`;
    throw new InputError(`${place} holds no ${wanted}. It holds ${list(found.map(nameOf), 5) || "nothing else"}.`);
  }
  refuseTwins(files);
  const [chosen, kinds] = [new Set(files.map(({ path }) => path)), new Set(files.map(kindOf))];
  const others = found.filter((file) => !chosen.has(file.path) && kinds.has(kindOf(file)));
  return { files, passedOver: others.map((file) => file.inside ?? nameOf(file)), isBids };
}

// Results side by side, as a journal prints them.
import { csvLine } from "@certeq/tables/csv";
import * as z from "zod";
import { NOT_DETERMINED } from "../marked.ts";
import { roundingFor } from "../print/numbers.ts";
import type { Block, PrintedTable } from "../print/printed-table.ts";
import { type Entry, JOURNAL_PARTS, type JournalColumn } from "./column.ts";
import { notesOf, type Shown, starsOf } from "./notes.ts";

export const journalSettingsSchema = z.object({
  parts: z
    .array(z.enum(JOURNAL_PARTS))
    .min(1)
    .default(JOURNAL_PARTS.filter((part) => part !== "coefficients")),
  /** Default: errors for maximum likelihood, and intervals for a fit. */
  uncertainty: z.enum(["errors", "intervals"]).optional(),
  stars: z.boolean().default(true),
  caption: z.string().default("Estimates of risk preferences"),
});

export type JournalSettings = z.output<typeof journalSettingsSchema>;

/** All the lists' keys in one order. A key that the first lists lack goes before the next one that they have. */
function merged(lists: readonly (readonly string[])[]): string[] {
  const keys: string[] = [];
  for (const list of lists) {
    let place = keys.length;
    for (const key of [...new Set(list)].reverse()) {
      if (keys.includes(key)) place = keys.indexOf(key);
      else keys.splice(place, 0, key);
    }
  }
  return keys;
}

/** One estimate of each result that has it. */
type Row = readonly (Entry | undefined)[];
const firstOf = (row: Row): Entry => row.find((entry) => entry !== undefined) as Entry;

/** The blocks of rows, part by part. */
function blocksOf(columns: readonly JournalColumn[]): Row[][] {
  return JOURNAL_PARTS.flatMap((part) => {
    const inPart = columns.map(({ entries }) => entries.filter((entry) => entry.part === part));
    return merged(inPart.map((entries) => entries.map(({ title }) => title))).map((title) => {
      const inBlock = inPart.map((entries) => entries.filter((entry) => entry.title === title));
      return merged(inBlock.map((entries) => entries.map(({ label }) => label))).map((label) =>
        inBlock.map((entries) => entries.find((entry) => entry.label === label)),
      );
    });
  });
}

/** The estimates, and under them their errors or intervals. All are rounded to suit the row's smallest error. */
function printedLines(row: Row, columns: readonly Shown[]): string[][] {
  const round = roundingFor(Math.min(...row.flatMap((entry) => (entry && entry.se > 0 ? entry.se : []))));
  const estimates = row.map((entry, at) =>
    entry && !Number.isNaN(entry.estimate)
      ? round(entry.estimate) + (columns[at].hasStars ? starsOf(entry) : "") + (entry.determined ? "" : "†")
      : "",
  );
  const below = row.map((entry, at) => {
    if (!entry || !Number.isFinite(entry.se)) return "";
    return columns[at].hasErrors ? `(${round(entry.se)})` : `[${round(entry.low)}, ${round(entry.high)}]`;
  });
  return [[firstOf(row).label, ...estimates], ...(below.some(Boolean) ? [["", ...below]] : [])];
}

/** Each fact's label, and each result's cell. */
const factRows = (
  columns: readonly JournalColumn[],
): [string, (JournalColumn["facts"][number]["cell"] | undefined)[]][] =>
  merged(columns.map(({ facts }) => facts.map(({ label }) => label))).map((label) => [
    label,
    columns.map(({ facts }) => facts.find((own) => own.label === label)?.cell),
  ]);

const withParts = (columns: readonly JournalColumn[], { parts }: JournalSettings): JournalColumn[] =>
  columns.map((column) => ({ ...column, entries: column.entries.filter(({ part }) => parts.includes(part)) }));

export function journalTable(given: readonly JournalColumn[], settings: JournalSettings): PrintedTable {
  const { uncertainty, stars, caption } = settings;
  const columns = withParts(given, settings).map(
    (column): Shown => ({
      ...column,
      hasErrors: uncertainty ? uncertainty === "errors" : column.intervals === "confidence",
      hasStars: stars,
    }),
  );
  const estimates = blocksOf(columns).map(
    (rows): Block => ({ title: firstOf(rows[0]).title, rows: rows.flatMap((row) => printedLines(row, columns)) }),
  );
  const facts = factRows(columns).map(([label, cells]) => [label, ...cells.map((cell) => cell?.label ?? "")]);
  return {
    caption,
    columns: ["left", ...columns.map(() => "centre" as const)],
    headings: [
      ["", ...columns.map(({ verdict }, at) => `(${at + 1})${verdict === "sound" ? "" : "‡"}`)],
      ["", ...columns.map(({ name }) => name)],
    ],
    blocks: [...estimates, { rows: facts, isUnaligned: true }],
    notes: notesOf(columns),
  };
}

const STATISTICS = ["estimate", "se", "low", "high", "p", "p_rise"] as const;

/** The same rows with every digit. Each result has a column for each statistic, and one for its marks. */
export function journalCsv(given: readonly JournalColumn[], settings: JournalSettings): string {
  const columns = withParts(given, settings);
  const headings = columns.flatMap(({ name }) => [
    name,
    ...[...STATISTICS.slice(1), "note"].map((own) => `${name} ${own}`),
  ]);
  const estimates = blocksOf(columns)
    .flat()
    .map((row) => {
      const { title, label, quantity, term } = firstOf(row);
      const cells = row.flatMap((entry) => [
        ...STATISTICS.map((statistic) => entry?.[statistic]),
        entry?.determined === false ? NOT_DETERMINED : "",
      ]);
      return [title, label, quantity, term, ...cells];
    });
  const facts: [string, unknown[]][] = [
    ...factRows(columns).map(([label, cells]): [string, unknown[]] => [label, cells.map((cell) => cell?.value)]),
    ["Level of intervals", columns.map(({ level }) => level)],
    ["Verdict", columns.map(({ verdict }) => verdict)],
  ];
  const blanks = STATISTICS.map(() => "");
  return [
    ["block", "row", "quantity", "term", ...headings],
    ...estimates,
    ...facts.map(([label, values]) => ["Study", label, "", "", ...values.flatMap((value) => [value, ...blanks])]),
  ]
    .map((cells) => `${csvLine(cells)}\n`)
    .join("");
}

import { basename, resolve } from "node:path";
import { convergenceVerdict, worstVerdict } from "@certeq/model/internal";
import type { JournalColumn, PrintedTable } from "@certeq/report";
import {
  fitColumn,
  journalCsv,
  journalSettingsSchema,
  journalTable,
  mleColumn,
  tableFormats,
} from "@certeq/report/internal";
import { estimateSettingsSchema } from "@certeq/sampler/internal";
import { holdsFit } from "@certeq/tables/internal";
import { countOf, InputError, parseSettings } from "@certeq/task/internal";
import * as z from "zod";
import { type Analysis, type Files, type Outcome, outcomeOf } from "./analysis.ts";
import { type FitSource, inheritedFrom, loadFit } from "./fit-result.ts";
import { isMleSource, loadMle, type MleSource } from "./mle-result.ts";

export const tableSettingsSchema = journalSettingsSchema.extend({
  /** One for each result. Default: the name of its folder, or else "Model 1", "Model 2" and so on. */
  names: z.array(z.string().min(1)).optional(),
  /** Of the fits' intervals, in place of each fit's own. */
  level: estimateSettingsSchema.shape.level.unwrap().optional(),
});
export type TableSettings = z.input<typeof tableSettingsSchema>;

export interface Table extends Analysis<"table"> {
  /** Each result's estimates and facts, with every digit. */
  readonly results: readonly JournalColumn[];
  readonly printed: PrintedTable;
  readonly csv: string;
}

type Source = FitSource | MleSource;

function namesOf(sources: readonly Source[], given?: readonly string[]): readonly string[] {
  const isDistinct = (names: readonly string[]): boolean => new Set(names).size === names.length;
  if (given && given.length !== sources.length) {
    throw new InputError(
      `\`names\` has ${countOf(given.length, "name")} for ${countOf(sources.length, "result")}. Give one for each.`,
    );
  }
  const named = (ofFolder: (folder: string) => string): string[] =>
    sources.map((source, at) => (typeof source === "string" ? ofFolder(source) : `Model ${at + 1}`));
  const short = named((folder) => basename(resolve(folder)));
  const names = given ?? (isDistinct(short) ? short : named(String));
  if (isDistinct(names)) return names;
  throw new InputError(`${names.find((name, at) => names.indexOf(name) < at)} is given twice. Give each once.`);
}

async function readColumn(source: Source, name: string, level?: number): Promise<[JournalColumn, Outcome]> {
  if (isMleSource(source)) {
    const result = await loadMle(source as MleSource);
    if (level !== undefined && level !== result.level) {
      throw new InputError(
        `${name} was estimated with \`level: ${result.level}\`, which a table cannot change for maximum likelihood. Give that level, or estimate it again.`,
      );
    }
    // Only the pooled estimate is shown, so it must have converged, and a fit that was set beside it does not count.
    const converged = result.pooled.status === "converged";
    const { checks } = result;
    const verdict = worstVerdict(checks.verdict, convergenceVerdict(converged));
    const inherited = inheritedFrom({ checks: { ...checks, verdict, converged } }, name);
    return [mleColumn({ ...result, verdict }, name), inherited];
  }
  if (typeof source === "string" ? !holdsFit(source) : (source as Analysis<string>).analysis !== "fit") {
    throw new InputError(
      `${typeof source === "string" ? source : name} is not a result of fit or mle. Check the path; a result of mle from certeq 0.1.0 must be estimated again.`,
    );
  }
  const fit = await loadFit(source as FitSource);
  return [fitColumn(level === undefined ? fit : { ...fit, level }, name), inheritedFrom(fit, name)];
}

/** Sets fits and pooled maximum-likelihood estimates side by side, as a journal prints them. */
export async function table(results: readonly Source[], settings: TableSettings = {}): Promise<Table> {
  const { names: given, level, ...layout } = parseSettings(tableSettingsSchema, settings);
  if (!Array.isArray(results) || results.length === 0)
    throw new InputError("Give a list of one or more results of fit or mle.");
  const names = namesOf(results, given);
  const read: [JournalColumn, Outcome][] = [];
  // One at a time, so that memory holds the draws of only one fit.
  for (const [at, source] of results.entries()) read.push(await readColumn(source, names[at], level));
  const columns = read.map(([column]) => column);
  if (!columns.some(({ entries }) => entries.some(({ part }) => layout.parts.includes(part)))) {
    throw new InputError(`No result has any ${layout.parts.join(" or ")}. Give other \`parts\`.`);
  }
  const { verdict, checks, remarks } = outcomeOf(...read.map(([, outcome]) => outcome));
  return {
    analysis: "table",
    ...{ verdict, remarks },
    ...(read.length === 1 && { checks }),
    results: columns,
    printed: journalTable(columns, layout),
    csv: journalCsv(columns, layout),
  };
}

export async function tableFiles({ printed, csv }: Table): Promise<Files> {
  const { latex, word } = await tableFormats(printed);
  return { "table.tex": latex, "table.csv": csv, "table.docx": word };
}

import { createHash } from "node:crypto";
import { type Choices, questionKey, rowsBySubject, sortedChoices } from "@certeq/model/internal";
import { type LeftOut, type Meaning, NO, readAnswers, YES } from "./answers.ts";
import { type OtherColumns, readOtherColumns } from "./covariates.ts";
import { quote } from "./faults.ts";
import { readSubjects } from "./ids.ts";
import { unswap } from "./layout/conditions.ts";
import { openSource, type Paths, type TableOptions } from "./layout/open.ts";
import { MissingColumns, type Source } from "./layout/source.ts";
import { pairFields, readPairs } from "./pairs.ts";

export interface ChoiceData extends OtherColumns {
  readonly choices: Choices;
  /** For each choice, its row in the file. */
  readonly lines: Int32Array;
  /** Where several files were read: their paths, and for each choice a position among those. */
  readonly files?: { readonly paths: readonly string[]; readonly file: Int32Array };
  /** For each choice, its `period`, if every one has a number there. */
  readonly periods?: Float64Array;
  readonly leftOut: LeftOut;
  /** Indifferent rows that count as half a choice each way. */
  readonly halved: number;
}

/** Which field holds the choice, and what its codes mean. */
function choiceCoding(source: Source): { field: string; meanings: Meaning[] } {
  const { columns = {}, left, right, indifferent } = source.layout;
  const hasCodes = left !== undefined && right !== undefined;
  const isOwn = "choiceL" in columns || (!("choice" in columns) && source.find("choiceL") !== undefined);
  const bare = isOwn || hasCodes ? undefined : source.find("choice");
  if (bare) {
    throw new MissingColumns(
      `${source.table.file}: column ${quote(bare.name)} does not say which code means left and which right.`,
      "Give both left and right in a `layout` file, or rename the column choiceL if 1 is left and 0 is right.",
    );
  }
  const meanings: Meaning[] = [
    ["left", 1, left ?? [...YES, "left", "l"]],
    ["right", 0, right ?? [...NO, "right", "r"]],
    ["indifferent", 0.5, indifferent ?? (hasCodes ? undefined : [0.5, "indifferent"])],
  ];
  return { field: !isOwn && (hasCodes || "choice" in columns) ? "choice" : "choiceL", meanings };
}

function readPeriods(source: Source, rows: Int32Array): Float64Array | undefined {
  const column = source.optional("period");
  if (!column) return undefined;
  const parsed = source.parse(column);
  const periods = new Float64Array(rows).map((row) => {
    const value = parsed[column.codes[row]];
    return typeof value === "number" ? value : Number.NaN;
  });
  if (!periods.some(Number.isNaN)) return periods;
  // Fitting needs no period, so one that holds words is just another column.
  source.used.delete(column);
  return undefined;
}

export function choiceDataFrom(source: Source, options: TableOptions): ChoiceData {
  const { field, meanings } = choiceCoding(source);
  const [sid, choice] = source.require(["sid", field, ...pairFields(source)]);
  const { rows, answers, leftOut } = readAnswers(source, [sid, choice], meanings, options.indifference === "half");
  const { pairs, pair } = readPairs(source, rows);
  const { ids: subjects, subject } = readSubjects(source, sid, rows, source.optional("period"));
  const periods = readPeriods(source, rows);
  const choseLeft = unswap(source, rows, answers);
  source.faults.throwIfAny();
  const { files } = source.table;
  const choices = sortedChoices({
    subjects,
    questions: pairs,
    subject,
    question: pair,
    answer: Float64Array.from(choseLeft),
  });
  const { attributes, ...others } = readOtherColumns(source, rows, choices.subject, choices.subjects.length);
  return {
    choices: { ...choices, ...(attributes && { attributes }) },
    ...others,
    lines: rows.map((row) => source.table.lines[row]),
    ...(files && { files: { paths: files.cells.map(String), file: rows.map((row) => files.codes[row]) } }),
    ...(periods && { periods }),
    leftOut,
    halved: answers.reduce((sum, answer) => sum + (answer === 0.5 ? 1 : 0), 0),
  };
}

export async function readChoices(paths: Paths, options: TableOptions = {}): Promise<ChoiceData> {
  return choiceDataFrom(await openSource(paths, options), options);
}

/** SHA-256 of who chose what, the same for any order of rows and any form of file. */
export function hashChoices(choices: Choices): string {
  const hash = createHash("sha256");
  for (const question of choices.questions) hash.update(`${questionKey(question)}\n`);
  for (const [subject, rows] of rowsBySubject(choices).entries()) {
    const answers = rows.map((row) => choices.question[row] * 3 + choices.answer[row] * 2);
    hash.update(`${JSON.stringify(choices.subjects[subject])}${answers}\n`);
  }
  return hash.digest("hex");
}

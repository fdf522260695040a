import { unusedEndowment } from "@certeq/library/inputs/choices";
import {
  choiceAt,
  describeDominance,
  isPair,
  KIND_NAMES,
  kindOf,
  looksSwapped,
  type Offer,
  type Question,
  SWAPPED,
} from "@certeq/model/internal";
import { sum } from "@certeq/numeric/internal";
import { countOf } from "@certeq/report/format";
import {
  type AnyTable,
  type ChoiceData,
  countDominated,
  describeLeftOut,
  describePaths,
  hashChoices,
  type InsuranceData,
  readAnyTable,
  type TableOptions,
} from "@certeq/tables/internal";
import { listed } from "@certeq/task/internal";
import { defineCommand, type NextCommand } from "../cli/command.ts";
import { MOST_LISTED, tallyQuestions } from "../cli/question-tally.ts";
import {
  answerInWords,
  kindsInWords,
  outliersInWords,
  percent,
  questionInWords,
  spreadInWords,
} from "../cli/question-words.ts";
import { answerOptions, readingSettings } from "../options/tables.ts";

interface Findings {
  readonly title: string;
  readonly lines: readonly (string | false | undefined)[];
  readonly json: object;
  readonly next?: NextCommand;
}

function ofChoices(args: readonly string[], data: ChoiceData): Findings {
  const { choices, leftOut, halved, varying, lines, files } = data;
  const { subjects, subject, questions, question, answer } = choices;
  const { line, prizes, contexts, hasLosses, kinds } = tallyQuestions(questions, question);
  const each = new Int32Array(subjects.length);
  for (let row = 0; row < subject.length; row++) each[subject[row]]++;
  const [fewest, most] = [each.sort()[0], each[each.length - 1]];
  const dominance = countDominated(choices);
  const swapped = looksSwapped(dominance);
  const covariates = Object.keys(data.covariates);
  const first = { ...choiceAt(choices, 0), attributes: undefined };
  const arePairs = kinds.pair === questions.length;
  // The choices that one row counts follow each other.
  const ofFirst = data.counted
    ? [...answer].filter(
        (_, row) => lines[row] === lines[0] && question[row] === question[0] && subject[row] === subject[0],
      )
    : [];
  const firstAnswer =
    ofFirst.length > 1 ? `chose left ${countOf(sum(ofFirst), "time")} of ${ofFirst.length}` : answerInWords(choices, 0);
  const inFile = {
    rows: subject.length + leftOut.unanswered + leftOut.indifferent,
    subjects: subjects.length + leftOut.subjects,
  };
  const counts = {
    subjects: subjects.length,
    choices: subject.length,
    pairs: kinds.pair,
    questions: questions.length,
    prizes,
    contexts,
  };
  return {
    title: "choices",
    lines: [
      `${countOf(subjects.length, "subject")}, ${countOf(subject.length, arePairs ? "choice" : "answer")} (${fewest === most ? most : `${fewest} to ${most}`} each), ${kindsInWords(kinds, "distinct ")}.`,
      data.counted ? `${countOf(data.counted, "row")} of counts stand for those choices.` : undefined,
      ...(data.assumed ?? []),
      files && `They come from ${countOf(files.paths.length, "file")}.`,
      line,
      hasLosses && "Some prizes are losses: fit them with --preset cpt, or give an --endowment.",
      describeLeftOut(data) ?? "No row was left out.",
      inFile.rows > subject.length &&
        `With the unanswered and indifferent rows, there are ${countOf(inFile.rows, "row")} of ${countOf(inFile.subjects, "subject")}.`,
      covariates.length > 0 && `Possible covariates: ${listed(covariates, MOST_LISTED)}.`,
      unusedEndowment(data),
      "",
      `First ${isPair(first) ? "choice" : "answer"}, on row ${lines[0]}${files ? ` of ${files.paths[files.file[0]]}` : ""}:`,
      ...questionInWords(first, answer[0]),
      `  subject ${first.sid} ${firstAnswer}`,
      "",
      kinds.menu + kinds.list > 0 && spreadInWords(choices),
      kinds.valuation > 0 && outliersInWords(choices),
      kinds.pair + kinds.list > 0 && describeDominance(dominance),
      swapped && `${SWAPPED}\nfit and mle will stop unless you add --allow-dominated.`,
    ],
    json: {
      ...counts,
      files: files?.paths.length ?? 1,
      inFile,
      leftOut,
      halved,
      covariates,
      varying,
      first,
      dominance,
      swapped,
      // Worked out only if the JSON is printed.
      hash: { toJSON: () => hashChoices(choices) },
    },
    next: swapped ? undefined : { name: "fit", args, settings: hasLosses ? { preset: "cpt" } : {} },
  };
}

function ofBattery(args: readonly string[], questions: readonly Question[]): Findings {
  const { line, prizes, contexts, hasLosses, kinds } = tallyQuestions(questions);
  return {
    title: "a battery",
    lines: [
      `${kindsInWords(kinds)}.`,
      line,
      "",
      `First ${KIND_NAMES[kindOf(questions[0])]}:`,
      ...questionInWords(questions[0]),
    ],
    json: {
      pairs: kinds.pair,
      questions: questions.length,
      prizes,
      contexts,
      first: questions[0],
    },
    next: { name: "simulate", args, settings: { subjects: 100, ...(hasLosses && { preset: "cpt" }) } },
  };
}

const offerInWords = ({ endowment, loss, lossProb, premium }: Offer): string =>
  `  an endowment of ${endowment}, a ${percent(lossProb)} chance to lose ${loss}, and cover for ${premium}`;

function ofOffers(offers: readonly Offer[]): Findings {
  return {
    title: "insurance offers",
    lines: [`${countOf(offers.length, "offer")}.`, "", "First offer:", offerInWords(offers[0])],
    json: { offers: offers.length, first: offers[0] },
  };
}

function ofInsurance(data: InsuranceData): Findings {
  const { rows, leftOut } = data;
  const [{ line, ...first }] = rows;
  const subjects = new Set(rows.map(({ sid }) => sid)).size;
  const bought = rows.filter((row) => row.bought).length;
  return {
    title: "insurance decisions",
    lines: [
      `${countOf(subjects, "subject")}, ${countOf(rows.length, "decision")}, ${countOf(bought, "purchase")}.`,
      describeLeftOut(data) ?? "No row was left out.",
      "",
      `First decision, on row ${line}:`,
      offerInWords(first),
      `  subject ${first.sid} ${first.bought ? "bought" : "declined"} it in period ${first.period}`,
      "",
      "To judge them, fit the same subjects' lottery choices, and give that folder to certeq welfare as --fit.",
    ],
    json: { subjects, decisions: rows.length, bought, leftOut, first },
  };
}

function findingsOf(args: readonly string[], table: AnyTable): Findings {
  if (table.kind === "lotteries") return ofChoices(args, table);
  if (table.kind === "battery") return ofBattery(args, table.pairs);
  return table.kind === "offers" ? ofOffers(table.offers) : ofInsurance(table);
}

export default defineCommand<TableOptions>({
  name: "check",
  summary: "show how a table is read, or suggest a layout for it",
  examples: ["certeq check choices.csv", "certeq check study.dta --layout study.yaml", "certeq check data-folder"],
  arguments: { "<files...>": "choices, a battery or insurance decisions: one file, several, or a folder" },
  options: answerOptions,
  ignores: ["out", "force", "seed", "threads", "nats"],
  async run({ args, options }) {
    const table = await readAnyTable(args, options);
    const { title, lines, json, next } = findingsOf(args, table);
    return {
      summary: [
        `${describePaths(args)}: ${title}, in the layout of ${table.layout}.`,
        ...lines.filter((line) => typeof line === "string"),
      ],
      json: { kind: table.kind === "lotteries" ? "choices" : table.kind, layout: table.layout, ...json },
      next: next && { ...next, settings: { ...next.settings, ...readingSettings(options) } },
    };
  },
});

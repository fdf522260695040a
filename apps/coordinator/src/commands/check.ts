import { unusedEndowment } from "@certeq/library/inputs/choices";
import {
  describeDominance,
  type Lottery,
  looksSwapped,
  lotteriesIn,
  type Offer,
  onlyPairs,
  type Pair,
  type Question,
  SWAPPED,
} from "@certeq/model/internal";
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
import { answerOptions, readingSettings } from "../options/tables.ts";

interface Findings {
  readonly title: string;
  readonly lines: readonly (string | false | undefined)[];
  readonly json: object;
  readonly next?: NextCommand;
}

const MOST_LISTED = 12;

const percent = (p: number): string => `${Number((100 * p).toPrecision(4))}%`;

function inWords(lottery: Lottery): string {
  if (lottery.length === 1) return `${lottery[0][0]} for sure`;
  return lottery.map(([prize, p]) => `${prize} with chance ${percent(p)}`).join(", ");
}

function pairInWords({ left, right, endowment }: Pair): string[] {
  const sides = [`  left:  ${inWords(left)}`, `  right: ${inWords(right)}`];
  return endowment ? [...sides, `  on top of an endowment of ${endowment}`] : sides;
}

/** The different prizes that a question can pay, from the lowest. There are too few for a set and a sort to pay off. */
function contextOf(question: Question): number[] {
  const prizes: number[] = [];
  for (const lottery of lotteriesIn(question)) {
    for (const { 0: prize } of lottery) {
      if (prizes.includes(prize)) continue;
      let place = prizes.length;
      for (; place > 0 && prizes[place - 1] > prize; place--) prizes[place] = prizes[place - 1];
      prizes[place] = prize;
    }
  }
  return prizes;
}

function prizesOf(pairs: readonly Pair[]): { line: string; prizes: number[]; contexts: number; hasLosses: boolean } {
  const contexts = new Map<string, number[]>();
  let hasLosses = false;
  for (const pair of pairs) {
    const own = contextOf(pair);
    const key = own.join();
    if (!contexts.has(key)) contexts.set(key, own);
    hasLosses ||= own[0] + (pair.endowment ?? 0) < 0;
  }
  const prizes = [...new Set([...contexts.values()].flat())].sort((a, b) => a - b);
  const which = prizes.length > MOST_LISTED ? `from ${prizes[0]} to ${prizes.at(-1)}` : prizes.join(", ");
  const line = `${countOf(prizes.length, "prize")} (${which}) in ${countOf(contexts.size, "context")}.`;
  return { line, prizes, contexts: contexts.size, hasLosses };
}

function ofChoices(args: readonly string[], data: ChoiceData): Findings {
  const { choices, leftOut, halved, varying, lines, files } = data;
  const { subjects, subject, question: pair, answer: choseLeft } = choices;
  const pairs = onlyPairs(choices.questions, "This command");
  const { line, prizes, contexts, hasLosses } = prizesOf(pairs);
  const each = new Int32Array(subjects.length);
  for (const who of subject) each[who]++;
  const [fewest, most] = [each.sort()[0], each[each.length - 1]];
  const dominance = countDominated(choices);
  const swapped = looksSwapped(dominance);
  const covariates = Object.keys(data.covariates);
  const first = { sid: subjects[subject[0]], ...pairs[pair[0]], choseLeft: choseLeft[0] };
  const inFile = {
    rows: subject.length + leftOut.unanswered + leftOut.indifferent,
    subjects: subjects.length + leftOut.subjects,
  };
  const counts = { subjects: subjects.length, choices: subject.length, pairs: pairs.length, prizes, contexts };
  return {
    title: "choices",
    lines: [
      `${countOf(subjects.length, "subject")}, ${countOf(subject.length, "choice")} (${fewest === most ? most : `${fewest} to ${most}`} each), ${countOf(pairs.length, "distinct pair")}.`,
      files && `They come from ${countOf(files.paths.length, "file")}.`,
      line,
      hasLosses && "Some prizes are losses: fit them with --preset cpt, or give an --endowment.",
      describeLeftOut(data) ?? "No row was left out.",
      inFile.rows > subject.length &&
        `With the unanswered and indifferent rows, there are ${countOf(inFile.rows, "row")} of ${countOf(inFile.subjects, "subject")}.`,
      covariates.length > 0 && `Possible covariates: ${listed(covariates, MOST_LISTED)}.`,
      unusedEndowment(data),
      "",
      `First choice, on row ${lines[0]}${files ? ` of ${files.paths[files.file[0]]}` : ""}:`,
      ...pairInWords(first),
      `  subject ${first.sid} ${["chose right", "was indifferent", "chose left"][2 * first.choseLeft]}`,
      "",
      describeDominance(dominance),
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
      hash: hashChoices(choices),
    },
    next: swapped ? undefined : { name: "fit", args, settings: hasLosses ? { preset: "cpt" } : {} },
  };
}

function ofBattery(args: readonly string[], pairs: readonly Pair[]): Findings {
  const { line, prizes, contexts, hasLosses } = prizesOf(pairs);
  return {
    title: "a battery",
    lines: [`${countOf(pairs.length, "pair")}.`, line, "", "First pair:", ...pairInWords(pairs[0])],
    json: { pairs: pairs.length, prizes, contexts, first: pairs[0] },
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

// A layout for the user to finish. Columns and shapes are guessed, and said to be. The codes of the sides never are.
import { isMissing } from "../numbers.ts";
import { isWord } from "../read/header.ts";
import { type Column, nameKey, type Table } from "../table.ts";
import { ownSlots } from "./known.ts";
import {
  type Answers,
  findAnswers,
  idLines,
  isCoded,
  sideColumn,
  taskColumn,
  valuesOf,
  yaml,
} from "./suggest-roles.ts";
import { numericColumns, slotLines } from "./suggest-slots.ts";
import { QUESTION, SUBJECT } from "./wide.ts";

const KEY_NAME = /key|button|press/;
const KEY = /^([c-z]|(arrow)?(left|right|up|down)(arrow)?|space)$/i;
const NO_KEY = "None";
const QUESTION_NAME = /^(question|item|pair|problem|lottery|gamble|decision|trial|row)(id|no|nr|number)?$/;

const GUESSES = "# The names below are guesses: check each, and fill in the blanks.";
const PAIRS_ELSEWHERE = "# Where the lotteries are in another file, or nowhere, use one of these:";
const LISTED = "# questions: { 1: { p: 0.1 }, 2: { p: 0.2 } }";

/** A key says which side of the screen was chosen. Only the experimenter knows which lottery was there. */
function codeLines(table: Table, answer: Column | undefined): string[] {
  const values = answer ? valuesOf(answer) : [];
  const codes = values.filter((value) => value !== NO_KEY).sort();
  const shown = codes.map((value) => {
    const label = answer?.labels?.get(value);
    return label === undefined ? yaml(value) : `${yaml(value)} (${JSON.stringify(label)})`;
  });
  const areKeys = answer && (KEY_NAME.test(nameKey(answer.name)) || codes.every((code) => KEY.test(String(code))));
  const side = sideColumn(table, answer);
  return [
    `# The codes of choice${shown.length > 0 ? `, which holds ${shown.join(", ")}` : ""}:`,
    "left:",
    "right:",
    "# indifferent:",
    ...(values.includes(NO_KEY) ? [`unanswered: ${NO_KEY}`] : []),
    ...(areKeys
      ? ["# These look like keys or sides of the screen, which need not name the same lottery on every row."]
      : []),
    ...(side
      ? [
          `# The code of the rows where the lotteries changed sides (${valuesOf(side).map(yaml).join(" or ")}). If none did, remove this line.`,
          `swapped: { ${yaml(side.name)}: }`,
        ]
      : areKeys
        ? [
            "# If the lotteries changed sides, give the column and the code of those rows:",
            "# swapped: { COLUMN: CODE }",
          ]
        : []),
  ];
}

/** Where to find the lotteries, in a table that does not hold them. */
function questionLines(table: Table, { name, blank, columns }: Answers): string[] {
  if (name === QUESTION) {
    const listed = columns.map((column) => `  ${yaml(column.name)}: {}`);
    return ["# The columns of answers, and what changes between them, as in { p: 0.1 }:", "questions:", ...listed];
  }
  if (blank === QUESTION) return ["# What changes between questions, by names that columns can use:", LISTED];
  const key = table.columns.find(({ name }) => QUESTION_NAME.test(nameKey(name)));
  if (key)
    return [
      PAIRS_ELSEWHERE,
      `# join: { file: pairs.csv, on: ${yaml(key.name)} }`,
      ...(key.name === "question" ? [LISTED] : []),
    ];
  return [
    "# A subject's nth row answers question n.",
    "rowOrder: true",
    PAIRS_ELSEWHERE,
    "# join: { file: pairs.csv }",
    LISTED,
  ];
}

/** Whether the whole table holds no more values than answers have. */
const holdsOnlyCodes = ({ columns }: Table): boolean =>
  columns.every(isCoded) && new Set(columns.flatMap(valuesOf)).size <= 3;

function withoutHeader(table: Table): string[] {
  if (!holdsOnlyCodes(table)) {
    const names = table.columns.map((_, i) => `column${i + 1}`);
    return [
      "# The first row holds numbers, so there seems to be no header. Name the columns in their order.",
      "# Our own names, such as sid, prob1L, prize1L and choiceL, need nothing more.",
      `header: [${names.join(", ")}]`,
    ];
  }
  return [
    "# The first row holds answers, so there seems to be no header. The columns are then column1, column2 and so on.",
    "header: false",
    "# This takes a column as a subject and a row as a question.",
    `# The other way round, remove rowOrder, and write sid: row and choice: column${QUESTION}.`,
    "rowOrder: true",
    "# The pairs, one a row, and the names of their columns in order:",
    "join: { file: pairs.txt, header: [] }",
    "columns:",
    `  choice: column${SUBJECT}`,
    ...codeLines(table, table.columns[0]),
  ];
}

/** Over columns of answers, numbers may be subjects' ids. They are answers if they come again below. */
function lacksHeader(table: Table): boolean {
  if (!holdsOnlyCodes(table)) return table.columns.every(({ name }) => !isWord(name) || isMissing(name));
  const values = new Set(table.columns.flatMap(valuesOf).map(String));
  const names = table.columns.map(({ name }) => name);
  return (
    new Set(names).size < names.length ||
    (names.some((name) => values.has(name)) && new Set([...names, ...values]).size <= 3)
  );
}

export function suggestLayout(table: Table): string {
  if (lacksHeader(table)) return withoutHeader(table).join("\n");
  const id = idLines(table);
  const answers = findAnswers(table, id.columns);
  const others = table.columns.filter((column) => !id.columns.includes(column) && !answers.columns.includes(column));
  const numeric = numericColumns(table, others);
  const hasOwnSlots = ownSlots(table).size >= 4;
  const hasLotteries =
    hasOwnSlots || numeric.some(({ column }) => !QUESTION_NAME.test(nameKey(column.name)) && !id.isPerSubject(column));
  const task = taskColumn(table);
  return [
    GUESSES,
    ...(answers.blank === SUBJECT
      ? ["# Each column seems to be a subject. If each row is one, write sid: row and {question} for {sid}."]
      : id.above),
    ...(task
      ? [`# The rows to keep (${valuesOf(task).slice(0, 8).map(yaml).join(", ")}):`, `# where: { ${yaml(task.name)}: }`]
      : []),
    "columns:",
    ...(answers.blank === SUBJECT ? [] : id.lines),
    `  choice: ${answers.name ? yaml(answers.name) : ""}`.trimEnd(),
    ...(hasOwnSlots ? [] : slotLines(numeric)),
    ...codeLines(table, answers.columns[0]),
    ...(hasLotteries && answers.blank !== QUESTION ? [] : questionLines(table, answers)),
  ].join("\n");
}

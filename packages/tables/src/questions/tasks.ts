// A column of answers to a standard task.
import { answerForOption, namedTask, possibleAnswers } from "@certeq/model/internal";
import { InputError } from "@certeq/task";
import { keptRows, numbersOfCells } from "../answers.ts";
import { list, quote } from "../faults.ts";
import type { TaskEntry, TaskSwitch } from "../layout/schema.ts";
import type { Source } from "../layout/source.ts";
import { type Column, groupRows } from "../table.ts";
import { switchesOfCells } from "./price-lists.ts";
import type { Asked, Shape } from "./shape.ts";
import { switchInName } from "./task-columns.ts";

const SWITCH_WORDS: Record<TaskSwitch, string> = {
  "safe-count": "the number of safe choices",
  "first-risky": "the number of the first row with a risky choice",
};

function switchOf(source: Source, column: Column, entry: TaskEntry): TaskSwitch {
  const meaning = entry.switch ?? switchInName(column.name);
  if (meaning) return meaning;
  throw new InputError(
    `${source.table.file}: column ${quote(column.name)} could be ${Object.values(SWITCH_WORDS).join(", or ")}, which is one more.\n` +
      'Say which, with `switch: "safe-count"` or `switch: "first-risky"`.',
  );
}

/** Numbers may come from single precision. */
function picksOfCells(source: Source, column: Column, numbers: readonly number[]): (number | string)[] {
  const [first, second] = numbers;
  const step = second - first;
  const allowed = `${first}, ${second}, ... ${numbers.at(-1)}`;
  return numbersOfCells(source, column, (value) => {
    const position = Math.round((value - first) / step);
    if (Math.abs(value - numbers[position]) < 1e-4 * step) return answerForOption(position, numbers.length);
    return `${value} is not among this task's answers, ${allowed}. Correct it, or give your own \`stakes\``;
  });
}

export function taskShape(source: Source, name: string, entry: TaskEntry): Shape & { readonly column: Column } {
  const { question, numbers, description } = namedTask(entry.task, entry.stakes);
  const [column] = source.withLayout("tasks", { columns: { choice: name } }).require(["choice"]);
  const meaning = numbers ? undefined : switchOf(source, column, entry);
  const asked = (rows: Int32Array): Asked => {
    const endowment = source.isMapped("endowment") ? source.optional("endowment") : undefined;
    const { groups, firsts } = groupRows(endowment ? [endowment] : [], rows);
    const addedAt = endowment ? source.numbers(endowment) : (): number => 0;
    const questions = firsts.map((row) => ({ ...question, endowment: (question.endowment ?? 0) + addedAt(row) }));
    return { rows, questions, question: groups };
  };
  return {
    column,
    remark: meaning ? `${description} Column ${list([column.name])} is ${SWITCH_WORDS[meaning]}.` : description,
    asked,
    answered(among) {
      const rule = { meaning: meaning === "safe-count" ? "leftCount" : "firstRight", never: entry.never } as const;
      const length = possibleAnswers(question) - 1;
      const byCell = numbers ? picksOfCells(source, column, numbers) : switchesOfCells(source, column, rule, length);
      const kept = keptRows(source, column, byCell, among);
      if (
        entry.task === "eckel-grossman" &&
        source.faults.isEmpty &&
        kept.rows.length > 0 &&
        !kept.answer.includes(length)
      ) {
        throw new InputError(
          `${source.table.file}: nobody picked a sixth gamble, and this task has a form with five and a form with six. ` +
            'Say which, with `task: "eckel-grossman-5"` or `task: "eckel-grossman-6"`.',
        );
      }
      return { ...kept, ...asked(kept.rows) };
    },
  };
}

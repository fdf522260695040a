import type { TableOptions } from "@certeq/tables";
import { type Command, Option } from "commander";

export type { TableOptions };

export interface ChoiceOptions extends TableOptions {
  allowDominated?: boolean;
}

const add = (command: Command, ...options: Option[]): Command =>
  options.reduce((extended, option) => extended.addOption(option.helpGroup("Reading tables:")), command);

/** For every command that reads a table. The parsed options can be passed to the readers as they are. */
export function tableOptions(command: Command): Command {
  return add(
    command,
    new Option("--layout <file>", "YAML file that maps the table's columns to ours"),
    new Option("--sheet <name>", "sheet of an .xlsx workbook, by name or number"),
    new Option("--decimal <mark>", "decimal mark, where the file leaves it open").choices(["point", "comma"]),
  );
}

/** For commands that read people's answers. */
export function answerOptions(command: Command): Command {
  const help = "leave indifferent answers out (default), or count half a choice each way";
  return add(tableOptions(command), new Option("--indifference <rule>", help).choices(["omit", "half"]));
}

/** For commands that estimate from choices, which they read with `loadChoices`. */
export function choiceOptions(command: Command): Command {
  const help = "go on although dominated lotteries win most of the time";
  return add(answerOptions(command), new Option("--allow-dominated", help));
}

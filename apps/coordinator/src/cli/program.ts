import { type Command, Option } from "commander";
import { parserOf } from "./parsers.ts";
import type { OptionUsage, Usage } from "./usage.ts";

function optionsOf(usage: OptionUsage): Option[] {
  const { flag, value, help, schema, group = "Options:", required = false, hidden, off, conflicts = [] } = usage;
  const choices = schema.enum ?? schema.items?.enum;
  const isShown = value !== undefined && String(schema.default ?? "") !== "";
  const notes = [
    ...(choices ? [`choices: ${choices.join(", ")}`] : []),
    ...(isShown ? [`default: ${schema.default}`] : []),
  ];
  const option = new Option(
    value ? `${flag} <${value}>` : flag,
    notes.length > 0 ? `${help} (${notes.join("; ")})` : help,
  );
  if (value) option.argParser(parserOf(usage));
  option
    .makeOptionMandatory(required)
    .hideHelp(hidden || schema.default === true)
    .conflicts(conflicts);
  return [option, ...(off ? [new Option(flag.replace("--", "--no-"), off)] : [])].map((own) => own.helpGroup(group));
}

/** Adds the command to the program. `run` gets its arguments, and the options that were given under their settings' names. */
export function addCommand(
  program: Command,
  usage: Usage,
  run: (args: string[], settings: object) => Promise<void>,
): Command {
  const command = program.command(usage.name).description(usage.summary);
  for (const [form, help] of Object.entries(usage.arguments ?? {})) command.argument(form, help);
  const attributes = usage.options.map((own) => {
    const options = optionsOf(own);
    for (const option of options) command.addOption(option);
    return options[0].attributeName();
  });
  const examples = `Examples:\n${usage.examples.map((example) => `  ${example}`).join("\n")}`;
  return command.addHelpText("after", `\n${usage.note ? `${usage.note}\n\n` : ""}${examples}`).action(() => {
    const given = usage.options.map(({ setting }, at) => [setting, command.getOptionValue(attributes[at])]);
    return run(command.args, Object.fromEntries(given.filter(([, value]) => value !== undefined)));
  });
}

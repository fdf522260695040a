// Every run loads every declaration, so this file and commands/ import nothing heavy: the work is in actions/.
import type { RunOptions } from "@certeq/task";
import { type Command, Option } from "commander";
import { wholeNumber } from "./parsers.ts";

const LINGER_MS = 500;

export interface CommonOptions {
  seed: number;
  /** Undefined: one for each core. */
  threads?: number;
  nats?: string;
  natsEnv?: string;
  out: string;
  force?: boolean;
  json?: boolean;
}

/** What an action is given. */
export interface Context<Options = unknown> {
  /** The positional arguments. */
  readonly args: readonly string[];
  readonly options: Options & CommonOptions;
  /** Aborted by the first Ctrl-C or SIGTERM. */
  readonly signal: AbortSignal;
  /** The last argument for engines. The first call opens the executor; it is closed when the action ends. */
  runOptions(): Promise<Required<RunOptions>>;
  /** Tells the user something at once, on standard error. */
  notify(message: string): void;
}

/** What an action gives back. Actions print nothing on standard output themselves. */
export interface Result {
  /** Lines for a reader. */
  summary: readonly string[];
  /** The same facts for `--json`. */
  json: object;
  /** A command worth running next; see `commandLine`. */
  next?: string;
  /** False sets the exit status to 3. */
  converged?: boolean;
}

export interface Declaration {
  name: string;
  /** One line for the list of commands. */
  summary: string;
  /** Whole command lines. */
  examples: readonly string[];
  /** Adds the arguments and the command's own options. */
  declare(command: Command): unknown;
  /** Common options that do nothing here. They are accepted, so that scripts can pass them everywhere, but hidden. */
  ignores?: readonly (keyof CommonOptions)[];
  load(): Promise<{ run(context: Context<never>): Promise<Result> }>;
}

function commonOptions(name: string): Option[] {
  return [
    new Option("--out <dir>", "folder for the results").default(`certeq-${name}`),
    new Option("--force", "replace earlier results in that folder"),
    new Option("--seed <n>", "seed of all random numbers").argParser(wholeNumber(0, 2 ** 32 - 1)).default(1),
    new Option("--threads <n>", "threads to use (default: one for each core)").argParser(wholeNumber(1, 1024)),
    new Option("--nats <url>", "run the tasks on the workers of this NATS server"),
    new Option("--nats-env <file>", "file of NATS_TOKEN and the like (default: the environment)"),
    new Option("--json", "print the result as JSON"),
  ];
}

export function register(program: Command, declaration: Declaration): void {
  const { name, summary, examples, ignores = [] } = declaration;
  const command = program.command(name).description(summary);
  declaration.declare(command);
  for (const option of commonOptions(name)) {
    const declaredItself = command.options.some(({ long }) => long === option.long);
    const ignored = ignores.some((key) => option.attributeName().startsWith(key));
    if (!declaredItself) command.addOption(option.helpGroup("Common options:").hideHelp(ignored));
  }
  command.addHelpText("after", `\nExamples:\n${examples.map((example) => `  ${example}`).join("\n")}`);
  command.action(async () => {
    const { execute } = await import("./execute.ts");
    process.exitCode = await execute(declaration, command.args, command.opts<CommonOptions>());
    // The NATS client cannot call off an unanswered connection attempt, which would hold the process for minutes.
    process.stdout.write("", () => setTimeout(() => process.exit(), LINGER_MS).unref());
  });
}

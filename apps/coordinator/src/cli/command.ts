import type { Files, Outcome } from "@certeq/library/analysis";
import type { RunOptions } from "@certeq/task";
import type { ZodType } from "zod";
import type { ParserName } from "./parsers.ts";

export interface CommonOptions {
  seed?: number;
  /** Undefined: one for each core. */
  threads?: number;
  nats?: string;
  natsEnv?: string;
  natsInsecure?: boolean;
  out: string;
  force?: boolean;
  json?: boolean;
}

/** An option of a command. Its flag comes from the name of the setting that it gives. */
export interface Option {
  /** What help calls its value, such as "n". "file", "dir" and "path" mark what is read. Absent for a switch. */
  readonly value?: string;
  readonly help: string;
  /** The engine's own, which gives the option its type, bounds, choices and default. Absent for plain text. */
  readonly schema?: ZodType;
  /** For a value that has a syntax of its own. */
  readonly parser?: ParserName;
  readonly group?: string;
  readonly required?: boolean;
  /** A switch that can be turned off, as `--no-tests`, has this help for that form. */
  readonly off?: string;
  readonly conflicts?: string;
}

export type Options<Settings> = { readonly [Name in keyof Settings]?: Option };

/** What a command is given to run. */
export interface Context<Settings = unknown> {
  /** The positional arguments. */
  readonly args: readonly string[];
  /** Only what the user gave, and `out`. The libraries fill in the defaults. */
  readonly options: Settings & CommonOptions;
  /** Aborted by the first Ctrl-C or SIGTERM. */
  readonly signal: AbortSignal;
  /** Call before the work: refuses an `--out` that the result could not go to, or that would replace an input. */
  claimOutput(moreInputs?: readonly string[]): void;
  /** The last argument for engines. The first call opens the executor; it is closed when the command ends. */
  runOptions(): Promise<Required<RunOptions>>;
  /** Tells the user something at once, on standard error. */
  notify(message: string): void;
}

/** A command worth running next. Settings for which it has no option are left out. */
export interface NextCommand {
  readonly name: string;
  readonly args?: readonly string[];
  readonly settings?: object;
}

/** What a command gives back. Commands write and print nothing themselves. */
export interface Result {
  /** For the claimed folder. */
  files?: Files;
  /** Lines for a reader. */
  summary: readonly string[];
  /** The same facts for `--json`. */
  json: object;
  next?: NextCommand;
  /** The analysis itself. Its verdict sets the exit status, and goes into `--json` with its checks. */
  outcome?: Outcome;
}

/** The default export of each file in commands/. */
export interface Command<Settings = unknown> {
  /** Also the name of its file. */
  readonly name: string;
  /** One line for the list of commands. */
  readonly summary: string;
  /** Whole command lines. */
  readonly examples: readonly string[];
  /** More help, before the examples. */
  readonly note?: string;
  /** Each argument's help, by its form in the usage, such as "<choices>". */
  readonly arguments?: Readonly<Record<string, string>>;
  readonly options?: Options<Settings & CommonOptions>;
  /** Common options that do nothing here. They are accepted, so that scripts can pass them everywhere, but hidden. */
  readonly ignores?: readonly (keyof CommonOptions)[];
  run(context: Context<Settings>): Promise<Result>;
}

/** A command of any settings, as help sees it. */
export type Declared = Omit<Command, "run" | "options"> & { readonly options?: Readonly<Record<string, Option>> };

export const defineCommand = <Settings = unknown>(command: Command<Settings>): Command<Settings> => command;

export function inGroup<Settings>(group: string, options: Options<Settings>): Options<Settings> {
  const entries = Object.entries<Option>(options as Record<string, Option>);
  return Object.fromEntries(entries.map(([name, option]) => [name, { ...option, group }])) as Options<Settings>;
}

import { setFlagsFromString } from "node:v8";
import { InputError } from "@certeq/task";
import type { CommandExecutor } from "../executor.ts";
import type { CommonOptions, Context, Declaration, Result } from "./command.ts";
import { EXIT } from "./exit-status.ts";
import { ProgressLine } from "./progress.ts";
import { printable } from "./text.ts";

/**
 * V8 optimises code that a short run then hardly uses again, at a cost of up to a third of the run's CPU time.
 * This makes it wait for hotter code, on every thread. Later versions of Node have no such flag.
 */
function optimiseOnlyHotCode(): void {
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=1000000");
}

/** The first signal asks the action to stop; a second one ends the process at once. */
function abortOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) {
    process.on(name, () => (controller.signal.aborted ? process.exit(EXIT.failed) : controller.abort()));
  }
  return controller.signal;
}

function render({ summary, json, next }: Result, asJson = false): string {
  if (asJson) return JSON.stringify({ ...json, next }, null, 2);
  return printable([...summary, ...(next ? ["", `Next: ${next}`] : [])].join("\n"));
}

function explain(error: unknown, interrupted: boolean): string {
  if (error instanceof InputError) return `error: ${error.message}`;
  if (interrupted) return "Interrupted.";
  if (!(error instanceof Error)) return `failed: ${String(error)}`;
  return `failed: ${process.env.CERTEQ_DEBUG ? error.stack : error.message}`;
}

/** Runs a command's action, prints its result or its failure, and returns the exit status. */
export async function execute(declaration: Declaration, args: string[], options: CommonOptions): Promise<number> {
  optimiseOnlyHotCode();
  const signal = abortOnSignals();
  const progress = new ProgressLine(process.stderr);
  let opened: Promise<CommandExecutor> | undefined;
  const close = async (finished: boolean): Promise<void> => {
    const open = await opened?.catch(() => undefined);
    await open?.close(finished);
  };
  const context: Context = {
    args,
    options,
    signal,
    notify: (message) => progress.say(message),
    async runOptions() {
      opened ??= import("../executor.ts").then(({ openExecutor }) => openExecutor(declaration.name, context));
      const { executor, onProgress } = await opened;
      return {
        executor,
        signal,
        onProgress(state) {
          progress.show(state);
          onProgress?.(state);
        },
      };
    },
  };
  // A reader such as `head` may leave before the summary ends.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  try {
    const action = await declaration.load();
    // Commander parsed the options that this action's declaration asked for.
    const result = await action.run(context as Context<never>).catch(async (error: unknown) => {
      await close(false).catch(() => {});
      throw error;
    });
    await close(true);
    progress.clear();
    process.stdout.write(`${render(result, options.json)}\n`);
    return result.converged === false ? EXIT.notConverged : EXIT.done;
  } catch (error) {
    progress.say(explain(error, signal.aborted));
    return error instanceof InputError ? EXIT.badInput : EXIT.failed;
  }
}

import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import type { Executor } from "@certeq/task";
import type { Piscina } from "piscina";
import { threadsWithinLimit } from "./address-space.ts";
import { fromFailure } from "./failure.ts";
import type { Call, Outcome } from "./serve-tasks.ts";
import { Slots } from "./slots.ts";

/** An executor that holds threads, files or sockets until it is closed. */
export interface OpenExecutor extends Executor {
  close(): Promise<void>;
}

export interface ThreadOptions {
  /** A JavaScript module whose default export is `serveTasks([...])`. */
  tasks: URL;
  /** The most threads to start. Default: one for each core. A limit on address space may allow fewer. */
  threads?: number;
}

export interface ThreadExecutor extends OpenExecutor {
  /** Runs a registered task by its name alone. */
  call(call: Call, signal?: AbortSignal): Promise<unknown>;
  /** Starts every thread now. Rejects if the module of tasks does not load. */
  warm(): Promise<void>;
}

/** Runs tasks on Piscina threads. A thread starts only when a task would otherwise wait. */
export function threadExecutor({ tasks, threads: wanted = availableParallelism() }: ThreadOptions): ThreadExecutor {
  const { threads, resourceLimits } = threadsWithinLimit(wanted);
  let pool: Promise<Piscina<Call, Outcome>> | undefined;
  let broken: Error | undefined;
  // Calls wait here. Piscina starts no thread for its own queue in place of one that was stopped or has died.
  const slots = new Slots(threads);

  async function start(): Promise<Piscina<Call, Outcome>> {
    const { Piscina } = await import("piscina");
    const started = new Piscina<Call, Outcome>({
      filename: tasks.href,
      minThreads: 0,
      maxThreads: threads,
      resourceLimits,
      // Threads keep their compiled kernels between rounds.
      idleTimeout: Number.POSITIVE_INFINITY,
      stricterFIFO: true,
      recordTiming: false,
    });
    // A thread that cannot load the module fails outside any task, which would leave them all waiting.
    started.on("error", (error: Error) => {
      broken ??= error;
      void started.destroy();
    });
    return started;
  }

  async function send(call: Call, signal?: AbortSignal): Promise<Outcome> {
    // Many tasks may share a signal, which Node would take for a leak.
    if (signal) setMaxListeners(0, signal);
    pool ??= start();
    const started = await pool;
    return slots.use(signal, async () => {
      if (broken) throw broken;
      return started.run(call, { signal }).catch((error: unknown) => {
        throw signal?.aborted ? signal.reason : (broken ?? error);
      });
    });
  }

  async function call(request: Call, signal?: AbortSignal): Promise<unknown> {
    const outcome = await send(request, signal);
    if ("failure" in outcome) throw fromFailure(outcome.failure);
    return outcome.output;
  }

  return {
    capacity: threads,
    call,
    async warm(): Promise<void> {
      // A thread that can answer "no such task" has loaded the module.
      await Promise.all(Array.from({ length: threads }, () => send({ name: "", input: null })));
    },
    run: (task, input, signal) => call({ name: task.name, input }, signal) as Promise<ReturnType<typeof task.run>>,
    async close(): Promise<void> {
      broken ??= new Error("The executor is closed.");
      await (await pool)?.destroy();
    },
  };
}

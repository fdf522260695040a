import { EXIT } from "./exit-status.ts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** The first Ctrl-C or SIGTERM asks the command to stop, and a second one ends the process at once. */
export function abortOnSignals(): AbortSignal {
  const controller = new AbortController();
  function onSignal(): void {
    if (controller.signal.aborted) process.exit(EXIT.failed);
    controller.abort();
    // With no listener, the system itself ends the process, even while this thread is busy.
    setImmediate(() => {
      for (const name of SIGNALS) process.off(name, onSignal);
    });
  }
  for (const name of SIGNALS) process.on(name, onSignal);
  return controller.signal;
}

// Node reserves 10 GB of address space for each WebAssembly memory, unless it is started with the option below, which
// cannot be set later. So under `ulimit -v`, as schedulers set it, the command starts itself again with that option.
import { addressSpaceLimit } from "@certeq/pool/address-space";
import { EXIT } from "./exit-status.ts";

const OPTION = "--disable-wasm-trap-handler";
const RELAUNCHED = "CERTEQ_RELAUNCHED";
const SIGNALS = ["SIGINT", "SIGTERM"] as const;
/** Long enough for a signal that was sent to both processes to have reached this one. */
const GRACE_MILLISECONDS = 200;

/**
 * Ctrl-C reaches both processes and `kill` only this one, so to forward a signal could make it count twice. Instead the
 * first signal closes the channel to the child, and the second kills it.
 */
async function relaunch(): Promise<void> {
  const { spawn } = await import("node:child_process");
  const child = spawn(process.execPath, [OPTION, ...process.execArgv, ...process.argv.slice(1)], {
    stdio: ["inherit", "inherit", "inherit", "ipc"],
    env: { ...process.env, [RELAUNCHED]: "1" },
  });
  for (const name of SIGNALS) process.on(name, () => (child.connected ? child.disconnect() : child.kill("SIGKILL")));
  child.on("exit", (status, signal) => {
    if (signal && !child.killed) console.error(`failed: the system ended the run with ${signal}.`);
    process.exit(status ?? EXIT.failed);
  });
}

/** When the first process is signalled or dies, this one signals itself, unless it has had a signal of its own. */
function stopWithParent(): void {
  let signalled = false;
  const notice = (): void => {
    signalled = true;
    for (const name of SIGNALS) process.off(name, notice);
  };
  const stop = (): void => {
    setTimeout(() => signalled || process.kill(process.pid, "SIGTERM"), GRACE_MILLISECONDS).unref();
  };
  for (const name of SIGNALS) process.on(name, notice);
  if (process.connected) process.once("disconnect", stop);
  else stop();
  process.channel?.unref();
}

/** Runs `main` in this process, or in a new one if a limit on address space requires it. */
export function withinAddressSpace(main: () => void): void {
  const hasOption = process.execArgv.includes(OPTION) || process.env.NODE_OPTIONS?.includes(OPTION);
  if (!hasOption && Number.isFinite(addressSpaceLimit())) {
    void relaunch();
    return;
  }
  if (process.env[RELAUNCHED]) stopWithParent();
  main();
}

import { BEATS_PER_DEADLINE } from "./connection.ts";
import type { WorkerStatus } from "./protocol.ts";

/** The workers that a run has heard from. Silence is counted in beats, so a busy coordinator does not forget them. */
export class Roster {
  readonly #version: string;
  readonly #log: (message: string) => void;
  readonly #serving = new Map<string, { threads: number; silentBeats: number }>();
  readonly #otherVersions = new Set<string>();
  #saidWaiting = false;
  /** The threads that can take this run's tasks. */
  threads = 0;

  constructor(version: string, log: (message: string) => void) {
    this.#version = version;
    this.#log = log;
  }

  hear({ id, host, version, state, threads }: WorkerStatus): void {
    if (version !== this.#version) {
      if (this.#otherVersions.has(version)) return;
      this.#otherVersions.add(version);
      this.#log(`The worker on ${host} refuses this run: it has version ${version}, and the run has ${this.#version}.`);
      return;
    }
    this.#forget(id);
    if (state !== "serving") return;
    this.#serving.set(id, { threads, silentBeats: 0 });
    this.threads += threads;
    if (this.#saidWaiting) this.#log(`A worker on ${host} has joined.`);
    this.#saidWaiting = false;
  }

  /** Call once a beat. Says once, not every time, that the run has nobody to work for it. */
  beat(needed: boolean, address: string): void {
    for (const [id, worker] of this.#serving) if (++worker.silentBeats > BEATS_PER_DEADLINE) this.#forget(id);
    if (!needed || this.threads > 0 || this.#saidWaiting) return;
    this.#saidWaiting = true;
    this.#log(`No worker is serving this run. Waiting for one at ${address}: start it with "certeq worker".`);
  }

  #forget(id: string): void {
    this.threads -= this.#serving.get(id)?.threads ?? 0;
    this.#serving.delete(id);
  }
}

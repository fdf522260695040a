/** Lets only so many calls run at once. The others wait in the order of their arrival. */
export class Slots {
  readonly #waiting = new Set<() => void>();
  #free: number;

  constructor(count: number) {
    this.#free = count;
  }

  async use<Value>(signal: AbortSignal | undefined, call: () => Promise<Value>): Promise<Value> {
    signal?.throwIfAborted();
    if (this.#free > 0) this.#free--;
    else await this.#wait(signal);
    try {
      return await call();
    } finally {
      const [next] = this.#waiting;
      if (next) next();
      else this.#free++;
    }
  }

  #wait(signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#waiting.delete(leave);
        signal?.removeEventListener("abort", leave);
        if (signal?.aborted) reject(signal.reason);
        else resolve();
      };
      this.#waiting.add(leave);
      signal?.addEventListener("abort", leave);
    });
  }
}

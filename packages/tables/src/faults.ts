import { InputError, listed, listedLines } from "@certeq/task/internal";

const SHOWN = 12;
const SHOWN_OF_A_KIND = 4;

/** Gathers a file's faults, so that one run tells of several. A fault on every row does not crowd out the others. */
export class Faults {
  readonly #shown: [row: number, message: string][] = [];
  readonly #kinds = new Map<string, number>();
  #total = 0;

  add(kind: string, row: number, message: () => string): void {
    const seen = this.#kinds.get(kind) ?? 0;
    this.#kinds.set(kind, seen + 1);
    this.#total++;
    if (seen < SHOWN_OF_A_KIND && this.#shown.length < SHOWN) this.#shown.push([row, message()]);
  }

  get isEmpty(): boolean {
    return this.#total === 0;
  }

  throwIfAny(): void {
    if (this.#total === 0) return;
    const messages = this.#shown.sort((a, b) => a[0] - b[0]).map(([, message]) => message);
    throw new InputError(listedLines(messages, this.#total, "fault").join("\n"));
  }
}

/** A user's text for a message: short, on one line, and with no code that a terminal would act on. */
export function quote(value: unknown): string {
  const text = String(value);
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 57)}...` : text).replace(/\p{Cc}/gu, "?");
}

export function list(names: readonly string[], most = 20): string {
  return listed(names, most, (name) => (/^[\p{L}\p{N}_.]{1,60}$/u.test(name) ? name : quote(name)));
}

import type { Progress } from "@certeq/task";
import { printable } from "./text.ts";

const REDRAW_MS = 100;
const BAR_WIDTH = 20;
const ERASE_LINE = "\r\x1b[K";

interface Terminal {
  isTTY?: boolean;
  columns?: number;
  write(text: string): unknown;
}

/** One line of progress, redrawn in place. Logs and pipes get only the messages. */
export class ProgressLine {
  readonly #terminal: Terminal;
  #drawnAt = -Infinity;
  #stage: string | undefined;

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
  }

  show({ stage, done, total }: Progress): void {
    if (!this.#terminal.isTTY) return;
    if (stage === this.#stage && done < total && performance.now() - this.#drawnAt < REDRAW_MS) return;
    this.#drawnAt = performance.now();
    this.#stage = stage;
    const share = total > 0 ? Math.min(1, done / total) : 0;
    const bar = "#".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, ".");
    const line = `[${bar}] ${String(Math.floor(100 * share)).padStart(3)}% ${printable(stage)}`;
    this.#terminal.write(ERASE_LINE + line.slice(0, (this.#terminal.columns || 80) - 1));
  }

  clear(): void {
    if (this.#stage !== undefined) this.#terminal.write(ERASE_LINE);
    this.#stage = undefined;
  }

  say(message: string): void {
    this.clear();
    this.#terminal.write(`${printable(message)}\n`);
  }
}

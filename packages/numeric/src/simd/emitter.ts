import { PRECISIONS, type Precision } from "./precision.ts";

/** A vector held in a local, valid inside the loop at `depth` where it was computed. */
export interface Value {
  readonly local: string;
  readonly depth: number;
}

const literal = (x: number): string =>
  Number.isFinite(x)
    ? Object.is(x, -0)
      ? "-0"
      : String(x)
    : String(x).replace("Infinity", "inf").replace("NaN", "nan");

/** Writes one function's instructions. A pure one is written once, in the outermost loop that has its operands. */
export class Emitter {
  readonly format: (typeof PRECISIONS)[Precision];
  readonly #locals: string[] = [];
  readonly #blocks: string[][] = [[]];
  readonly #written = new Map<string, Value>();

  constructor(precision: Precision) {
    this.format = PRECISIONS[precision];
  }

  get depth(): number {
    return this.#blocks.length - 1;
  }

  declare(type: "i32" | "v128"): string {
    const local = `$v${this.#locals.length}`;
    this.#locals.push(`(local ${local} ${type})`);
    return local;
  }

  statement(code: string): void {
    this.#blocks[this.depth].push(code);
  }

  /** The statements that `body` writes, as text. */
  nested(body: () => void): string {
    this.#blocks.push([]);
    body();
    return this.#blocks.pop()?.join("\n") ?? "";
  }

  /** Computes a vector at this point, or else at the end of what is written so far at `depth`. */
  assign(code: string, depth: number = this.depth): Value {
    const local = this.declare("v128");
    this.#blocks[depth].push(`(local.set ${local} ${code})`);
    return { local, depth };
  }

  pure(instruction: string, operands: readonly (Value | number)[], immediate = ""): Value {
    const values = operands.map((operand) => (typeof operand === "number" ? this.constant(operand) : operand));
    const code = `(${instruction} ${values.map(({ local }) => `(local.get ${local})`).join(" ")} ${immediate})`;
    const value = this.#written.get(code) ?? this.assign(code, Math.max(0, ...values.map(({ depth }) => depth)));
    this.#written.set(code, value);
    return value;
  }

  constant(x: number): Value {
    const { float, lanes, Floats } = this.format;
    return this.pure("v128.const", [], `${float} ${` ${literal(Floats.of(x)[0])}`.repeat(lanes)}`);
  }

  float(name: string, ...operands: (Value | number)[]): Value {
    return this.pure(`${this.format.float}.${name}`, operands);
  }

  /** Integer arithmetic on the bits of each lane. A number stands for the bits of that float. */
  int(name: string, ...operands: (Value | number)[]): Value {
    return this.pure(`${this.format.int}.${name}`, operands);
  }

  shift(name: "shl" | "shr_u", value: Value, bits: number): Value {
    return this.pure(`${this.format.int}.${name}`, [value], `(i32.const ${bits})`);
  }

  select(mask: Value, yes: Value | number, no: Value | number): Value {
    return this.pure("v128.bitselect", [yes, no, mask]);
  }

  text(): string {
    return `${this.#locals.join(" ")}\n${this.#blocks[0].join("\n")}`;
  }
}

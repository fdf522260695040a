import { type Expr, isVariable, type Operation, type Variable } from "../expr/expr.ts";
import { add } from "../expr/functions.ts";
import { tabulate } from "../range.ts";
import { erfcx, exp, log, nextUniform, series } from "./elementary.ts";
import { Emitter, type Value } from "./emitter.ts";
import { type Precision, VECTOR } from "./precision.ts";

/** A 32-bit integer that all lanes share: a count, or an address in bytes. */
export type Int = number | { readonly code: string };

const code = (int: Int): string => (typeof int === "number" ? `(i32.const ${int})` : int.code);

export const plus = (a: Int, b: Int): Int => ({ code: `(i32.add ${code(a)} ${code(b)})` });
export const times = (a: Int, b: Int): Int => ({ code: `(i32.mul ${code(a)} ${code(b)})` });

/** An address that advances with a loop. */
export type Cursor = readonly [start: Int, stride: Int];

/** A vector that can change, such as a running sum. `get` gives its value at that point of the kernel. */
export interface Cell {
  get(): Variable;
  set(value: Expr): void;
  add(value: Expr): void;
}

/**
 * Writes one SIMD function. Calls on it are statements, run in order; expressions are pure, so they are shared
 * and lifted out of loops. A `slot` counts items of the kind read or written, from the address.
 */
export class Kernel {
  readonly #out: Emitter;
  readonly #values = new Map<string | Operation, Value>();

  constructor(precision: Precision) {
    this.#out = new Emitter(precision);
  }

  /** Bytes in one of this kernel's numbers. */
  get floatBytes(): number {
    return this.#out.format.bytes;
  }

  load(address: Int, slot = 0): Variable {
    return this.#named(this.#load(address, slot));
  }

  loadAll(address: Int, count: number, firstSlot = 0): Variable[] {
    return tabulate(count, (k) => this.load(address, firstSlot + k));
  }

  /** One number, copied to every lane. */
  splat(address: Int, slot = 0): Variable {
    const bytes = this.floatBytes;
    return this.#named(this.#out.assign(`(v128.load${8 * bytes}_splat offset=${slot * bytes} ${code(address)})`));
  }

  splatAll(address: Int, count: number, firstSlot = 0): Variable[] {
    return tabulate(count, (k) => this.splat(address, firstSlot + k));
  }

  loadInt(address: Int, slot = 0): Int {
    return this.keep({ code: `(i32.load offset=${4 * slot} ${code(address)})` });
  }

  /** Computes an integer once, for use in many places. */
  keep(int: Int): Int {
    const local = this.#out.declare("i32");
    this.#out.statement(`(local.set ${local} ${code(int)})`);
    return { code: `(local.get ${local})` };
  }

  /** The integer as a float, in every lane. */
  toFloat(int: Int): Variable {
    const { float } = this.#out.format;
    return this.#named(this.#out.assign(`(${float}.splat (${float.slice(0, 3)}.convert_i32_s ${code(int)}))`));
  }

  store(address: Int, slot: number, value: Expr): void {
    this.#store(address, slot, this.#compile(value));
  }

  storeAll(address: Int, values: readonly Expr[], firstSlot = 0): void {
    for (const [k, value] of values.entries()) this.store(address, firstSlot + k, value);
  }

  /** Adds to the vectors in memory. */
  addAll(address: Int, values: readonly Expr[], firstSlot = 0): void {
    for (const [k, value] of values.entries()) {
      if (value !== 0) this.store(address, firstSlot + k, add(this.load(address, firstSlot + k), value));
    }
  }

  cell(initial: Expr): Cell {
    const local = this.#out.declare("v128");
    const get = (): Variable => this.#named(this.#out.assign(`(local.get ${local})`));
    const set = (value: Expr): void =>
      this.#out.statement(`(local.set ${local} (local.get ${this.#compile(value).local}))`);
    set(initial);
    return { get, set, add: (value) => set(add(get(), value)) };
  }

  /** Runs `body` `count` times, with the present address of each cursor. */
  loop(count: Int, cursors: readonly Cursor[], body: (...at: Int[]) => void): void {
    const out = this.#out;
    const steps = [[count, -1] as const, ...cursors].map(([start, stride]) => {
      const local = out.declare("i32");
      out.statement(`(local.set ${local} ${code(start)})`);
      const at = { code: `(local.get ${local})` };
      return { at, advance: `(local.set ${local} ${code(plus(at, stride))})` };
    });
    const [remaining, ...positions] = steps.map(({ at }) => at);
    const inside = out.nested(() => body(...positions));
    const advances = steps.map(({ advance }) => advance).join(" ");
    out.statement(`(if ${remaining.code} (then (loop ${inside} ${advances} (br_if 0 ${remaining.code}))))`);
  }

  /** Calls another function of the same module. */
  call(name: string, ...args: Int[]): void {
    this.#out.statement(`(call $${name} ${args.map(code).join(" ")})`);
  }

  /** Uniforms strictly between 0 and 1, from the streams at `state` (see `Machine.streams`). Single precision only. */
  uniforms(state: Int, count: number): Variable[] {
    const words = tabulate(4, (slot) => this.#load(state, slot));
    const drawn = tabulate(count, () => this.#named(nextUniform(this.#out, words)));
    for (const [slot, word] of words.entries()) this.#store(state, slot, word);
    return drawn;
  }

  text(): string {
    return this.#out.text();
  }

  #load(address: Int, slot: number): Value {
    return this.#out.assign(`(v128.load offset=${slot * VECTOR} ${code(address)})`);
  }

  #store(address: Int, slot: number, { local }: Value): void {
    this.#out.statement(`(v128.store offset=${slot * VECTOR} ${code(address)} (local.get ${local}))`);
  }

  #named(value: Value): Variable {
    this.#values.set(value.local, value);
    return { name: value.local };
  }

  #compile(expr: Expr): Value {
    if (typeof expr === "number") return this.#out.constant(expr);
    const key = isVariable(expr) ? expr.name : expr;
    const known = this.#values.get(key);
    if (known) return known;
    if (isVariable(expr)) throw new Error(`The kernel has no value for ${expr.name}.`);
    const value = this.#lower(expr);
    this.#values.set(key, value);
    return value;
  }

  #lower({ op, args }: Operation): Value {
    const out = this.#out;
    if (op === "withLog") return this.#compile(args[0]);
    if (op === "series") return series(out, this.#compile(args[0]), Number(args[1]), args.slice(2).map(Number));
    const operands = args.map((arg) => this.#compile(arg));
    const [a, b, yes, no] = operands;
    switch (op) {
      case "exp":
        return exp(out, a);
      case "log":
        return log(out, a);
      case "erfcx":
        return erfcx(out, a);
      case "ifLess":
        return out.select(out.float("lt", a, b), yes, no);
      case "min":
      case "max":
        return out.float(`p${op}`, a, b);
      default:
        return out.float(op, ...operands);
    }
  }
}

import { boundsOf } from "../expr/bounds.ts";
import { type Expr, isVariable, type Operation, type Variable } from "../expr/expr.ts";
import { OFF_ZERO } from "../expr/exprel.ts";
import { add } from "../expr/functions.ts";
import { tabulate } from "../range.ts";
import { erfcx, exp, expm1, log, nextUniform, series } from "./elementary.ts";
import type { Emitter, Value } from "./emitter.ts";
import { VECTOR } from "./precision.ts";
import * as wasm from "./wasm.ts";

/** A 32-bit integer that all lanes share: a count, or an address in bytes. */
export type Int = number | { readonly code: wasm.Code };

const code = (int: Int): wasm.Code => (typeof int === "number" ? wasm.intConstant(int) : int.code);

export const plus = (a: Int, b: Int): Int => ({ code: code(a) + code(b) + wasm.I32.add });
export const times = (a: Int, b: Int): Int => ({ code: code(a) + code(b) + wasm.I32.mul });

const isNegation = (expr: Expr): boolean => typeof expr === "object" && !isVariable(expr) && expr.op === "neg";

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
  readonly #functions: readonly string[];
  #waitingStores?: wasm.Code[];

  /** `functions` names those of the module, in order. */
  constructor(out: Emitter, functions: readonly string[]) {
    this.#out = out;
    this.#functions = functions;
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
    const load = wasm.vector(this.#out.opcodes.loadSplat) + wasm.access(bytes, slot * bytes);
    return this.#named(this.#out.assign(code(address) + load));
  }

  splatAll(address: Int, count: number, firstSlot = 0): Variable[] {
    return tabulate(count, (k) => this.splat(address, firstSlot + k));
  }

  /** For each lane, `count` numbers from the item at that lane's `position`, in items of `count`. Single precision only. */
  gather(address: Int, position: Expr, count: number): Variable[] {
    const { extractInt, load, truncate } = wasm.LANE;
    const positions = wasm.getLocal(this.#compile(position).local) + wasm.vector(truncate);
    const [first, ...others] = tabulate(4, (lane) => {
      const own = { code: positions + wasm.onLane(extractInt, lane) };
      return code(this.keep(plus(address, times(own, 4 * count))));
    });
    return tabulate(count, (slot) => {
      const access = wasm.access(4, 4 * slot);
      const loads = others.reduce(
        (earlier, item, k) => item + earlier + wasm.onLane(load, k + 1, access),
        first + wasm.vector(this.#out.opcodes.loadSplat) + access,
      );
      return this.#named(this.#out.assign(loads));
    });
  }

  loadInt(address: Int, slot = 0): Int {
    return this.keep({ code: code(address) + wasm.loadInt(4 * slot) });
  }

  /** Computes an integer once, for use in many places. */
  keep(int: Int): Int {
    const local = this.#out.declare("i32");
    this.#out.statement(code(int) + wasm.setLocal(local));
    return { code: wasm.getLocal(local) };
  }

  /** The integer as a float, in every lane. */
  toFloat(int: Int): Variable {
    const convert = this.floatBytes === 4 ? wasm.I32.toF32 : wasm.I32.toF64;
    return this.#named(this.#out.assign(code(int) + convert + wasm.vector(this.#out.opcodes.splat)));
  }

  /** 1 if any bit of any lane is set, and otherwise 0. A loop of that count is a branch. */
  anyLane(value: Expr): Int {
    return { code: wasm.getLocal(this.#compile(value).local) + wasm.vector(wasm.V128.anyTrue) };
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
    const get = (): Variable => this.#named(this.#out.assign(wasm.getLocal(local)));
    const set = (value: Expr): void =>
      this.#out.statement(wasm.getLocal(this.#compile(value).local) + wasm.setLocal(local));
    set(initial);
    return { get, set, add: (value) => set(add(get(), value)) };
  }

  /** Runs `body` `count` times, with the present address of each cursor. */
  loop(count: Int, cursors: readonly Cursor[], body: (...at: Int[]) => void): void {
    const out = this.#out;
    const steps = [[count, -1] as const, ...cursors].map(([start, stride]) => {
      const local = out.declare("i32");
      out.statement(code(start) + wasm.setLocal(local));
      const at = { code: wasm.getLocal(local) };
      return { at, advance: code(plus(at, stride)) + wasm.setLocal(local) };
    });
    const [remaining, ...positions] = steps.map(({ at }) => at);
    const inside = out.nested(() => body(...positions));
    const advances = steps.map(({ advance }) => advance).join("");
    out.statement(wasm.whileLoop(remaining.code, inside + advances));
  }

  /**
   * A loop whose passes do not read what other passes store. It runs `width` of them side by side, since a processor
   * looks too little ahead to overlap long chains of arithmetic, such as those of `exp`. Too wide a loop runs out of registers.
   */
  overlapped(count: Int, cursors: readonly Cursor[], body: (...at: Int[]) => void, width = 2): void {
    const [groups, rest] = [wasm.I32.quotient, wasm.I32.remainder].map((divide) =>
      this.keep({ code: code(count) + code(width) + divide }),
    );
    const wide = cursors.map(([start, stride]): Cursor => [start, times(stride, width)]);
    this.loop(groups, wide, (...at) => {
      // A store would keep the next pass's loads behind it.
      this.#waitingStores = [];
      for (let pass = 0; pass < width; pass++) body(...at.map((own, c) => plus(own, times(cursors[c][1], pass))));
      for (const store of this.#waitingStores) this.#out.statement(store);
      this.#waitingStores = undefined;
    });
    this.loop(
      rest,
      wide.map(([start, stride], c): Cursor => [plus(start, times(stride, groups)), cursors[c][1]]),
      body,
    );
  }

  /** Calls another function of the same module. */
  call(name: string, ...args: Int[]): void {
    if (!this.#functions.includes(name)) throw new Error(`The module has no function ${name}.`);
    this.#out.statement(args.map(code).join("") + wasm.callFunction(this.#functions.indexOf(name)));
  }

  /** Uniforms strictly between 0 and 1, from the streams at `state` (see `Machine.streams`). Single precision only. */
  uniforms(state: Int, count: number): Variable[] {
    const words = tabulate(4, (slot) => this.#load(state, slot));
    const drawn = tabulate(count, () => this.#named(nextUniform(this.#out, words)));
    for (const [slot, word] of words.entries()) this.#store(state, slot, word);
    return drawn;
  }

  #load(address: Int, slot: number): Value {
    return this.#out.assign(code(address) + wasm.vector(wasm.V128.load) + wasm.access(VECTOR, slot * VECTOR));
  }

  #store(address: Int, slot: number, { local }: Value): void {
    const store = wasm.vector(wasm.V128.store) + wasm.access(VECTOR, slot * VECTOR);
    const statement = code(address) + wasm.getLocal(local) + store;
    if (this.#waitingStores) this.#waitingStores.push(statement);
    else this.#out.statement(statement);
  }

  #named(value: Value): Variable {
    const name = `$v${value.local}`;
    this.#values.set(name, value);
    return { name };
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
    // Derivatives are full of these, and a subtraction saves an instruction.
    const negated = op === "add" ? args.findLastIndex(isNegation) : -1;
    if (negated >= 0)
      return out.lanewise("sub", this.#compile(args[1 - negated]), this.#compile((args[negated] as Operation).args[0]));
    const operands = args.map((arg) => this.#compile(arg));
    const [a, b, yes, no] = operands;
    switch (op) {
      case "exp":
        return exp(out, a, boundsOf(args[0]));
      case "expm1":
        return expm1(out, a);
      case "exprel": {
        const nonZero = out.lanewise("add", a, OFF_ZERO);
        return out.lanewise("div", expm1(out, nonZero), nonZero);
      }
      // V8 would build the mask of these two anew at every use.
      case "neg":
        return out.bitwise("xor", a, -0);
      case "abs":
        return out.bitwise("andNot", a, -0);
      case "log":
        return log(out, a);
      case "erfcx":
        return erfcx(out, a);
      case "ifLess":
        // A mask alone takes a third of the instructions of a selection.
        if (Object.is(args[3], 0)) return out.bitwise("and", out.lanewise("lt", a, b), yes);
        return out.select(out.lanewise("lt", a, b), yes, no);
      case "min":
      case "max":
        return out.lanewise(`p${op}`, a, b);
      default:
        return out.lanewise(op, ...operands);
    }
  }
}

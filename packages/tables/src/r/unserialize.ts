// R's binary serialization, as "R Internals" describes it. Nothing in a file is ever run: code is only stepped over.
import { InputError } from "@certeq/task";
import { count, LIMITS } from "../limits.ts";
import type { Cursor } from "../read/cursor.ts";
import type { Cell } from "../table.ts";
import { fromRecipe, inherits, type RValue, textAt } from "./values.ts";

const TYPE = {
  ...{ symbol: 1, environment: 4, special: 7, builtin: 8, char: 9, logical: 10, integer: 13, double: 14, complex: 15 },
  ...{ strings: 16, list: 19, expressions: 20, bytecode: 21, pointer: 22, weakReference: 23, raw: 24, s4: 25 },
  ...{ recipe: 238, codeReference: 243, codeDefinition: 244, reference: 255 },
};
/** Pairlists, and what is stored like one: functions, promises, calls and dots. */
const PAIRS = [2, 3, 5, 6, 17];
/** NULL, the built-in environments, and markers. */
const CONSTANTS = [241, 242, 250, 251, 252, 253, 254];
/** Namespaces, packages and the like, which are stored by name. */
const NAMED = [247, 248, 249];
/** Pairs within compiled code, with attributes and without. */
const CODE_PAIRS = { attributed: [239, 240], plain: [2, 6] };

const HAS_ATTRIBUTES = 1 << 9;
const HAS_TAG = 1 << 10;
const NA_INTEGER = -(2 ** 31);
const DEEPEST = 500;

export class Unserializer {
  readonly #cursor: Cursor;
  /** Symbols and environments, which later objects refer to by their turn. */
  readonly #references: (RValue | undefined)[] = [];
  #objects = 0;
  #depth = 0;

  constructor(cursor: Cursor) {
    this.#cursor = cursor;
    cursor.littleEndian = false;
    cursor.expect("X\n");
    const [version] = [cursor.int32(), cursor.skip(8)];
    if (version !== 2 && version !== 3) throw cursor.damaged(`it has the unknown version ${version}`);
    // The name of the writer's own encoding.
    if (version === 3) cursor.skip(cursor.unsigned(4));
  }

  read(flags = this.#cursor.int32()): RValue | undefined {
    return this.#nested(() => this.#object(flags));
  }

  #nested<Value>(read: () => Value): Value {
    if (++this.#depth > DEEPEST || ++this.#objects > LIMITS.rObjects) {
      const limit = this.#depth > DEEPEST ? `${DEEPEST} levels of nesting` : count(LIMITS.rObjects, "object");
      throw new InputError(
        `${this.#cursor.file} is past the limit of ${limit}. Save the data frame alone, with saveRDS.`,
      );
    }
    const value = read();
    this.#depth--;
    return value;
  }

  #skipObjects(number: number): undefined {
    for (let i = 0; i < number; i++) this.read();
  }

  #remember(value?: RValue): RValue | undefined {
    this.#references.push(value);
    return value;
  }

  #object(flags: number): RValue | undefined {
    const [cursor, type] = [this.#cursor, flags & 255];
    if (CONSTANTS.includes(type)) return undefined;
    if (PAIRS.includes(type)) return this.#pairlist(flags);
    if (NAMED.includes(type)) {
      cursor.skip(4);
      return this.#remember(this.#skipObjects(cursor.unsigned(4)));
    }
    if (type === TYPE.reference) return this.#references[(flags >>> 8 || cursor.int32()) - 1];
    if (type === TYPE.symbol) return this.#remember(this.read());
    if (type === TYPE.environment) {
      cursor.skip(4);
      this.#remember();
      return this.#skipObjects(4);
    }
    if (type === TYPE.recipe) {
      const [info, state, attributes] = [this.read(), this.read(), this.read()];
      const value = fromRecipe(textAt(info?.items?.[0], 0), state);
      return value && { ...value, attributes };
    }
    const start = cursor.at;
    const body = this.#body(type);
    const attributes = flags & HAS_ATTRIBUTES ? this.read() : undefined;
    const value = body && { ...body, attributes };
    return value && type === TYPE.double && inherits(value, "integer64") ? this.#longIntegers(value, start + 4) : value;
  }

  /** data.table keeps long ids as 64-bit integers in the place of doubles. */
  #longIntegers(value: RValue, start: number): RValue {
    const at = (i: number): Cell => {
      const integer = this.#cursor.bytes.readBigInt64BE(start + 8 * i);
      return integer === -(2n ** 63n) ? null : String(integer);
    };
    return { ...value, at };
  }

  #pairlist(first: number): RValue {
    const [items, tags]: [(RValue | undefined)[], string[]] = [[], []];
    let flags = first;
    for (; PAIRS.includes(flags & 255); flags = this.#cursor.int32()) {
      if (flags & HAS_ATTRIBUTES) this.read();
      tags.push(flags & HAS_TAG ? textAt(this.read(), 0) : "");
      items.push(this.read());
    }
    this.read(flags);
    return { length: items.length, items, tags };
  }

  #body(type: number): RValue | undefined {
    const cursor = this.#cursor;
    if (type === TYPE.s4) return undefined;
    if (type === TYPE.pointer || type === TYPE.weakReference) {
      this.#remember();
      return this.#skipObjects(type === TYPE.pointer ? 2 : 0);
    }
    if (type === TYPE.char) return this.#texts(Int32Array.of(this.#skipText()));
    const length = cursor.unsigned(4);
    if (type === TYPE.bytecode) return this.#skipBytecode();
    if (length > cursor.bytes.length - cursor.at) throw cursor.damaged("it ends too soon");
    if (type === TYPE.logical || type === TYPE.integer) {
      const start = cursor.skip(4 * length);
      const at = (i: number): Cell => {
        const value = cursor.bytes.readInt32BE(start + 4 * i);
        return value === NA_INTEGER ? null : type === TYPE.integer ? value : value ? "TRUE" : "FALSE";
      };
      return { length, at };
    }
    if (type === TYPE.double) {
      const start = cursor.skip(8 * length);
      const at = (i: number): Cell => {
        const value = cursor.doubleAt(start + 8 * i);
        return Number.isFinite(value) ? value : Number.isNaN(value) ? null : String(value);
      };
      return { length, at };
    }
    if (type === TYPE.strings) {
      if (8 * length > cursor.bytes.length - cursor.at) throw cursor.damaged("it ends too soon");
      const places = new Int32Array(length).map(() => {
        if ((cursor.int32() & 255) !== TYPE.char) throw cursor.damaged("a text is missing");
        return this.#skipText();
      });
      return this.#texts(places);
    }
    if (type === TYPE.list || type === TYPE.expressions) {
      const items: (RValue | undefined)[] = [];
      while (items.length < length) items.push(this.read());
      return { length, items };
    }
    if (![TYPE.special, TYPE.builtin, TYPE.raw, TYPE.complex].includes(type)) {
      throw cursor.damaged(`it has an object of the unknown type ${type}`);
    }
    cursor.skip(type === TYPE.complex ? 16 * length : length);
    return undefined;
  }

  /** Returns where the text's length is. NA has the length -1. */
  #skipText(): number {
    const place = this.#cursor.at;
    this.#cursor.skip(Math.max(0, this.#cursor.int32()));
    return place;
  }

  #texts(places: Int32Array): RValue {
    const at = (i: number): Cell => {
      const length = this.#cursor.bytes.readInt32BE(places[i]);
      return length < 0 ? null : this.#cursor.textAt(places[i] + 4, length);
    };
    return { length: places.length, at };
  }

  #skipBytecode(): undefined {
    this.read();
    for (let left = this.#cursor.unsigned(4); left > 0; left--) {
      const type = this.#cursor.int32();
      this.#nested(() => (type === TYPE.bytecode ? this.#skipBytecode() : this.#skipConstant(type)));
    }
  }

  #skipConstant(first: number): undefined {
    const cursor = this.#cursor;
    for (let type = first; ; type = cursor.int32()) {
      if (type === TYPE.codeReference || type === TYPE.codeDefinition) cursor.skip(4);
      if (type === TYPE.codeReference) return;
      if (type === TYPE.codeDefinition) type = cursor.int32();
      const hasAttributes = CODE_PAIRS.attributed.includes(type);
      if (!hasAttributes && !CODE_PAIRS.plain.includes(type)) return this.#skipObjects(1);
      this.#skipObjects(hasAttributes ? 2 : 1);
      this.#nested(() => this.#skipConstant(cursor.int32()));
    }
  }
}

import type { Random } from "../random.ts";
import { tabulate } from "../range.ts";
import { recentResults } from "../recent.ts";
import { Emitter } from "./emitter.ts";
import { type Int, Kernel } from "./kernel.ts";
import { type Floats, PRECISIONS, type Precision, VECTOR } from "./precision.ts";
import { getLocal, moduleBytes, type WasmFunction } from "./wasm.ts";

/** Writes a function whose parameters are the integers that follow `kernel`. List each one: they are counted. */
export type KernelBody = (kernel: Kernel, ...args: Int[]) => void;

const PAGE = 65536;
const recentModules = recentResults<WebAssembly.Module>(64);

function assemble(precision: Precision, bodies: Record<string, KernelBody | WasmFunction>): WebAssembly.Module {
  const functions = Object.entries(bodies).map(([name, body]) => {
    if (typeof body !== "function") return body;
    const count = body.length - 1;
    const out = new Emitter(precision, count);
    body(new Kernel(out, Object.keys(bodies)), ...tabulate(count, (k) => ({ code: getLocal(k) })));
    return out.finished(name);
  });
  return new WebAssembly.Module(moduleBytes(functions));
}

/** 1 MiB, and the 4 GiB that WebAssembly can address. */
const [FIRST_CAPACITY, MOST_PAGES] = [16, 65536];

/** Without a maximum, a memory would reserve 4 GiB of address space, which schedulers limit. */
function newMemory(pages: number, capacity: number): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: capacity });
  } catch (cause) {
    throw new RangeError(
      `There is no room for ${Math.ceil((pages * PAGE) / 2 ** 20)} MiB of WebAssembly memory. Under a limit on address space (ulimit -v), ` +
        "start Node with NODE_OPTIONS=--disable-wasm-trap-handler, without which it reserves 10 GB for each memory.",
      { cause },
    );
  }
}

/** The zeroed memory of the machine that was last released. */
let spare: { memory: WebAssembly.Memory; capacity: number } | undefined;

/** Compiled SIMD functions with a memory of their own. Addresses are in bytes. */
export class Machine<Name extends string = string> {
  readonly precision: Precision;
  readonly lanes: number;
  /** Any allocation may replace the functions in this object, though never the object. */
  readonly run = {} as Record<Name, (...args: number[]) => void>;
  readonly #module: WebAssembly.Module;
  #capacity: number;
  #memory: WebAssembly.Memory;
  #used = 0;

  /** `key` is JSON data that determines the functions: an equal key reuses the compiled module. */
  constructor(key: unknown, precision: Precision, bodies: () => Record<Name, KernelBody | WasmFunction>) {
    this.precision = precision;
    this.lanes = PRECISIONS[precision].lanes;
    this.#module = recentModules([precision, key], () => assemble(precision, bodies()));
    this.#capacity = spare?.capacity ?? FIRST_CAPACITY;
    this.#memory = spare?.memory ?? newMemory(1, FIRST_CAPACITY);
    spare = undefined;
    this.#instantiate();
  }

  /** Zeroed room for `count` vectors. Any allocation may empty the views taken before it. */
  vectors(count: number): number {
    const address = this.#used;
    this.#used += Math.ceil(count) * VECTOR;
    const missing = this.#used - this.#memory.buffer.byteLength;
    if (missing > 0) this.#grow(Math.ceil((missing + this.#used / 4) / PAGE), address);
    return address;
  }

  putFloats(values: ArrayLike<number>): number {
    const address = this.vectors(values.length / this.lanes);
    this.floats(address, values.length).set(values);
    return address;
  }

  putInts(values: ArrayLike<number>): number {
    const address = this.vectors(values.length / 4);
    this.ints(address, values.length).set(values);
    return address;
  }

  /** One random stream for each lane, for `Kernel.uniforms`. */
  streams(random: Random): number {
    return this.putInts(tabulate(16, () => random.uint32()));
  }

  /** A view of `count` numbers. Lane `l` of vector `k` is at `k * lanes + l`. */
  floats(address: number, count: number): Floats {
    const Floats: new (buffer: ArrayBuffer, at: number, count: number) => Floats = PRECISIONS[this.precision].Floats;
    return new Floats(this.#memory.buffer, address, count);
  }

  ints(address: number, count: number): Int32Array {
    return new Int32Array(this.#memory.buffer, address, count);
  }

  /** One lane of `count` vectors. */
  readLane(address: number, lane: number, count: number): number[] {
    const view = this.floats(address, count * this.lanes);
    return tabulate(count, (k) => view[k * this.lanes + lane]);
  }

  writeLane(address: number, lane: number, values: ArrayLike<number>): void {
    const view = this.floats(address, values.length * this.lanes);
    for (let k = 0; k < values.length; k++) view[k * this.lanes + lane] = values[k];
  }

  /**
   * Hands the memory to the next machine. Neither this one nor any view of it may be used again. It is optional, and pays
   * where large machines follow one another, since each new memory brings on a collection of garbage.
   */
  release(): void {
    new Uint8Array(this.#memory.buffer, 0, this.#used).fill(0);
    spare = { memory: this.#memory, capacity: this.#capacity };
  }

  #instantiate(): void {
    Object.assign(this.run, new WebAssembly.Instance(this.#module, { host: { memory: this.#memory } }).exports);
  }

  /** Grows in place while the capacity lasts, and then moves the bytes in use to a larger memory. */
  #grow(added: number, bytesInUse: number): void {
    const old = this.#memory;
    const pages = old.buffer.byteLength / PAGE + added;
    if (pages <= this.#capacity) {
      old.grow(added);
      return;
    }
    this.#capacity = Math.min(2 * pages, MOST_PAGES);
    this.#memory = newMemory(pages, this.#capacity);
    new Uint8Array(this.#memory.buffer).set(new Uint8Array(old.buffer, 0, bytesInUse));
    // Empties the old views, as growing in place does, so that none can be read by mistake.
    old.grow(0);
    this.#instantiate();
  }
}

import { InputError } from "@certeq/task";
import { decodeText } from "./text.ts";

/** Walks through a file's bytes. Every step is checked, so no count in a damaged file can outrun its size. */
export class Cursor {
  readonly file: string;
  readonly bytes: Buffer;
  readonly #program: string;
  decode: (bytes: Uint8Array) => string = decodeText;
  littleEndian = true;
  at = 0;

  constructor(file: string, bytes: Buffer, program: string) {
    this.#program = program;
    this.file = file;
    this.bytes = bytes;
  }

  damaged(reason: string): InputError {
    return new InputError(`${this.file} is a damaged ${this.#program} file: ${reason}. Save or copy it again.`);
  }

  /** Returns where the skipped bytes start. */
  skip(length: number): number {
    if (length > this.bytes.length - this.at) throw this.damaged("it ends too soon");
    this.at += length;
    return this.at - length;
  }

  unsignedAt(at: number, length: number): number {
    let value = 0;
    for (let i = 0; i < length; i++) value = value * 256 + this.bytes[at + (this.littleEndian ? length - 1 - i : i)];
    return value;
  }

  unsigned(length: number): number {
    return this.unsignedAt(this.skip(length), length);
  }

  int32(): number {
    return this.unsigned(4) | 0;
  }

  doubleAt(at: number): number {
    return this.littleEndian ? this.bytes.readDoubleLE(at) : this.bytes.readDoubleBE(at);
  }

  /** The text in a field, which ends at a zero byte if it is shorter. */
  textAt(at: number, length: number): string {
    const field = this.bytes.subarray(at, at + length);
    const end = field.indexOf(0);
    return this.decode(end < 0 ? field : field.subarray(0, end));
  }

  text(length: number): string {
    return this.textAt(this.skip(length), length);
  }

  /** Steps over `mark` if it comes next. */
  accept(mark: string): boolean {
    const found = this.bytes.toString("latin1", this.at, this.at + mark.length) === mark;
    if (found) this.at += mark.length;
    return found;
  }

  expect(mark: string): void {
    if (!this.accept(mark)) throw this.damaged(`${mark} should be at byte ${this.at}`);
  }

  within<Value>(tag: string, read: () => Value): Value {
    this.expect(`<${tag}>`);
    const value = read();
    this.expect(`</${tag}>`);
    return value;
  }
}

/// <reference path="./saxen.d.ts" />
// A workbook is a zip of XML parts. They are streamed, so that memory stays flat and limits bite early.
import { crc32 } from "node:zlib";
import { InputError } from "@certeq/task";
import { Parser } from "saxen";
import yauzl from "yauzl";
import { LIMITS, mebibytes } from "../limits.ts";

/** Tags come without their namespace prefix. */
export interface XmlVisitor {
  open?(tag: string, attributes: () => Record<string, string>, decode: (text: string) => string): void;
  /** `text` is what stood just before the closing tag. */
  close?(tag: string, text: string): void;
  /** Ends the reading early. */
  done?(): boolean;
}

export type VisitPart = (path: string, visitor: XmlVisitor) => Promise<void>;

/** Excel allows 32,767 characters in a cell. */
const LONGEST_TEXT = 2 ** 20;

const localName = (tag: string): string => tag.slice(tag.indexOf(":") + 1);

async function visitXml(chunks: AsyncIterable<string>, visitor: XmlVisitor): Promise<void> {
  let text = "";
  let sinceTag = 0;
  const parser = new Parser()
    .on("openTag", (tag, attributes, decode) => {
      text = "";
      sinceTag = 0;
      visitor.open?.(localName(tag), attributes, decode);
    })
    .on("text", (piece, decode) => {
      text += decode(piece);
    })
    .on("cdata", (piece) => {
      text += piece;
    })
    .on("closeTag", (tag) => visitor.close?.(localName(tag), text))
    .on("error", (error) => {
      throw error;
    });
  for await (const chunk of chunks) {
    sinceTag += chunk.length;
    if (sinceTag > LONGEST_TEXT) throw new Error(`a cell is past the limit of ${mebibytes(LONGEST_TEXT)}`);
    parser.write(chunk);
    if (visitor.done?.()) return;
  }
  parser.end();
}

/** yauzl leaves the checksum to its caller. Without it, a damaged byte could pass as another number. */
async function* checkedText(chunks: AsyncIterable<Buffer>, expected: number): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let checksum = 0;
  for await (const chunk of chunks) {
    checksum = crc32(chunk, checksum);
    yield decoder.decode(chunk, { stream: true });
  }
  if (checksum !== expected) throw new Error("a checksum is wrong");
}

/** The unpacked sizes that the archive states are checked here, and yauzl holds each part to its own. */
export async function openArchive(file: string, bytes: Buffer): Promise<VisitPart> {
  const zip = await yauzl.fromBufferPromise(bytes, { validateEntrySizes: true });
  const entries = new Map<string, yauzl.Entry>();
  let unpacked = 0;
  for await (const entry of zip.eachEntry()) {
    entries.set(entry.fileName.toLowerCase(), entry);
    unpacked += entry.uncompressedSize;
    if (unpacked > LIMITS.bytes) {
      throw new InputError(`${file} unpacks past the limit of ${mebibytes(LIMITS.bytes)}. Save the sheet as CSV.`);
    }
  }
  return async (path, visitor) => {
    const entry = entries.get(path.toLowerCase());
    if (!entry) throw new Error(`it has no ${path}`);
    await visitXml(checkedText(await zip.openReadStreamPromise(entry), entry.crc32), visitor);
  };
}

/// <reference path="./saxen.d.ts" />
// A workbook is a zip of XML parts. They are streamed, so that memory stays flat and limits bite early.
import { InputError } from "@certeq/task";
import { Parser } from "saxen";
import { mebibytes } from "../limits.ts";
import { isWorkbook, openZip, type ZipEntry } from "../read/zip.ts";

/** Tags come without their namespace prefix. */
export interface XmlVisitor {
  open?(tag: string, attributes: () => Record<string, string>, decode: (text: string) => string): void;
  /** `text` is what stood just before the closing tag. */
  close?(tag: string, text: string): void;
  /** Ends the reading early. */
  done?(): boolean;
}

export type VisitPart = (path: string, visitor: XmlVisitor) => Promise<void>;

export interface Archive {
  has(path: string): boolean;
  readonly visit: VisitPart;
}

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

async function* textOf(entry: ZipEntry): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const chunk of entry.chunks()) yield decoder.decode(chunk, { stream: true });
}

export async function openArchive(file: string, bytes: Buffer): Promise<Archive> {
  const entries = await openZip(file, bytes);
  if (!isWorkbook(file, entries)) throw new InputError(`${file} is a zip archive among other files. Unpack it first.`);
  const byPath = new Map(entries.map((entry) => [entry.name.toLowerCase(), entry]));
  return {
    has: (path) => byPath.has(path.toLowerCase()),
    async visit(path, visitor) {
      const entry = byPath.get(path.toLowerCase());
      if (!entry) throw new Error(`it has no ${path}`);
      await visitXml(textOf(entry), visitor);
    },
  };
}

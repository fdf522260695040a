import { crc32 } from "node:zlib";
import { InputError } from "@certeq/task";
import yauzl from "yauzl";
import { quote } from "../faults.ts";
import { checkFileCount, checkUnpacked } from "../limits.ts";

export interface ZipEntry {
  readonly name: string;
  chunks(): AsyncGenerator<Buffer>;
}

/** yauzl leaves the checksum to its caller. Without it, a damaged byte could pass as another number. */
async function* checkedChunks(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncGenerator<Buffer> {
  if (entry.isEncrypted()) throw new Error("it has a password");
  let checksum = 0;
  for await (const chunk of await zip.openReadStreamPromise(entry)) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== entry.crc32) throw new Error("a checksum is wrong");
}

function damaged(file: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  return new InputError(
    `${file} is damaged, or cannot be unpacked: ${quote((error as Error).message)}. Save it again.`,
  );
}

/** The unpacked sizes that the archive states are checked here, and yauzl holds each entry to its own. */
export async function openZip(file: string, bytes: Buffer): Promise<ZipEntry[]> {
  try {
    const zip = await yauzl.fromBufferPromise(bytes, { validateEntrySizes: true });
    checkFileCount(file, zip.entryCount);
    const entries: ZipEntry[] = [];
    let unpacked = 0;
    for await (const entry of zip.eachEntry()) {
      entries.push({ name: entry.fileName, chunks: () => checkedChunks(zip, entry) });
      unpacked += entry.uncompressedSize;
      checkUnpacked(file, unpacked);
    }
    return entries;
  } catch (error) {
    throw damaged(file, error);
  }
}

export async function readEntry(file: string, entry: ZipEntry): Promise<Buffer> {
  const chunks: Buffer[] = [];
  try {
    for await (const chunk of entry.chunks()) chunks.push(chunk);
  } catch (error) {
    throw damaged(file, error);
  }
  return Buffer.concat(chunks);
}

/** Documents that are zip archives, by an entry that each has. */
const ZIPPED_OTHERS: readonly [entry: string, what: string][] = [
  ["content.xml", "an OpenDocument file, such as .ods"],
  ["xl/workbook.bin", "a binary .xlsb workbook"],
  ["word/document.xml", "a Word document"],
  ["index/document.iwa", "a document of Apple's Numbers"],
];

/** Whether an archive is a workbook, as against a packed folder. Refuses any other document. */
export function isWorkbook(file: string, entries: readonly ZipEntry[]): boolean {
  const names = new Set(entries.map(({ name }) => name.toLowerCase()));
  const other = ZIPPED_OTHERS.find(([entry]) => names.has(entry));
  if (other) throw new InputError(`${file} is ${other[1]}. Save the table as .xlsx or CSV.`);
  return names.has("_rels/.rels") || names.has("xl/workbook.xml");
}

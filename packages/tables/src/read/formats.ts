// The first bytes tell a file's format, whatever it is called. Readers other than CSV's load only when needed.
import { InputError } from "@certeq/task";
import type { Table } from "../table.ts";
import type { Request } from "./request.ts";

type Reader = (file: string, bytes: Buffer, request: Request) => Table | Promise<Table>;

const startOf = (bytes: Buffer): string => bytes.toString("latin1", 0, 300).replace(/^\xEF\xBB\xBF/, "");
const startsWith =
  (...marks: string[]) =>
  (start: string): boolean =>
    marks.some((mark) => start.startsWith(mark));
const matches =
  (expression: RegExp) =>
  (start: string): boolean =>
    expression.test(start);

const isOldStata = (start: string): boolean => /^[f-s]/.test(start) && start[1] <= "\x02" && start[2] === "\x01";

export const isZip = (bytes: Buffer): boolean => startsWith("PK\x03\x04", "PK\x05\x06")(startOf(bytes));

const READERS: readonly [isIn: (start: string) => boolean, load: () => Promise<Reader>][] = [
  [startsWith("PK\x03\x04"), async () => (await import("../xlsx/read.ts")).readXlsx],
  [
    (start) => start.startsWith("<stata_dta>") || isOldStata(start),
    async () => (await import("../stata/read.ts")).readDta,
  ],
  [startsWith("$FL2", "$FL3"), async () => (await import("../spss/read.ts")).readSav],
  [startsWith("X\n\0\0\0", "RDX2\nX\n", "RDX3\nX\n"), async () => (await import("../r/read.ts")).readR],
  [matches(/^\s*\[\s*\{/), async () => (await import("./json.ts")).readJson],
];

const AS_CSV = "Save the table as CSV";
const UNPACK = "Unpack it first, and give the file or the folder";
const SAVE_IN_R = "If it is R's, save it again with the default options of saveRDS or save";
const IN_PANDAS = "Read it with pandas, and write it with to_csv";

/** Formats that certeq does not read, and the way out of each. */
const OTHERS: readonly [isIn: (start: string) => boolean, what: string, remedy: string][] = [
  [startsWith("\xD0\xCF\x11\xE0"), "an old .xls workbook, or has a password", "Save it as a plain .xlsx or as CSV"],
  [startsWith("PAR1\x15"), "a Parquet file", IN_PANDAS],
  [startsWith("ARROW1\0", "FEA1\0"), "an Arrow or Feather file", IN_PANDAS],
  [startsWith("\x80\x02", "\x80\x03", "\x80\x04", "\x80\x05"), "a Python pickle, such as PsychoPy's .psydat", AS_CSV],
  [startsWith("\x93NUMPY"), "a NumPy array", "Write it with numpy.savetxt"],
  [matches(/^MATLAB \d\.\d MAT-file/), "a MATLAB file", "Write it with writetable or writematrix"],
  [startsWith("\x89HDF"), "an HDF5 file", AS_CSV],
  [
    startsWith("SQLite format 3\0"),
    "an SQLite database",
    "Export the table as CSV, or use the export of the program that wrote it",
  ],
  [
    startsWith(`${"\0".repeat(12)}\xC2\xEA\x81\x60`, "HEADER RECORD*******LIB"),
    "a SAS file",
    "Write it as CSV with PROC EXPORT",
  ],
  [matches(/^.{40}ASCII SPSS PORT FILE/s), "an SPSS portable file", "Save it as .sav"],
  [matches(/^.{8}ENCRYPTEDSAV/s), "an SPSS file with a password", "Save it without one"],
  [
    matches(/^(RD[AB][23]\n|A\n[23]\n\d{6}\n|B\n[^\w\s]\0\0\0)/),
    "an R file in a rare form",
    "Save it again with the default options",
  ],
  [matches(/^BZh\d1AY&SY/), "packed with bzip2", `${UNPACK}. ${SAVE_IN_R}`],
  [startsWith("\xFD7zXZ\0"), "packed with xz", `${UNPACK}. ${SAVE_IN_R}`],
  [startsWith("\x28\xB5\x2F\xFD"), "packed with Zstandard", `${UNPACK}. ${SAVE_IN_R}`],
  [startsWith("7z\xBC\xAF"), "a 7-Zip archive", UNPACK],
  [startsWith("Rar!\x1A"), "a RAR archive", UNPACK],
  [matches(/^.{257}ustar(\0| {2}\0)/s), "a tar archive", UNPACK],
  [startsWith("%PDF-"), "a PDF document", AS_CSV],
  [startsWith("version https://git-lfs"), "a Git LFS pointer to a file", "Fetch the file itself with git lfs pull"],
  [
    matches(/^\s*<(!doctype html|html|\?xml|table)/i),
    "a web page or XML",
    `Check that the file itself was downloaded. ${AS_CSV}`,
  ],
  [matches(/^\s*\{\s*"[^"]*"\s*:/), "JSON, but not a list of rows", AS_CSV],
];

/** The reader for these bytes, unless they are to be read as delimited text. Refuses a format that has none. */
export async function readerFor(file: string, bytes: Buffer): Promise<Reader | undefined> {
  const start = startOf(bytes);
  const other = OTHERS.find(([isIn]) => isIn(start));
  if (other) throw new InputError(`${file} is ${other[1]}. ${other[2]}.`);
  return READERS.find(([isIn]) => isIn(start))?.[1]();
}

import { InputError } from "@certeq/task";

/** The most that a table may hold. `bytes` bounds the files together, and an archive once unpacked. */
export const LIMITS = {
  bytes: 500 * 2 ** 20,
  rows: 5_000_000,
  columns: 32_767,
  cells: 100_000_000,
  files: 100_000,
  jsonBytes: 100 * 2 ** 20,
  rObjects: 2_000_000,
  yamlBytes: 2 ** 20,
  yamlValues: 50_000,
} as const;

export const count = (n: number, noun: string): string =>
  `${String(n).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${n === 1 ? "" : "s"}`;
export const mebibytes = (bytes: number): string => `${Math.ceil(bytes / 2 ** 20)} MiB`;

export function checkShape(file: string, rows: number, columns: number): void {
  if (rows <= LIMITS.rows && columns <= LIMITS.columns && rows * columns <= LIMITS.cells) return;
  const limit =
    rows > LIMITS.rows
      ? count(LIMITS.rows, "row")
      : columns > LIMITS.columns
        ? count(LIMITS.columns, "column")
        : count(LIMITS.cells, "cell");
  throw new InputError(`${file} is past the limit of ${limit}. Keep only the rows and columns that you need.`);
}

const REMEDY = "Keep only what you need.";

export function checkUnpacked(file: string, bytes: number): void {
  if (bytes > LIMITS.bytes)
    throw new InputError(`${file} unpacks past the limit of ${mebibytes(LIMITS.bytes)}. ${REMEDY}`);
}

export function checkTotalSize(place: string, bytes: number): void {
  if (bytes <= LIMITS.bytes) return;
  throw new InputError(`${place}: together, the files are past the limit of ${mebibytes(LIMITS.bytes)}. ${REMEDY}`);
}

export function checkFileCount(place: string, files: number): void {
  if (files > LIMITS.files)
    throw new InputError(`${place} is past the limit of ${count(LIMITS.files, "file")}. ${REMEDY}`);
}

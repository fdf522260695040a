import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The rows of a CSV file with no quoted cell before its last column, by column name. */
export function plainRows(...path) {
  const [header, ...lines] = readFileSync(join(...path), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return lines.map((cells) => Object.fromEntries(header.map((name, at) => [name, cells[at]])));
}

export const largest = (values) => values.reduce((most, value) => Math.max(most, value), -Infinity);

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

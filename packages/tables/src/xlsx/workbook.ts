import { posix } from "node:path";
import { checkShape } from "../limits.ts";
import type { Archive, VisitPart } from "./archive.ts";

/** How a style shows a number: as a date, padded with zeros to a width, or as it is. */
export type Shown = "date" | number | undefined;

export interface Sheet {
  readonly name: string;
  readonly path: string;
  readonly hidden: boolean;
}

export interface Workbook {
  readonly sheets: readonly Sheet[];
  readonly strings: readonly string[];
  readonly styles: readonly Shown[];
  /** The time of day 0, in milliseconds. */
  readonly epoch: number;
  /** Whether its writer asked for every formula to be calculated on opening. */
  readonly awaitsCalculation: boolean;
}

/** Gathers a string's runs, leaving out phonetic guides. Give it every tag, and take the text at the string's end. */
export class RichText {
  #text = "";
  #beforeRun = "";

  close(tag: string, text: string): void {
    if (tag === "t") {
      this.#beforeRun = this.#text;
      this.#text += text;
    } else if (tag === "rPh") this.#text = this.#beforeRun;
  }

  take(): string {
    const text = this.#text.replace(/_x([\dA-F]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
    this.#text = "";
    return text;
  }
}

const DATE_FORMAT_IDS = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
];

function shownAs(id: number, format: string | undefined): Shown {
  if (format === undefined) return DATE_FORMAT_IDS.some(([low, high]) => id >= low && id <= high) ? "date" : undefined;
  if (/^00+$/.test(format)) return format.length;
  return /[dmyhs]/i.test(format.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|general|standard/gi, "")) ? "date" : undefined;
}

async function readStyles(visit: VisitPart, path: string): Promise<Shown[]> {
  const formats = new Map<string, string>();
  const styles: Shown[] = [];
  let inCellStyles = false;
  await visit(path, {
    open(tag, attributes, decode) {
      if (tag === "cellXfs") inCellStyles = true;
      if (tag !== "numFmt" && !(tag === "xf" && inCellStyles)) return;
      const { numFmtId, formatCode = "" } = attributes();
      if (tag === "numFmt") formats.set(numFmtId, decode(formatCode).slice(0, 255));
      else styles.push(shownAs(Number(numFmtId), formats.get(numFmtId)));
    },
    close(tag) {
      if (tag === "cellXfs") inCellStyles = false;
    },
  });
  return styles;
}

async function readStrings(file: string, visit: VisitPart, path: string): Promise<string[]> {
  const strings: string[] = [];
  const rich = new RichText();
  await visit(path, {
    close(tag, text) {
      if (tag === "si") checkShape(file, strings.push(rich.take()), 1);
      else rich.close(tag, text);
    },
  });
  return strings;
}

/** The parts that the one at `path` refers to. The archive itself has the empty path. */
async function relatedParts(visit: VisitPart, path: string): Promise<{ id: string; type: string; path: string }[]> {
  const folder = posix.dirname(path);
  const parts: { id: string; type: string; path: string }[] = [];
  await visit(posix.join(folder, "_rels", `${posix.basename(path)}.rels`), {
    open(tag, attributes, decode) {
      if (tag !== "Relationship") return;
      const { Id, Type, Target } = attributes();
      parts.push({ id: Id, type: posix.basename(Type), path: posix.resolve("/", folder, decode(Target)).slice(1) });
    },
  });
  return parts;
}

const isTrue = (attribute: string): boolean => attribute === "1" || attribute === "true";

export async function readWorkbook(file: string, { has, visit }: Archive): Promise<Workbook> {
  const top = has("_rels/.rels") ? await relatedParts(visit, "") : [];
  const main = top.find(({ type }) => type === "officeDocument")?.path ?? "xl/workbook.xml";
  const parts = await relatedParts(visit, main);
  let awaitsCalculation = false;
  const sheets: Sheet[] = [];
  let epoch = Date.UTC(1899, 11, 30);
  await visit(main, {
    open(tag, attributes, decode) {
      if (tag === "workbookPr" && isTrue(attributes().date1904)) epoch = Date.UTC(1904, 0, 1);
      if (tag === "calcPr") awaitsCalculation = isTrue(attributes().fullCalcOnLoad);
      if (tag !== "sheet") return;
      const { name, state = "visible", ...others } = attributes();
      const id = Object.entries(others).find(([key]) => key.endsWith(":id"))?.[1];
      const part = parts.find((candidate) => candidate.id === id && candidate.type === "worksheet");
      if (part) sheets.push({ name: decode(name), path: part.path, hidden: state !== "visible" });
    },
  });
  const [strings, styles] = ["sharedStrings", "styles"].map((type) => parts.find((part) => part.type === type)?.path);
  return {
    sheets,
    strings: strings ? await readStrings(file, visit, strings) : [],
    styles: styles ? await readStyles(visit, styles) : [],
    epoch,
    awaitsCalculation,
  };
}

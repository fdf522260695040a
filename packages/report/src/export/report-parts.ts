// A report carries each figure and table as a file, for its buttons. An export takes the same files out of it.
import { parseHTML } from "linkedom/worker";
import { onOneLine } from "../print/printed-table.ts";

export interface SavedFigure {
  /** Of its files, without an ending. */
  readonly name: string;
  readonly caption: string;
  readonly svg: string;
  /** In pixels. */
  readonly width: number;
  readonly height: number;
}

export interface SavedTable {
  readonly name: string;
  readonly caption: string;
  readonly latex: string;
}

/** Names are safe on any file system, and a second part of the same name gets a number. */
function namer(): (button: Element) => string {
  const taken = new Set<string>();
  return (button) => {
    const file = button.getAttribute("data-file") ?? "";
    const stem = file.replace(/\.\w+$/, "").replace(/[^\w-]+/g, "-") || "part";
    let name = stem;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${stem}-${number}`;
    taken.add(name.toLowerCase());
    return name;
  };
}

/** The text beside a button. Each escaped character is a node of its own. */
function captionOf({ parentElement }: Element): string {
  const texts = [...(parentElement?.childNodes ?? [])].filter(({ nodeName }) => nodeName === "#text");
  return onOneLine(texts.map(({ textContent }) => textContent).join("")).trim();
}

/** All text in a report is escaped, so these can only be its own tags. */
const PART = /<figure class="(?:plot|table)">(<svg.*?<\/svg>)?\s*(<figcaption>.*?<\/figcaption>)/gs;

export function reportParts(report: string): { figures: SavedFigure[]; tables: SavedTable[] } {
  const [figures, tables]: [SavedFigure[], SavedTable[]] = [[], []];
  const [figureName, tableName] = [namer(), namer()];
  // A drawing is cut out as it stands, since a parser of HTML would put its tags in lower case.
  for (const [, drawing, figcaption] of report.matchAll(PART)) {
    const document = parseHTML(figcaption).document as Document;
    const button = document.querySelector(`button[data-file$=".${drawing ? "svg" : "tex"}"]`);
    if (!button) continue;
    const caption = captionOf(button);
    if (drawing) {
      const [, width, height] = /viewBox="0 0 (\S+) (\S+)"/.exec(drawing) ?? [];
      figures.push({
        name: figureName(button),
        caption,
        svg: `${onOneLine(drawing)}\n`,
        width: Number(width),
        height: Number(height),
      });
    } else {
      tables.push({ name: tableName(button), caption, latex: button.getAttribute("data-text") ?? "" });
    }
  }
  return { figures, tables };
}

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
  /** All that is written in it. */
  readonly text: string;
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

const captionOf = (button: Element): string => onOneLine(button.parentElement?.firstChild?.textContent ?? "").trim();

export function reportParts(report: string): { figures: SavedFigure[]; tables: SavedTable[] } {
  // Without their bodies, long tables take no time to parse.
  const document = parseHTML(report.replace(/<tbody>.*?<\/tbody>/gs, "")).document as Document;
  const buttons = (ending: string): Element[] => [...document.querySelectorAll(`button[data-file$=".${ending}"]`)];
  const [figureName, tableName] = [namer(), namer()];
  return {
    figures: buttons("svg").flatMap((button) => {
      const drawing = button.closest("figure")?.querySelector("svg");
      if (!drawing) return [];
      const [width, height] = ["width", "height"].map((side) => Number(drawing.getAttribute(side)));
      const [svg, text] = [drawing.outerHTML, drawing.textContent ?? ""].map(onOneLine);
      return { name: figureName(button), caption: captionOf(button), svg: `${svg}\n`, width, height, text };
    }),
    tables: buttons("tex").map((button) => ({
      name: tableName(button),
      caption: captionOf(button),
      latex: button.getAttribute("data-text") ?? "",
    })),
  };
}

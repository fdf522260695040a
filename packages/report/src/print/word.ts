// A table as a Word document. This module is large, so it is loaded only when one is written.
import * as docx from "docx";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { partsOf } from "./numbers.ts";
import { onOneLine, type PrintedTable } from "./printed-table.ts";

/** In twentieths of a point: the text of an A4 or letter page, the most that a column of numbers takes, and a cell's margin. */
const [WIDTH, WIDEST_COLUMN, MARGIN] = [9000, 1800, 60];
/** More results than this are set across the page. */
const MOST_UPRIGHT = 4;
const ACROSS = 13900;

const NO_RULE = { style: docx.BorderStyle.NONE, size: 0 };
const RULE = { style: docx.BorderStyle.SINGLE, size: 6, color: "000000" };

const run = (text: string, style: docx.IRunOptions = {}): docx.TextRun =>
  new docx.TextRun({ ...style, text: onOneLine(text) });

/** In a table's cell, Word lines a number up on a decimal tab stop without any tab. */
function cellText(text: string, isCentred: boolean, width: number, isAligned: boolean): docx.Paragraph {
  const children = [run(text)];
  if (!isCentred) return new docx.Paragraph({ children });
  if (!isAligned || !partsOf(text)) return new docx.Paragraph({ children, alignment: docx.AlignmentType.CENTER });
  const position = Math.round(0.46 * width) - MARGIN;
  return new docx.Paragraph({ children, tabStops: [{ type: docx.TabStopType.DECIMAL, position }] });
}

function tableOf({ columns, headings, blocks }: PrintedTable, total: number): docx.Table {
  const each = Math.min(WIDEST_COLUMN, Math.floor((0.68 * total) / (columns.length - 1)));
  const widths = columns.map((_, c) => (c === 0 ? total - each * (columns.length - 1) : each));
  const row = (texts: readonly string[], { isRuled = false, isAligned = false, tableHeader = false }): docx.TableRow =>
    new docx.TableRow({
      tableHeader,
      cantSplit: true,
      children: texts.map(
        (text, c) =>
          new docx.TableCell({
            width: { size: widths[c], type: docx.WidthType.DXA },
            borders: isRuled ? { top: RULE } : undefined,
            children: [cellText(text, columns[c] !== "left", widths[c], isAligned)],
          }),
      ),
    });
  const titleRow = (title: string, isRuled: boolean): docx.TableRow =>
    new docx.TableRow({
      children: [
        new docx.TableCell({
          columnSpan: columns.length,
          borders: isRuled ? { top: RULE } : undefined,
          children: [
            new docx.Paragraph({ children: [run(title, { italics: true })], spacing: { before: 80 }, keepNext: true }),
          ],
        }),
      ],
    });
  return new docx.Table({
    width: { size: total, type: docx.WidthType.DXA },
    columnWidths: widths,
    layout: docx.TableLayoutType.FIXED,
    margins: { left: MARGIN, right: MARGIN },
    borders: {
      top: RULE,
      bottom: RULE,
      left: NO_RULE,
      right: NO_RULE,
      insideHorizontal: NO_RULE,
      insideVertical: NO_RULE,
    },
    rows: [
      ...headings.map((texts) => row(texts, { tableHeader: true })),
      ...blocks.flatMap(({ title, rows, isUnaligned }, b) => [
        ...(title ? [titleRow(title, b === 0)] : []),
        ...rows.map((texts, r) => row(texts, { isRuled: !title && r === 0, isAligned: !isUnaligned })),
      ]),
    ],
  });
}

/** The library stamps the document and its archive with the time, which would make each run's bytes differ. */
function withoutTimes(archive: Uint8Array): Uint8Array {
  const files = unzipSync(archive);
  const properties = "docProps/core.xml";
  files[properties] = strToU8(
    strFromU8(files[properties]).replace(/<dcterms:(created|modified)\b.*?<\/dcterms:\1>/g, ""),
  );
  return zipSync(files, { mtime: new Date(2000, 0, 1) });
}

export async function toWord(table: PrintedTable): Promise<Uint8Array> {
  const isAcross = table.columns.length - 1 > MOST_UPRIGHT;
  const notes = [run("Notes. ", { italics: true, size: 18 }), run(table.notes.join(" "), { size: 18 })];
  const document = new docx.Document({
    creator: "certeq",
    lastModifiedBy: "certeq",
    styles: { default: { document: { run: { font: "Times New Roman", size: 20 } } } },
    sections: [
      {
        properties: isAcross ? { page: { size: { orientation: docx.PageOrientation.LANDSCAPE } } } : {},
        children: [
          new docx.Paragraph({
            children: [run(table.caption, { bold: true })],
            spacing: { after: 120 },
            keepNext: true,
          }),
          tableOf(table, isAcross ? ACROSS : WIDTH),
          new docx.Paragraph({ children: notes, spacing: { before: 120 } }),
        ],
      },
    ],
  });
  return withoutTimes(await docx.Packer.pack(document, "uint8array"));
}

import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { readBattery, readChoices } from "../src/index.ts";
import { brief, cellsOf, file, fixture, refusal } from "./support.ts";

const relation = (id: string, type: string, target: string) =>
  `<Relationship Id="${id}" Type="x/${type}" Target="${target}"/>`;

/** A workbook with the given rows of XML on each sheet. Style 1 is a date. */
function workbook(sheets: Record<string, string>, settings = "") {
  const names = Object.keys(sheets);
  const parts = {
    "_rels/.rels": `<r>${relation("w", "officeDocument", "xl/book2.xml")}</r>`,
    "xl/book2.xml": `<workbook>${settings}${names.map((name) => `<sheet name="${name}" r:id="${name}"/>`).join("")}</workbook>`,
    "xl/_rels/book2.xml.rels": `<r>${names.map((name) => relation(name, "worksheet", `/xl/${name}.xml`)).join("")}${relation("s", "styles", "styles.xml")}</r>`,
    "xl/styles.xml": '<s><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs></s>',
    ...Object.fromEntries(names.map((name) => [`xl/${name}.xml`, `<x:sheetData>${sheets[name]}</x:sheetData>`])),
  };
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, Buffer.from(xml)])), { level: 1 }),
  );
}

const text = (value: string) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
const HEADER = `<row>${["prob1", "prize1R", "prize1L"].map(text).join("")}</row>`;
const battery = (last: string) => `${HEADER}<row><c><v>1</v></c><c><v>2</v></c>${last}</row>`;
const read = (bytes: Buffer, sheet?: string) => readBattery(file(bytes, "book.xlsx"), { sheet });

test("the sheet with the data is found, and cells read as they are shown", async () => {
  const path = fixture("study.xlsx");
  expect(await brief(path)).toEqual(["007: 10@0.7 1500.5@0.3 | 40@1 -> 1", "012: 10@0.7 1500.5@0.3 | 40@1 -> 0"]);
  expect(await readChoices(path)).toMatchObject({
    lines: Int32Array.of(4, 5),
    covariates: { born: ["1990-05-03", "1990-05-04"] },
  });
});

test("between two sheets of data the user chooses, by name or number", async () => {
  const bytes = workbook({ one: battery(text("5")), two: battery(text("6")) });
  expect(await refusal(read(bytes))).toBe("book.xlsx has tables on several sheets: one, two. Choose one with `sheet`.");
  for (const sheet of ["Two", "2"]) expect((await read(bytes, sheet))[0].left).toEqual([[6, 1]]);
  expect(await refusal(read(bytes, "3"))).toMatch(/no sheet "3". Its sheets are one, two/);
});

test("pairs can be joined from another sheet of the same workbook", async () => {
  const row = (...cells: string[]) => `<row>${cells.map(text).join("")}</row>`;
  const answers = row("sid", "n", "choiceL") + row("a", "1", "0");
  const path = file(
    workbook({ answers, pairs: row("n", "prob1", "prize1L", "prize1R") + row("1", "1", "5", "6") }),
    "book.xlsx",
  );
  expect(await brief(path, { layout: { sheet: "answers", join: { sheet: "pairs", on: "n" } } })).toEqual([
    "a: 5@1 | 6@1 -> 0",
  ]);
});

test("text is joined from its runs, without phonetic guides", async () => {
  const rich = '<c t="inlineStr"><is><r><t>A &amp; </t></r><r><t>B_x000A_C</t></r><rPh><t>no</t></rPh></is></c>';
  expect((await cellsOf(file(workbook({ one: battery(rich) })))).prize1L).toEqual(["A & B\nC"]);
});

const TO_CALCULATE = '<calcPr fullCalcOnLoad="1"/>';

test.each([
  ['<c s="1"><v>45413</v></c>', '"2024-05-01" is not a number'],
  ['<c t="e"><v>#REF!</v></c>', `"#REF!" is a spreadsheet's error`],
  ["<c><f>A1*2</f><v/></c>", "the formula here has never been calculated"],
  ['<c t="str"><f>A1*2</f></c>', "the formula here has never been calculated"],
  ["<c><f>A1*2</f><v>0</v></c>", "the formula here has never been calculated"],
])("%s does not pass as a number", async (cell, problem) => {
  const bytes = workbook({ one: battery(cell) }, TO_CALCULATE);
  expect(await refusal(read(bytes))).toContain(`row 2, column "prize1L": ${problem}`);
});

test.each([
  ["<c><f>A1-1</f><v>0</v></c>", 0],
  ['<c t="str"><f>""</f><v></v></c>', null],
  ['<c t="b"><v>true</v></c>', "true"],
  ['<c t="b"><v>1</v></c>', "true"],
  ['<c t="b"><v>0</v></c>', "false"],
])("%s, as a spreadsheet saved it, is %s", async (cell, value) => {
  expect((await cellsOf(file(workbook({ one: battery(cell) })))).prize1L).toEqual([value]);
});

test("the questions' wording under the header is no answer", async () => {
  const wording = `<row>${["How likely?", "Right pays", "Left pays"].map(text).join("")}</row>`;
  const pairs = await read(workbook({ one: battery(text("5")).replace(HEADER, HEADER + wording) }));
  expect(pairs).toMatchObject([{ left: [[5, 1]], right: [[2, 1]] }]);
});

test("a workbook that unpacks past the limit is refused, whether or not it says so", async () => {
  const stating = (size: number) => {
    const bytes = workbook({ one: battery(text("1")) + "<row/>".repeat(100_000) });
    bytes.writeUInt32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
    return bytes;
  };
  expect(await refusal(read(stating(2 ** 30)))).toMatch(/unpacks past the limit of 500 MiB/);
  expect(await refusal(read(stating(1000)))).toMatch(/damaged.*too many bytes/);
  expect(await refusal(read(workbook({ one: battery(text("x".repeat(2 ** 21))) })))).toMatch(
    /a cell is past the limit/,
  );
});

test("a cell in the far corner costs no memory, and is reported", async () => {
  const bytes = workbook({ one: `${battery(text("1"))}<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>` });
  expect(await refusal(read(bytes))).toMatch(/row 1048576: "1" lies beyond the header/);
});

test("a sheet that does not match its checksum is called damaged", async () => {
  const bytes = workbook({ one: battery(text("1")) });
  bytes[bytes.lastIndexOf("PK\x01\x02") + 16] ^= 1;
  expect(await refusal(read(bytes))).toMatch(/is damaged.*checksum/);
});

test("an empty, cut-off or foreign archive gets a clear error", async () => {
  expect(await refusal(read(workbook({ one: "" })))).toBe("book.xlsx is empty.");
  expect(await refusal(read(readFileSync(fixture("study.xlsx")).subarray(0, 3000)))).toMatch(/is damaged/);
  expect(await refusal(read(Buffer.from(zipSync({ "_rels/.rels": Buffer.from("<a/>") }))))).toMatch(
    /not an .xlsx workbook/,
  );
});

import { parseHTML } from "linkedom";
import { describe, expect, it } from "vitest";
import { reportParts } from "../src/export/report-parts.ts";
import { countOf, formatNumber } from "../src/format.ts";
import { agreementPanel, figure, histogram, notice, page, rankedIntervals, table } from "../src/page/index.ts";

const parse = (markup: string) => parseHTML(markup).document;
const subjects = (sids: string[]) => sids.map((sid, at) => ({ sid, low: at - 1, middle: at, high: at + 1 }));
const savedFiles = (sid: string) => {
  const rows = [{ sid, value: -0.123456789 }];
  const shown = table({
    name: "t",
    caption: "90%",
    rows,
    columns: [
      ["sid", (row) => row.sid],
      ["value", (row) => row.value],
    ],
  });
  return Array.from(parse(shown.markup).querySelectorAll("button"), (button) => button.getAttribute("data-text"));
};

describe("a page", () => {
  it("keeps users' text as text, wherever it stands", () => {
    const text = '"></svg></title><b id="made">&amp;';
    const content = [
      table({ name: text, caption: text, rows: [text], columns: [[text, (cell) => cell]] }),
      figure({
        name: text,
        caption: text,
        legend: [{ label: text, colour: "red" }],
        panels: [{ ...rankedIntervals(text, subjects([text])), title: text }],
      }),
    ];
    const document = parse(
      page({
        title: text,
        subtitle: text,
        opening: notice("good", text),
        sections: [{ heading: text, content }],
        methods: [text],
      }),
    );
    expect(document.querySelector("#made")).toBeNull();
    expect(document.querySelector("td")?.textContent).toBe(text);
    expect(document.querySelector('[aria-label="x-axis tick label"]')?.textContent).toBe(text);
  });

  it("ends with the methods, the version and the seed", () => {
    const markup = page({ title: "", subtitle: "", sections: [false], methods: ["We fitted.", undefined], seed: 7 });
    expect(parse(markup).querySelector("section p")?.textContent).toMatch(
      /^We fitted\. Computed with certeq [\d.]+, seed 7\.$/,
    );
  });
});

describe("a saved table", () => {
  it("has every digit in CSV, and no formula", () => {
    expect(savedFiles("=1+1")[0]).toBe("sid,value\n'=1+1,-0.123456789\n");
  });

  it("goes on in another float when it is longer than a page, and loses no row", () => {
    const rows = Array.from({ length: 100 }, (_, at) => `s${at}`);
    const { markup } = table({ name: "t", caption: "", rows, columns: [["sid", (sid) => sid]] });
    const latex = parse(markup).querySelectorAll("button")[1].getAttribute("data-text");
    expect(latex.match(/\\begin\{table\}/g)).toHaveLength(3);
    expect(latex.match(/^s\d+/gm)).toEqual(rows);
  });

  it("is rounded in LaTeX, and holds no user's command", () => {
    const latex = savedFiles("[a]_\\input{b}")[1];
    expect(latex).toContain("{[}a]\\_\\textbackslash{}input\\{b\\} & $-$0.123 \\\\");
    expect(latex).toContain("\\caption{90\\%}");
  });
});

describe("a figure", () => {
  it("has about as many elements for 1,500 subjects as for 50", () => {
    const [few, many] = [50, 1500].map((count) => {
      const panel = rankedIntervals("r", subjects(Array.from({ length: count }, (_, at) => `s${at}`)));
      return parse(figure({ name: "f", caption: "", panels: [panel] }).markup).querySelectorAll("*").length;
    });
    expect(many).toBeLessThan(2 * few);
  });

  it.each([[[]], [[2, 2]], [[1, Number.NaN, Infinity]]])("draws a histogram of %j without a NaN", (values) => {
    const panel = { x: { label: "x" }, y: { label: "y" }, marks: [histogram(values)] };
    expect(figure({ name: "f", caption: "", panels: [panel] }).markup).not.toContain("NaN");
  });
});

it("gives back a page's figures and tables whole, under safe and distinct names", () => {
  const text = '</svg></figcaption>"<figure class="plot">';
  const panel = { x: { label: text }, y: { label: "y" }, clip: true, marks: [histogram([1, 2])] };
  const drawn = figure({ name: "../f", caption: text, panels: [panel] });
  const content = [drawn, table({ name: "t", caption: text, rows: [1], columns: [["n", Number]] }), drawn];
  const { figures, tables } = reportParts(
    page({ title: "", subtitle: "", sections: [{ heading: "", content }], methods: [] }),
  );
  expect(figures).toMatchObject(["-f", "-f-2"].map((name) => ({ name, caption: text, width: 800, height: 320 })));
  expect(figures[0].svg).toMatch(/^<svg.*<clipPath.*<\/svg>\n$/);
  expect(tables).toMatchObject([{ name: "t", caption: text, latex: expect.stringContaining("1 \\\\") }]);
});

describe("an axis", () => {
  const ticksOf = (panel, axis = "y") => {
    const drawn = parse(figure({ name: "f", caption: "", panels: [panel] }).markup);
    return Array.from(drawn.querySelectorAll(`[aria-label="${axis}-axis tick label"] text`), (tick) =>
      Number(tick.textContent.replace("−", "-").replaceAll(",", "")),
    );
  };
  const values = [...Array.from({ length: 19 }, (_, at) => 1 + at / 19), 1e6];

  it("is not emptied by one outlier, which is still shown and counted", () => {
    const ranked = rankedIntervals(
      "r",
      values.map((middle) => ({ sid: "", low: middle - 0.1, middle, high: middle + 0.1 })),
    );
    const scatter = agreementPanel({ title: "", x: "x", y: "y", points: values.map((y) => [1.5, y]) });
    for (const panel of [ranked, scatter]) {
      expect(Math.max(...ticksOf(panel))).toBeLessThan(3);
      expect(figure({ name: "f", caption: "", panels: [panel] }).markup).toContain("mark 1 point beyond the axes");
    }
    const counts = { x: { label: "x" }, y: { label: "y" }, marks: [histogram(values)] };
    expect(Math.max(...ticksOf(counts, "x"))).toBeLessThan(3);
    expect(figure({ name: "f", caption: "", panels: [counts] }).markup).toContain("1 more →");
  });

  it.each([
    [0.04, 1.3, [0.05, 0.1, 0.2, 0.5, 1]],
    [0.007, 230, [0.01, 0.1, 1, 10, 100]],
  ])("from %d to %d on a log scale has a few round ticks", (low, high, ticks) => {
    expect(ticksOf(rankedIntervals("r", [{ sid: "1", low, middle: 0.5, high }], { log: true }))).toEqual(ticks);
  });
});

it("rounds numbers for reading", () => {
  const values = [0, 12, 0.012345, 123.456, 12345.6, 3e-7, Number.NaN];
  expect(values.map(formatNumber)).toEqual(["0", "12", "0.0123", "123.5", "12346", "3.0e-7", ""]);
  expect([countOf(1, "pair"), countOf(1234567, "pair")]).toEqual(["1 pair", "1,234,567 pairs"]);
});

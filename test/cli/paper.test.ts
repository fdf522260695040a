import { appendFileSync, cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { beforeAll, describe, expect, it } from "vitest";
import { AWKWARD, estimateAwkwardStudy } from "../support/awkward-study.ts";
import { certeq, certeqRefusal, csvRows, root, scratchFolder } from "../support/cli.ts";

const cwd = scratchFolder();
const run = (line: string, ...more: string[]) => certeq([...line.split(" "), ...more], { cwd });
const refusal = (line: string) => certeqRefusal(line.split(" "), { cwd });
const text = (path: string) => readFileSync(join(cwd, path), "utf8");
const filesIn = (folder: string) =>
  Object.fromEntries(
    readdirSync(join(cwd, folder)).map((name) => [name, readFileSync(join(cwd, folder, name), "base64")]),
  );

beforeAll(async () => {
  cpSync(join(root, "test/fixtures/format-1"), join(cwd, "old"), { recursive: true });
  await estimateAwkwardStudy(cwd, `${AWKWARD}中`);
});

describe("table", () => {
  it("shows the numbers of each result's own files, and inherits the worst verdict", async () => {
    const { status, stdout } = await run("table ml bayes --parts parameters,effects,coefficients,spreads --out t");
    expect(status).toBe(3);
    expect(stdout).toMatch(/^bayes did not converge/m);
    const rows = csvRows(cwd, "t/table.csv");
    const rowOf = (block: string, quantity: string) =>
      rows.find((row) => row.block.startsWith(block) && row.quantity === quantity);
    for (const folder of ["ml", "bayes"]) {
      const effects = csvRows(cwd, folder, "effects.csv");
      expect(effects).toHaveLength(4);
      for (const { quantity, estimate, se, low } of effects) {
        expect(rowOf("Effect of site", quantity)).toMatchObject({
          [folder]: estimate,
          [`${folder} se`]: se,
          [`${folder} low`]: low,
        });
      }
    }
    const summary = Object.fromEntries(csvRows(cwd, "bayes/summary.csv").map((row) => [row.variable, row]));
    expect(+rowOf("Parameters", "mu").bayes).toBeCloseTo(Math.exp(+summary["mean[mu]"].median), 4);
    expect(+rowOf("SD between subjects", "sd[r]")["bayes high"]).toBeCloseTo(+summary["sd[r]"].q95, 5);
    expect(rowOf("Constant", "r").ml).toBe(csvRows(cwd, "ml/coefficients.csv")[0].estimate);
    expect(rows.find(({ row }) => row === "Subjects")).toMatchObject({ ml: "16", bayes: "16" });
    expect(text("t/table.tex")).toContain("(2)$\\ddagger$");
    expect(text("t/table.tex")).toContain("$\\ddagger$ Not converged");
  });

  it("keeps users' text as text in each format, and writes the same bytes on each run", async () => {
    for (const out of ["one", "two"]) expect((await run(`table ml --out ${out} --names`, AWKWARD)).status).toBe(0);
    expect(filesIn("one")).toEqual(filesIn("two"));
    expect(text("one/table.csv")).toContain(`term,'${AWKWARD},`);
    expect(text("one/table.tex")).toContain(
      "=a\\_\\&\\%\\$\\#\\{\\}\\textasciitilde{}\\textasciicircum{}\\textbackslash{}",
    );
    const word = unzipSync(readFileSync(join(cwd, "one/table.docx")));
    expect(strFromU8(word["word/document.xml"])).toContain("=a_&amp;%$#{}~^\\&lt;b&gt;[*éüñŁąβ");
  });

  it("defines the marks that it uses, and no others", async () => {
    const usual = (await run("table ml --out usual")).stdout;
    expect(usual).toMatch(/Standard errors are in parentheses.*\*\* p < 0.05/s);
    expect(usual).not.toMatch(/[†‡]|Brackets/);
    const plain = (await run("table ml --uncertainty intervals --no-stars --out plain")).stdout;
    expect(plain).toContain("Brackets hold 95% confidence intervals");
    expect(plain).not.toMatch(/\d\*|p < 0.05|parentheses/);
  });

  it("reads folders of format 1, and marks what they do not determine", async () => {
    const { status, stdout } = await run(
      "table old/plain old/covariates old/types old/components old/cpt --level 0.8 --out o",
    );
    expect(status).toBe(3);
    expect(stdout).toMatch(/Relative risk aversion r +−?[\d.]+†.*Effect of age.*80% credible.*† is not determined/s);
    expect(csvRows(cwd, "o/table.csv")[0]["plain note"]).toBe("not determined");
  });

  it("refuses what it cannot show", async () => {
    expect(await refusal("table study")).toMatch(/study is not a result of fit or mle/);
    expect(await refusal("table ml ml")).toMatch(/ml is given twice/);
    expect(await refusal("table ml bayes --names A")).toMatch(/--names has 1 name for 2 results/);
    expect(await refusal("table ml --level 0.8")).toMatch(/--level 0.95, which a table cannot change/);
    expect(await refusal("table ml --parts reliability")).toMatch(/No result has any reliability/);
  });
});

describe("export --format figures", () => {
  it("writes each figure and table of the report, the same on each run, and tells of letters that the font lacks", async () => {
    const { stdout } = await run("export ml --format figures --out f1");
    await run("export ml --format figures --out f2");
    expect(stdout).toMatch(/The font lacks 中.*--font/);
    expect(filesIn("f1")).toEqual(filesIn("f2"));
    const buttons = Array.from(
      text("ml/report.html").matchAll(/data-file="([\w-]+\.(?:svg|tex))"/g),
      ([, file]) => file,
    );
    const pdfs = buttons.filter((file) => file.endsWith(".svg")).map((file) => file.replace(".svg", ".pdf"));
    expect(Object.keys(filesIn("f1")).sort()).toEqual([...buttons, ...pdfs, ".certeq.json", "captions.txt"].sort());
    expect(pdfs).toContain("curves-by-group.pdf");
    expect(text("f1/effects.pdf")).toMatch(/^%PDF.*FontFile2/s);
    expect(text("f1/effects.svg")).toContain("&amp;%$#{}~^\\&lt;b&gt;");
  });

  it("makes the figures of a fit in format 1, and inherits its verdict", async () => {
    expect((await run("export old/covariates --format figures --out f3")).status).toBe(3);
    expect(Object.keys(filesIn("f3"))).toEqual(
      expect.arrayContaining(["effects.pdf", "curves-by-group.svg", "effects.tex"]),
    );
  });

  it("refuses a result with no report, an edited report, and a font that is none", async () => {
    expect(await refusal("export study --format figures")).toMatch(/holds no report.html/);
    expect(await refusal("export ml --format figures --font sites.csv")).toMatch(
      /--font must be a file of one TrueType/,
    );
    cpSync(join(cwd, "ml"), join(cwd, "edited"), { recursive: true });
    appendFileSync(join(cwd, "edited/report.html"), " ");
    expect(await refusal("export edited --format figures")).toMatch(/report.html has changed/);
  });
});

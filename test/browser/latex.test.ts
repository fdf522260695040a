// These need pdflatex and Poppler's pdftotext.
import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { AWKWARD, estimateAwkwardStudy } from "../support/awkward-study.ts";
import { certeq, scratchFolder } from "../support/cli.ts";

const cwd = scratchFolder();
const textOf = (file: string) => execFileSync("pdftotext", [file, "-"], { cwd, encoding: "utf8" });

beforeAll(async () => {
  await estimateAwkwardStudy(cwd, `${AWKWARD}Ж`);
  await certeq(
    ["table", "ml", "bayes", "--names", `${AWKWARD},[B]*`, "--caption", `${AWKWARD}中 \\input{x}`, "--out", "table"],
    { cwd },
  );
  for (const folder of ["ml", "bayes"])
    await certeq(["export", folder, "--format", "figures", "--out", `${folder}-figures`], { cwd });
});

it.each(["", "\\usepackage[T1]{fontenc}"])(
  "compiles every table and figure, with awkward names, after %j",
  (preamble) => {
    const files = ["table", "ml-figures", "bayes-figures"].flatMap((folder) =>
      readdirSync(join(cwd, folder)).map((name) => `${folder}/${name}`),
    );
    const body = [
      ...files.filter((file) => file.endsWith(".tex")).map((file) => `\\input{${file}}\\clearpage`),
      ...files
        .filter((file) => file.endsWith(".pdf"))
        .map((file) => `\\includegraphics[width=\\linewidth]{${file}}\\par`),
    ];
    expect(body.length).toBeGreaterThan(20);
    const paper = `\\documentclass{article}${preamble}\\usepackage{booktabs,graphicx}\\begin{document}\\listoftables\n${body.join("\n")}\n\\end{document}`;
    writeFileSync(join(cwd, "paper.tex"), paper);
    // The second run reads the captions back from the list of tables.
    for (let run = 0; run < 2; run++) {
      const log = execFileSync("pdflatex", ["-interaction=nonstopmode", "-halt-on-error", "paper"], {
        cwd,
        encoding: "utf8",
        stdio: "pipe",
      });
      expect(log).not.toMatch(/Float too large/);
    }
    expect(textOf("paper.pdf")).toMatch(/\[U\+4E2D\] .input.x./);
  },
);

it("keeps a figure's text as text in PDF, Greek and Cyrillic included", () => {
  const text = textOf("bayes-figures/effects.pdf");
  expect(text).toContain(`site=${AWKWARD}Ж`);
  expect(text).toContain("Change in noise μ");
});

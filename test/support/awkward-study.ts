import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { toCsv } from "@certeq/tables";
import { certeq, certeqJson, csvRows, example } from "./cli.ts";

/** Every sign that means something to LaTeX, XML or a spreadsheet, with accents and Greek. */
export const AWKWARD = "=a_&%$#{}~^\\<b>[*éüñŁąβ";

/** Simulates a study that has this text as a category and as an id, and estimates it into the folders ml and bayes. */
export async function estimateAwkwardStudy(cwd: string, text = AWKWARD) {
  await certeqJson(["simulate", example("battery.csv"), "--subjects", "16", "--out", "study"], { cwd });
  const rows = csvRows(cwd, "study/choices.csv").map((row) => ({
    ...row,
    sid: row.sid === "1" ? text : row.sid,
    site: +row.sid % 2 ? "lab" : text,
  }));
  writeFileSync(join(cwd, "sites.csv"), toCsv(rows));
  const model = "sites.csv --weighting none --covariates site --base site=lab --threads 1".split(" ");
  await certeqJson(["mle", ...model, "--pooled", "--out", "ml"], { cwd });
  await certeq(["fit", ...model, ..."--warmup 50 --draws 20 --chains 4 --out bayes".split(" ")], { cwd });
}

import { availableParallelism } from "node:os";
import { join } from "node:path";
import { alignedPair } from "@certeq/design";
import { countOf } from "@certeq/report/format";
import { type SweepRow, sweepReport } from "@certeq/report/internal";
import { batteryCsv, claimOutput, toCsv } from "@certeq/tables";
import type { Context, Result } from "../cli/command.ts";
import { commandLine, duration, textTable } from "../cli/text.ts";
import type { SweepOptions } from "../commands/sweep.ts";
import { forecast } from "../sweep/forecast.ts";
import { type Grid, readGrid } from "../sweep/grid.ts";
import { runGrid } from "../sweep/run-grid.ts";

const PLACE = ["battery", "model", "prior", "choices", "estimator", "subjects"] as const;
const FIGURES = ["median_abs_error", "bias", "rmse", "coverage"].flatMap((name) => [name, `${name}_mcse`]);
const COLUMNS = [...PLACE, "replications", "quantity", ...FIGURES, "converged", "battery_file"];
const MOST_PRINTED = 24;

async function threadsAtHand(context: Context): Promise<number> {
  const { nats, threads = availableParallelism() } = context.options;
  return nats === undefined ? threads : (await import("../cluster.ts")).clusterThreads(context);
}

async function dryRun(grid: Grid, context: Context): Promise<Result> {
  const threads = await threadsAtHand(context);
  const { tasks, seconds } = await forecast(grid, context.signal);
  const [cells, designs] = [grid.cells.length, grid.searches.length];
  const wall = threads > 0 ? seconds / Math.min(threads, tasks) : null;
  const spread =
    wall === null ? "The cluster has no worker now." : `On ${countOf(threads, "thread")}: ${duration(wall)}.`;
  return {
    summary: [
      `${countOf(cells, "cell")} and ${countOf(designs, "design")}: ${designs > 0 ? "about " : ""}${countOf(tasks, "task")}.`,
      `Estimated from short pilots on this machine: ${duration(seconds)} on one core. ${spread}`,
    ],
    json: { cells, designs, tasks, cpuSeconds: seconds, threads, seconds: wall },
    next: commandLine("sweep", context.args[0]),
  };
}

function printedRows(rows: readonly SweepRow[]): string[] {
  const ofCe = rows.filter(({ quantity }) => quantity === "ce");
  const cells = ofCe.map((row) => [...PLACE.map((name) => row[name]), row.median_abs_error, row.median_abs_error_mcse]);
  return [
    "Median absolute error of the certainty equivalent:",
    ...textTable([...PLACE, "error", "mcse"], cells.slice(0, MOST_PRINTED)),
    ...(cells.length > MOST_PRINTED ? [`... and ${countOf(cells.length - MOST_PRINTED, "more cell")}.`] : []),
  ];
}

export async function run(context: Context<SweepOptions>): Promise<Result> {
  const [file] = context.args;
  const { out, force, seed } = context.options;
  const grid = await readGrid(file, seed);
  if (context.options.dryRun) return dryRun(grid, context);
  const output = claimOutput(out, { force, inputs: grid.inputs });
  const { designs, rows: byCell } = await runGrid(grid, await context.runOptions());

  const names = new Map<unknown, string>(grid.searches.map((search, k) => [search, `design-${k + 1}.csv`]));
  const rows = byCell.flatMap((own, k) =>
    own.map((row) => ({ ...row, battery_file: names.get(grid.cells[k].source) })),
  );
  const models = new Map(grid.cells.map(({ place, world }) => [place.model, world.model]));
  const files = {
    "results.csv": toCsv(rows, COLUMNS),
    "report.html": sweepReport({ file, rows, models, lottery: grid.valued.left, ess: grid.ess, seed }),
    ...Object.fromEntries(
      [...designs].map(([search, battery]) => [names.get(search), batteryCsv(battery.map(alignedPair))]),
    ),
  };
  output.write(files);
  const unconverged = byCell.filter(([row]) => row.estimator === "hierarchical" && row.converged < 1).length;
  const warning = `In ${countOf(unconverged, "cell")}, some hierarchical fits did not converge; they are counted all the same.`;
  return {
    summary: [
      ...printedRows(rows),
      "",
      ...(unconverged > 0 ? [warning] : []),
      `Wrote ${countOf(rows.length, "row")} to ${join(out, "results.csv")}. Open ${join(out, "report.html")}.`,
    ],
    json: { out, files: Object.keys(files), cells: grid.cells.length, seed, converged: unconverged === 0, rows },
    converged: unconverged === 0,
  };
}

// What the benchmarks share: a whole command's cost, by GNU time.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The words that start the built command. */
export const certeq = [process.execPath, fileURLToPath(new URL("../../dist/certeq.js", import.meta.url))];

/** The Python that runs the peers. */
export const python = process.env.PYTHON ?? "python3";

/** A folder that lasts as long as the benchmark. */
export const scratch = mkdtempSync(join(tmpdir(), "certeq-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** Runs a command, which must succeed. Gives CPU and wall seconds, peak memory in MiB, and its standard output. */
export function measure(command) {
  const record = join(scratch, "time.txt");
  const run = spawnSync("time", ["-f", "%U %S %e %M", "-o", record, ...command.map(String)], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (run.error) throw new Error(`The benchmarks need GNU time: ${run.error.message}`);
  if (run.status !== 0) throw new Error(`${command.join(" ")} exited ${run.status}:\n${run.stderr}`);
  const [user, system, wall, kibibytes] = readFileSync(record, "utf8").split(" ").map(Number);
  return { cpu: Number((user + system).toFixed(2)), wall, memory: Math.round(kibibytes / 1024), stdout: run.stdout };
}

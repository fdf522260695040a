import type { Draws } from "@certeq/model/internal";
import { InputError } from "@certeq/task";
import { readBytes } from "./read/bytes.ts";

/** Node reads no larger file in one piece. */
const MOST_BYTES = 2 ** 31 - 1;

/** The draws' columns, after `.chain` and `.iteration`. Both count from 1, as R's posterior package does. */
export function drawColumns({ variables, chains, perChain, columns }: Draws): [string, Int32Array | Float32Array][] {
  const index = new Int32Array(chains * perChain);
  return [
    [".chain", index.map((_, i) => Math.floor(i / perChain) + 1)],
    [".iteration", index.map((_, i) => (i % perChain) + 1)],
    ...variables.map((name, i): [string, Float32Array] => [name, columns[i]]),
  ];
}

/** An Arrow IPC file, in pieces to be written in order. The pieces share the draws' memory. */
export async function drawsToArrow(draws: Draws): Promise<Uint8Array[]> {
  const { columnFromArray, tableFromColumns, tableToIPC } = await import("./arrow.ts");
  const table = tableFromColumns(drawColumns(draws).map(([name, values]) => [name, columnFromArray(values)]));
  const pieces: Uint8Array[] = [];
  const write = (bytes: Uint8Array): void => void pieces.push(bytes);
  const pad = (length: number): void => write(new Uint8Array(length));
  tableToIPC(table, { format: "file", sink: { write, pad, finish: () => null } });
  return pieces.filter((piece) => piece.length > 0);
}

export async function readDraws(file: string): Promise<Draws> {
  const bytes = await readBytes(file, MOST_BYTES);
  const { tableFromIPC } = await import("./arrow.ts");
  try {
    const table = tableFromIPC(bytes);
    const [chainName, iterationName, ...variables] = table.names as string[];
    const [chain, , ...columns] = table.children.map((column) => column.toArray());
    const chains = Number(chain[chain.length - 1]);
    const perChain = chain.length / chains;
    const isWhole =
      chainName === ".chain" &&
      iterationName === ".iteration" &&
      Number.isInteger(perChain) &&
      (chain as Int32Array).every((value, i) => value === Math.floor(i / perChain) + 1) &&
      columns.every((column) => column instanceof Float32Array && column.length === chain.length);
    if (isWhole) return { variables, chains, perChain, columns: columns as Float32Array[] };
  } catch {
    // However the decoder fails, the remedy is the same.
  }
  throw new InputError(`${file} is damaged, or is not a file of certeq's draws. Run the fit again.`);
}

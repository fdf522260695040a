import type { Machine } from "@certeq/numeric/internal";

/** A compiled function of one parameter vector in each lane. */
export interface LaneFunction {
  readonly machine: Machine;
  readonly theta: number;
  readonly out: number;
  /** Where each result is, in vectors from `out`, in rising order. */
  readonly slots: readonly number[];
  call(): void;
}

/** Runs it on `count` vectors, given as one column for each parameter. Result `j` at vector `n` is at `j * count + n`. */
export function overLanes(
  { machine, theta, out, slots, call }: LaneFunction,
  columns: readonly ArrayLike<number>[],
  count: number,
  results: Float64Array = new Float64Array(slots.length * count),
): Float64Array {
  const { lanes } = machine;
  const inputs = machine.floats(theta, columns.length * lanes);
  const outputs = machine.floats(out, ((slots.at(-1) ?? -1) + 1) * lanes);
  for (let first = 0; first < count; first += lanes) {
    const used = Math.min(lanes, count - first);
    for (let k = 0; k < columns.length; k++) {
      for (let lane = 0; lane < lanes; lane++) inputs[k * lanes + lane] = columns[k][first + Math.min(lane, used - 1)];
    }
    call();
    for (let j = 0; j < slots.length; j++) {
      const from = slots[j] * lanes;
      for (let lane = 0; lane < used; lane++) results[j * count + first + lane] = outputs[from + lane];
    }
  }
  return results;
}

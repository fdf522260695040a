// These likelihoods have several local maxima, plateaus and kinks, so one start is not enough.
import { type Held, outerBounds } from "./box.ts";
import type { Limits, LocalMaximum, Search, Start } from "./maximiser.ts";
import { isOnEdge } from "./status.ts";

/** Log-likelihoods this close are equal. */
const TIE = 1e-7;
const MOST_REFINEMENTS = 20;
/** Runs that are refined: the best few, since one stuck at a kink may go on to pass the rest. */
const REFINED_RUNS = 4;
/** Enough to tell which maximum a start leads to. */
const ROUGHLY: Limits = { tolerance: 1e-3, maxIterations: 30 };
const TO_THE_LIMIT: Limits = { tolerance: 1e-6, maxIterations: 400 };
const DISTINCT = 2 * ROUGHLY.tolerance;

/** The first of equals, so that a flat direction keeps the value from the plainest start. */
const bestOf = (maxima: readonly LocalMaximum[], tie: number = TIE): LocalMaximum =>
  maxima.reduce((best, local) => (local.value > best.value + tie ? local : best));

/** A kink in one parameter stalls them all. Holding each in turn lets the others go on. */
function refined(maximiser: Search, table: number, first: LocalMaximum, held: Held): LocalMaximum {
  let local = first;
  for (let round = 0; round < MOST_REFINEMENTS && local.remaining > TIE; round++) {
    const start = local.theta;
    const holds = start.flatMap((value, k) =>
      held[k] === undefined ? [start.map((_, j) => (j === k ? value : held[j]))] : [],
    );
    const partial = bestOf(
      maximiser.maximise(
        [held, ...holds].map((own) => ({ theta: start, held: own })),
        table,
      ),
    );
    if (!(partial.value > local.value + TIE)) break;
    [local] = maximiser.maximise([{ theta: partial.theta, held }], table);
  }
  return local;
}

/** A maximum on the edge of the box is followed outward, so that its log-likelihood is that of the limit. */
export function followedOutward(maximiser: Search, table: number, local: LocalMaximum, held: Held): LocalMaximum {
  const { model, box } = maximiser;
  if (!isOnEdge(local, box, held)) return local;
  return maximiser.maximise([{ theta: local.theta, held, bounds: outerBounds(model, box) }], table, TO_THE_LIMIT)[0];
}

/** The highest point that any start leads to. */
export function bestOfStarts(
  maximiser: Search,
  table: number,
  starts: readonly (readonly number[])[],
  held: Held = [],
): LocalMaximum {
  const maxima = maximiser.maximise(
    starts.map((start) => ({ theta: start, held })),
    table,
    ROUGHLY,
  );
  const highest: Start[] = [];
  for (let rest = maxima; rest.length > 0 && highest.length < REFINED_RUNS; ) {
    const best = bestOf(rest, DISTINCT);
    highest.push({ theta: best.theta, held });
    rest = rest.filter(({ value }) => value < best.value - DISTINCT);
  }
  return bestOf(maximiser.maximise(highest, table).map((local) => refined(maximiser, table, local, held)));
}

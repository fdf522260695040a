// These likelihoods have several peaks, plateaus and kinks, so one climb is not enough.
import { type Held, outerBounds } from "./box.ts";
import type { Climb, Limits, Maximiser, Summit } from "./maximiser.ts";
import { isOnEdge } from "./status.ts";

/** Log-likelihoods this close are equal. */
const TIE = 1e-7;
const MOST_POLISHES = 20;
/** Climbs that are polished: the best few, since one stuck at a kink may go on to pass the rest. */
const FINALISTS = 4;
/** Enough to tell which peak a start leads to. */
const ROUGHLY: Limits = { tolerance: 1e-3, maxIterations: 30 };
const TO_THE_LIMIT: Limits = { tolerance: 1e-6, maxIterations: 400 };
const DISTINCT = 2 * ROUGHLY.tolerance;

/** The first of equals, so that a flat direction keeps the value from the plainest start. */
const bestOf = (summits: readonly Summit[], tie: number = TIE): Summit =>
  summits.reduce((best, summit) => (summit.value > best.value + tie ? summit : best));

/** A kink in one parameter stalls them all. Holding each in turn lets the others go on. */
function polished(maximiser: Maximiser, table: number, first: Summit, held: Held): Summit {
  let summit = first;
  for (let round = 0; round < MOST_POLISHES && summit.remaining > TIE; round++) {
    const start = summit.theta;
    const holds = start.flatMap((value, k) =>
      held[k] === undefined ? [start.map((_, j) => (j === k ? value : held[j]))] : [],
    );
    const partial = bestOf(
      maximiser.climb(
        [held, ...holds].map((own) => ({ start, held: own })),
        table,
      ),
    );
    if (!(partial.value > summit.value + TIE)) break;
    [summit] = maximiser.climb([{ start: partial.theta, held }], table);
  }
  return summit;
}

/** A maximum on the edge of the box is followed outward, so that its log-likelihood is that of the limit. */
export function followed(maximiser: Maximiser, table: number, summit: Summit, held: Held): Summit {
  const { model, box } = maximiser;
  if (!isOnEdge(summit, box, held)) return summit;
  return maximiser.climb([{ start: summit.theta, held, bounds: outerBounds(model, box) }], table, TO_THE_LIMIT)[0];
}

/** The highest point that any start leads to. */
export function search(
  maximiser: Maximiser,
  table: number,
  starts: readonly (readonly number[])[],
  held: Held = [],
): Summit {
  const summits = maximiser.climb(
    starts.map((start) => ({ start, held })),
    table,
    ROUGHLY,
  );
  const finalists: Climb[] = [];
  for (let rest = summits; rest.length > 0 && finalists.length < FINALISTS; ) {
    const best = bestOf(rest, DISTINCT);
    finalists.push({ start: best.theta, held });
    rest = rest.filter(({ value }) => value < best.value - DISTINCT);
  }
  return bestOf(maximiser.climb(finalists, table).map((summit) => polished(maximiser, table, summit, held)));
}

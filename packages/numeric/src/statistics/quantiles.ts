// Quantiles interpolate linearly, as in NumPy and R. One NaN among the values makes every result NaN.

/** A copy in increasing order, with NaN last. */
export function sortedCopy(values: ArrayLike<number>): Float64Array {
  return new Float64Array(values).sort();
}

const holdsNoAnswer = (sorted: ArrayLike<number>): boolean =>
  sorted.length === 0 || Number.isNaN(sorted[sorted.length - 1]);

function between(low: number, high: number, share: number): number {
  if (share === 0 || low === high || low === -Infinity) return low;
  return low + share * (high - low);
}

export function quantileOfSorted(sorted: ArrayLike<number>, probability: number): number {
  if (holdsNoAnswer(sorted)) return Number.NaN;
  const place = probability * (sorted.length - 1);
  return between(sorted[Math.floor(place)], sorted[Math.ceil(place)], place % 1);
}

/** Reorders `values`, which hold no NaN, so that the one at `rank` has none larger before it and none smaller after. */
export function partitionAt(values: Float64Array, rank: number): number {
  let first = 0;
  let last = values.length - 1;
  while (first < last) {
    const [a, b, c] = [values[first], values[rank], values[last]];
    const pivot = Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
    let up = first;
    let down = last;
    while (up <= down) {
      while (values[up] < pivot) up++;
      while (values[down] > pivot) down--;
      if (up > down) break;
      const held = values[up];
      values[up++] = values[down];
      values[down--] = held;
    }
    if (down < rank) first = up;
    if (rank < up) last = down;
  }
  return values[rank];
}

/** A few quantiles of unsorted values, in linear time. */
export function quantiles(values: ArrayLike<number>, probabilities: readonly number[]): number[] {
  const copy = new Float64Array(values);
  let usable = copy.length > 0;
  for (let i = 0; i < copy.length; i++) if (Number.isNaN(copy[i])) usable = false;
  return probabilities.map((probability) => {
    if (!usable) return Number.NaN;
    const place = probability * (copy.length - 1);
    const low = partitionAt(copy, Math.floor(place));
    let high = Infinity;
    for (let i = Math.floor(place) + 1; i < copy.length; i++) if (copy[i] < high) high = copy[i];
    return between(low, high, place % 1);
  });
}

export function median(values: ArrayLike<number>): number {
  return quantiles(values, [0.5])[0];
}

/** The shortest interval that holds `mass` of the values. */
export function hdiOfSorted(sorted: ArrayLike<number>, mass: number): [low: number, high: number] {
  if (holdsNoAnswer(sorted)) return [Number.NaN, Number.NaN];
  const span = Math.min(Math.floor(mass * sorted.length), sorted.length - 1);
  let best = 0;
  for (let start = 1; start + span < sorted.length; start++) {
    if (sorted[start + span] - sorted[start] < sorted[best + span] - sorted[best]) best = start;
  }
  return [sorted[best], sorted[best + span]];
}

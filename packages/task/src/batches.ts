// Ways to cut work into tasks. Sizes must come from the job alone, never from the executor, or results would differ.

export interface Span {
  readonly first: number;
  readonly count: number;
}

/** Consecutive spans of `size` positions that cover `total`. The last may be shorter. */
export function* spansOf(total: number, size: number): Generator<Span> {
  for (let first = 0; first < total; first += size) yield { first, count: Math.min(size, total - first) };
}

export function batchesOf<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from(spansOf(items.length, size), ({ first, count }) => items.slice(first, first + count));
}

/** Closes each batch once its items' work reaches `enough`. Items are taken only as each batch is wanted. */
export function* batchesByWork<Item>(
  items: Iterable<Item>,
  workOf: (item: Item) => number,
  enough: number,
): Generator<Item[]> {
  let batch: Item[] = [];
  let work = 0;
  for (const item of items) {
    batch.push(item);
    work += workOf(item);
    if (work < enough) continue;
    yield batch;
    [batch, work] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

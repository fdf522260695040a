const LEAST_CAPACITY = 1 << 16;

/**
 * Keeps one set of buffers together with the loops over them, and makes a larger set only when it must.
 * V8 treats the arrays of a closure that was made only once as constants, which makes such loops about three times
 * as fast as the same loops over arguments or fields.
 */
export function sharedScratch<Scratch>(make: (capacity: number) => Scratch): (size: number) => Scratch {
  let capacity = 0;
  let scratch: Scratch | undefined;
  return (size) => {
    if (scratch === undefined || size > capacity) {
      capacity = Math.max(LEAST_CAPACITY, 2 * size);
      scratch = make(capacity);
    }
    return scratch;
  };
}

import { centralInterval, mean } from "@certeq/numeric/internal";

/** A mean over draws, with a central interval. With one draw all three are equal. */
export interface Summary {
  readonly mean: number;
  readonly low: number;
  readonly high: number;
}

export function summarise(values: Float64Array, level: number): Summary {
  const [low, high] = centralInterval(values, level);
  return { mean: mean(values), low, high };
}

import { expect } from "vitest";

/** Nested arrays agree to `tolerance`, relative to the larger of 1 and the expected value. */
export function expectClose(actual, expected, tolerance, label = "") {
  const [got, wanted] = [actual, expected].map((values) => [values].flat(3));
  expect(got.length).toBe(wanted.length);
  for (const [k, value] of wanted.entries()) {
    const error = Math.abs(got[k] - value) / Math.max(1, Math.abs(value));
    if (!(error <= tolerance)) expect.fail(`${label} entry ${k}: got ${got[k]}, expected ${value}`);
  }
}

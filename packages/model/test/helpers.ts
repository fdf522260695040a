import { tabulate } from "@certeq/numeric";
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

export function randomLottery(random, lowest) {
  const masses = tabulate(1 + random.integer(4), () => 1 + random.integer(9));
  const total = masses.reduce((a, b) => a + b);
  return masses.map((mass) => [lowest + 2 * random.integer(12), mass / total]);
}

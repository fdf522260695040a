// Common kinds of question, for the tests of the verdict.
import { tabulate } from "@certeq/numeric";

const binary = (high: number, low: number, p: number) => [
  [high, p],
  [low, 1 - p],
];

/** Ten rows in which the chance of the better prizes rises to 1. */
export const priceList = tabulate(10, (k) => ({
  left: binary(20, 16, (k + 1) / 10),
  right: binary(38, 1, (k + 1) / 10),
}));

export const acceptOrReject = [10, 16, 22, 28, 34, 40].flatMap((gain) =>
  [5, 8, 11, 14, 17, 20].map((loss) => ({ left: binary(gain, -loss, 0.5), right: [[0, 1]] })),
);

/** Risky against sure amounts, all of one sign. */
export const againstSure = (sign: 1 | -1) =>
  [0.1, 0.3, 0.5, 0.7, 0.9].flatMap((p) =>
    [0.55, 0.75, 0.9, 1.05, 1.3, 1.7].map((share, k) => ({
      left: binary(sign * (40 + 7 * k), k % 2 ? 0 : sign * 8, p),
      right: [[sign * Math.min(38 + 7 * k, Math.round(share * (p * (40 + 7 * k) + (k % 2 ? 0 : 8 * (1 - p))))), 1]],
    })),
  );

import { expect, it } from "vitest";
import { recoveryRow } from "../src/recovery/recovery.ts";

const study = (covered: number, ...errors: number[]) => ({ quantity: "r", errors: Float64Array.from(errors), covered });

it("sums up errors as worked by hand", () => {
  const row = recoveryRow([study(2, 1, -3), study(1, 2, 4)]);
  expect(row).toMatchObject({ median_abs_error: 2.5, bias: 1, rmse: Math.sqrt(7.5), coverage: 0.75 });
  // The studies' means are -1 and 3, their mean squares 5 and 10, and their shares covered 1 and 0.5.
  expect(row.bias_mcse).toBeCloseTo(2, 12);
  expect(row.rmse_mcse).toBeCloseTo(2.5 / (2 * Math.sqrt(7.5)), 12);
  expect(row.coverage_mcse).toBeCloseTo(0.25, 12);
});

it("gains no precision from subjects who all share their study's error", () => {
  const errors = Array.from({ length: 400 }, (_, k) => (k + 0.5) / 400);
  const crowded = recoveryRow(errors.map((error) => study(0, ...Array(25).fill(error))));
  // The median of n uniform values has the standard error 1 / (2 sqrt n).
  expect(crowded.median_abs_error_mcse).toBeCloseTo(1 / (2 * Math.sqrt(400)), 2);
  expect(crowded.bias_mcse).toBeCloseTo(Math.sqrt(1 / 12 / 400), 3);
});

it("counts an error that is not a number as a large one", () => {
  expect(recoveryRow([study(0, Number.NaN, Number.NaN, 1), study(0, 2, 3, 4)]).median_abs_error).toBe(3.5);
});

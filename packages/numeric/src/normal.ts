import erfc from "@stdlib/math-base-special-erfc";
import erfcinv from "@stdlib/math-base-special-erfcinv";

export const normalCdf = (x: number): number => erfc(-x / Math.SQRT2) / 2;

export const normalQuantile = (p: number): number => 0 - Math.SQRT2 * erfcinv(2 * p);

// For certeq's other packages. Whatever index.ts does not export may change in any release.

export { chiSquareTail } from "./chi-square.ts";
export { clamped } from "./clamp.ts";
export { leadingEigenvectors } from "./eigenvectors.ts";
export { type DataTerms, splitDataTerms } from "./expr/data-terms.ts";
export { Derivatives } from "./expr/derivatives.ts";
export { differenceOf, solveDifference } from "./expr/differences.ts";
export { exprSchema, isVariable, nodesOf, operation, substitute, type Variable, variableNames } from "./expr/expr.ts";
export { exprelBySeries } from "./expr/exprel.ts";
export { parseExpr } from "./expr/parse.ts";
export { printExpr } from "./expr/print.ts";
export { log1pOfFraction } from "./expr/series.ts";
export { fTail } from "./f-distribution.ts";
export { dampedScoringStep, fullScoringStep } from "./fisher-scoring.ts";
export * from "./index.ts";
export {
  isPositiveDefinite,
  linear,
  type Matrix,
  packLower,
  symmetricFrom,
  triangleSize,
  unpackSymmetric,
  type Vector,
} from "./linear-algebra.ts";
export { normalCdf, normalQuantile } from "./normal.ts";
export { QuasiRandom } from "./quasi-random.ts";
export { evenlySpaced, evenlySpacedToEnd } from "./range.ts";
export { recentResults } from "./recent.ts";
export { sharedScratch } from "./scratch.ts";
export { ColumnKernel, type Columns } from "./simd/column-kernel.ts";
export { erfcxBy } from "./simd/elementary.ts";
export { type Cell, type Cursor, type Int, type Kernel, plus, times } from "./simd/kernel.ts";
export { type KernelBody, Machine } from "./simd/machine.ts";
export { type Floats, type Precision, VECTOR } from "./simd/precision.ts";
export { covarianceOf, kendall, pearson } from "./statistics/correlation.ts";
export { type Density, densityOfSorted, modeOfSorted } from "./statistics/density.ts";
export { mean, standardDeviation, sum, variance } from "./statistics/moments.ts";
export {
  centralInterval,
  hdiOfSorted,
  median,
  quantileError,
  quantileOfSorted,
  sortedCopy,
} from "./statistics/quantiles.ts";
export { RadixSorter } from "./statistics/radix-sorter.ts";
export { partitionAt } from "./statistics/selection.ts";

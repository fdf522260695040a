export { kendall, pearson } from "./statistics/correlation.ts";
export { type Density, densityOfSorted, modeOfSorted } from "./statistics/density.ts";
export { mean, standardDeviation, sum, variance } from "./statistics/moments.ts";
export { hdiOfSorted, median, partitionAt, quantileOfSorted, quantiles, sortedCopy } from "./statistics/quantiles.ts";
export { RadixSorter } from "./statistics/radix-sorter.ts";

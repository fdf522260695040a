import type { GridTable, Pair, PrizeGrid } from "@certeq/model/internal";
import type { Random } from "@certeq/numeric";
import { isInterior } from "./geometry.ts";

/** A pair in a candidate set's own compact form. Only the few that enter a battery are ever made into a `Pair`. */
export type Code = Int32Array;

/** The pairs that one task may choose from. */
export interface CandidateSet {
  readonly codeLength: number;
  readonly grid: PrizeGrid;
  /** The pairs that the table must list, before any others. */
  readonly listed: readonly Pair[];
  /** The pair must be in the set. */
  encode(pair: Pair): Code;
  decode(code: Code): Pair;
  writeRow(table: GridTable, code: Code, rows: Int32Array, at: number): void;
  /** Writes a pair into `code`, close to `near` where the set knows closeness. False if it found none. */
  propose(code: Code, random: Random, interior: boolean, near?: Code): boolean;
}

/** Goes round a list, so that enough proposals show every pair of it. */
export function listedCandidates(pairs: readonly Pair[]): CandidateSet {
  const interiors = pairs.map(isInterior);
  let next = 0;
  return {
    codeLength: 1,
    grid: { prizeSets: [], steps: 1, endowment: 0 },
    listed: pairs,
    encode: (pair) => Int32Array.of(pairs.indexOf(pair)),
    decode: (code) => pairs[code[0]],
    writeRow: (table, code, rows, at) => table.writeListedRow(code[0], rows, at),
    propose(code, _random, interior) {
      for (let tried = 0; tried < pairs.length; tried++) {
        code[0] = next;
        next = (next + 1) % pairs.length;
        if (!interior || interiors[code[0]]) return true;
      }
      return false;
    },
  };
}

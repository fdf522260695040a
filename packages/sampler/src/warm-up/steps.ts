// How many steps each subject takes in an iteration. Every constant in this file was set by trial.
// A block's wait is the number of its steps since an independence proposal was last accepted, which all but restarts it.
import { sum } from "@certeq/numeric/internal";
import type { Chains } from "../chains/chains.ts";
import { LANES, laneSums, WAIT_SUMS } from "../chains/memory.ts";

/** For each block: its steps, and the sums over them of the wait and of its square. */
export type Waits = Float64Array;

export const waitsOf = ({ floats: { waits } }: Chains): Waits =>
  Float64Array.from(laneSums(waits, 0, waits.length / LANES));

export const pooledWaits = (all: readonly Waits[]): Waits => all[0].map((_, i) => sum(all.map((own) => own[i])));

/** The chance that a usual subject goes through an iteration without a restart. */
const TARGET_CORRELATION = 0.15;
export const MOST_USUAL_STEPS = 4;
/** The mass in a tail whose effective sample size is checked. */
const TAIL = 0.05;
/** The autocorrelation time that a seldom visited place may give a subject. */
const ALLOWED_TIME = 3;
const MOST_STEPS = 600;
/** The steps for such places may be this many times the usual steps of all subjects, and this many more. */
const [EXTRA_SHARE, FEW_STEPS] = [0.8, 50];

export function allottedSteps(waits: Waits): Int32Array {
  const [usual, extra]: number[][] = [[], []];
  for (let at = 0; at < waits.length; at += WAIT_SUMS) {
    const [wait, squared] = [waits[at + 1] / waits[at], waits[at + 2] / waits[at]];
    // If waits were geometric, each step would fail with this chance.
    const failure = wait / (1 + wait);
    const own = Math.max(
      1,
      Math.min(MOST_USUAL_STEPS, Math.round(Math.log(TARGET_CORRELATION) / Math.log(failure)) || 1),
    );
    // Long waits come from a place that holds the subject for so many steps, and has a mass of about wait / stay.
    const stay = squared / (2 * wait);
    const wanted = (2 * Math.min(stay, wait / TAIL)) / ALLOWED_TIME;
    usual.push(own);
    extra.push(Math.max(0, Math.min(MOST_STEPS, wanted) - own) || 0);
  }
  const granted = Math.min(1, (EXTRA_SHARE * sum(usual) + FEW_STEPS) / sum(extra));
  return Int32Array.from(usual, (own, block) => own + Math.round(granted * extra[block]));
}

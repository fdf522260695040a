import { linear, type Matrix, symmetricFrom, unpackSymmetric } from "@certeq/numeric/internal";
import type { Held, Restriction } from "./box.ts";
import type { LocalMaximum, Search } from "./maximiser.ts";
import { bestOfStarts, followedOutward } from "./multistart.ts";
import {
  covarianceOf,
  holdingNoTremble,
  predictsEveryChoice,
  runawayParameters,
  type Status,
  verdictOf,
} from "./status.ts";

/** The maximum of one table's likelihood, on the working scale. */
export interface Maximum {
  readonly theta: readonly number[];
  readonly logLikelihood: number;
  /** The maximum under expected utility, where that is a restriction. Its `theta` is within the box. */
  readonly restricted?: { readonly theta: readonly number[]; readonly logLikelihood: number };
  readonly status: Status;
  /** Why the status is not "converged". */
  readonly cause?: Cause;
  /** The observed information if converged, and otherwise the expected. */
  readonly information: Matrix;
}

export interface PooledMaximum {
  readonly maximum: Maximum;
  /** Each cluster's part of the log-likelihood and of the score. */
  readonly clusters: readonly { readonly value: number; readonly score: readonly number[] }[];
}

export type Cause =
  | { readonly kind: "too few" | "flat" | "perfect" | "kink" }
  | { readonly kind: "runaway"; readonly parameters: readonly number[] };

/** In the box's units. */
const DIFFERENCE = 1e-5;
/** The information given to a tremble at 0, so that it adds nothing to the others' errors. */
const AS_IF_KNOWN = 1e12;
/** The restricted model has fewer parameters, and so needs only this share of the starts. */
const RESTRICTED_SHARE = 0.25;

/** Minus the Hessian, by central differences of the exact score. Undefined at a kink, where the two sides disagree. */
function observedInformation(maximiser: Search, table: number, local: LocalMaximum, held: Held): Matrix | undefined {
  const { theta, score } = local;
  const steps = maximiser.box.unit.map((unit) => DIFFERENCE * unit);
  const [above, below] = [1, -1].map((sign) =>
    maximiser.at(
      theta.map((value, k) => theta.with(k, value + sign * steps[k])),
      table,
    ),
  );
  const falls = theta.map((_, k) => linear.minus(below[k].score, above[k].score));
  const isKinked = (k: number): boolean =>
    held[k] === undefined &&
    Math.abs(above[k].score[k] + below[k].score[k] - 2 * score[k]) > 0.1 * Math.abs(falls[k][k]);
  if (theta.some((_, k) => isKinked(k))) return undefined;
  return symmetricFrom(theta.length, (i, j) => (falls[i][j] / steps[i] + falls[j][i] / steps[j]) / 4);
}

/** Whether the pairs could not tell the parameters apart at an ordinary point, whatever was chosen. */
function hasTooFewPairs(maximiser: Search, table: number, held: Held): boolean {
  const { box } = maximiser;
  const ordinary = box.centre.map((value, k) => held[k] ?? value - 0.2 * box.unit[k]);
  const { information } = maximiser.at([ordinary], table)[0];
  const manyTimesOver = unpackSymmetric(ordinary.length, linear.scaled(information, 1e6));
  return covarianceOf(manyTimesOver, box, held) === undefined;
}

function classify(
  maximiser: Search,
  table: number,
  local: LocalMaximum,
  given: Held,
): Omit<Maximum, "theta" | "logLikelihood"> {
  const { box } = maximiser;
  const held = holdingNoTremble(local, box, given);
  const expected = unpackSymmetric(box.unit.length, local.information);
  const failed = (status: Status, cause: Cause): ReturnType<typeof classify> => ({
    status,
    cause,
    information: expected,
  });
  const { status } = verdictOf(local, box, held);
  if (status === "converged") {
    const information = observedInformation(maximiser, table, local, held);
    if (!information) return failed("boundary", { kind: "kink" });
    if (!covarianceOf(information, box, held)) return failed("unidentified", { kind: "flat" });
    const isAtZero = (k: number): boolean => held[k] !== undefined && given[k] === undefined;
    const known = (i: number, j: number): number => (i === j ? AS_IF_KNOWN : 0);
    return {
      status,
      information: symmetricFrom(information.length, (i, j) =>
        isAtZero(i) || isAtZero(j) ? known(i, j) : information[i][j],
      ),
    };
  }
  if (hasTooFewPairs(maximiser, table, held)) return failed("unidentified", { kind: "too few" });
  if (status === "unidentified") return failed(status, { kind: "flat" });
  if (predictsEveryChoice(local)) return failed(status, { kind: "perfect" });
  const parameters = runawayParameters(local, box, held);
  return failed(status, parameters.length > 0 ? { kind: "runaway", parameters } : { kind: "kink" });
}

export interface MaximumSearch {
  readonly starts: readonly (readonly number[])[];
  readonly held: Held;
  readonly restriction?: Restriction;
}

export function findMaximum(maximiser: Search, table: number, { starts, held, restriction }: MaximumSearch): Maximum {
  const pinned = restriction?.held.map((value, k) => held[k] ?? value);
  const inner =
    pinned && bestOfStarts(maximiser, table, starts.slice(0, Math.ceil(RESTRICTED_SHARE * starts.length)), pinned);
  const restricted = pinned && inner && followedOutward(maximiser, table, inner, pinned);
  // Starting from the restricted maximum too keeps the likelihood ratio from being negative.
  const local = followedOutward(
    maximiser,
    table,
    bestOfStarts(maximiser, table, inner ? [...starts, inner.theta] : starts, held),
    held,
  );
  return {
    theta: local.theta,
    logLikelihood: local.value,
    restricted: inner && restricted && { theta: inner.theta, logLikelihood: restricted.value },
    ...classify(maximiser, table, local, held),
  };
}

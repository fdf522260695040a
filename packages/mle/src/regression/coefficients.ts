// The table that papers print: coefficients of the terms as given, and a joint test of each term.
import { type Model, parametersOf, type Regressors } from "@certeq/model/internal";
import { linear, type Matrix, type Vector } from "@certeq/numeric/internal";
import type { Held } from "../box.ts";
import { waldStatistic } from "../hypothesis.ts";
import { inferenceFrom, type NullLaw, waldTest } from "../p-values.ts";
import { CONSTANT, placesOf } from "./layout.ts";

/** A row of coefficients.csv: on the working scale, and not centred. Without standard errors, those cells are NaN. */
export interface CoefficientRow {
  readonly parameter: string;
  readonly term: string;
  readonly estimate: number;
  readonly se: number;
  readonly low: number;
  readonly high: number;
  /** Of the hypothesis that the coefficient is 0. */
  readonly p: number;
}

/** A row of tests.csv: the Wald test that a term changes no parameter. A column's categories are tested together. */
export interface TermTest {
  /** As in "female:educ". With several terms, "all" tests them all. */
  readonly term: string;
  readonly wald: number;
  readonly df: number;
  readonly p?: number;
}

/** What a test of one result against another needs. Vectors and matrices are in the order of the coefficients. */
export interface Evidence {
  /** Clustered, and as the inverse of the observed information. */
  readonly covariance: Matrix;
  readonly ordinary: Matrix;
  readonly clusters: readonly {
    readonly label: string;
    /** The sum of its answers' weights. */
    readonly size: number;
    readonly value: number;
    readonly score: Vector;
  }[];
}

export interface Regression {
  /** The columns that were named for these. */
  readonly cluster?: string;
  readonly weights?: string;
  readonly clusters: number;
  /** What the reader must be told of how the terms were used. */
  readonly note?: string;
  /** Parameter by parameter, each with its constant first. */
  readonly coefficients: readonly CoefficientRow[];
  readonly tests: readonly TermTest[];
  /** Absent unless there are clustered standard errors. */
  readonly evidence?: Evidence;
}

/** A maximum, in the order of `placesOf`. */
export interface Centred {
  readonly theta: Vector;
  readonly covariance?: Matrix;
  readonly law?: NullLaw;
  /** Marks a tremble that has gone to 0, and so has no standard error. */
  readonly held?: Held;
  readonly evidence?: Evidence;
}

const transformed = (map: Matrix, covariance: Matrix): Matrix =>
  linear.product(linear.product(map, covariance), linear.transpose(map));

function termTests(
  regressors: Regressors,
  terms: readonly (number | undefined)[],
  { theta, covariance, law }: Required<Pick<Centred, "theta" | "covariance">> & Centred,
): TermTest[] {
  const { covariates = [], factors = [] } = regressors;
  const names = factors.map((term) => term.map(({ covariate }) => covariates[covariate].name).join(":"));
  const testOf = (term: string, isTested: (t: number) => boolean): TermTest => {
    const tested = terms.flatMap((t, j) => (t !== undefined && isTested(t) ? [j] : []));
    const wald = waldStatistic({ held: theta.map(() => 0), tested }, theta, covariance);
    return { term, wald, df: tested.length, p: waldTest(wald, tested.length, law).p };
  };
  const each = [...new Set(names)].map((name) => testOf(name, (t) => names[t] === name));
  return each.length > 1 ? [...each, testOf("all", () => true)] : each;
}

export function coefficientsOf(
  model: Model,
  regressors: Regressors | undefined,
  centred: Centred,
  level: number,
): Pick<Regression, "coefficients" | "tests" | "evidence"> {
  const parameters = parametersOf(model);
  const places = placesOf(model, regressors);
  const printed = places.toSorted((a, b) => a.parameter - b.parameter);
  // A constant is the value at the average terms, less each slope times its term's average.
  const map = printed.map((own) =>
    places.map((other) => {
      const isOwnSlope = own.term === undefined && other.parameter === own.parameter;
      return other === own ? 1 : isOwnSlope ? -Number(regressors?.centres[Number(other.term)]) : 0;
    }),
  );
  const theta = linear.apply(map, centred.theta);
  const covariance = centred.covariance && transformed(map, centred.covariance);
  const infer = inferenceFrom(level, centred.law);
  const { evidence } = centred;
  // Slopes of the likelihood change by the inverse of the map, transposed.
  const scoreOf = (score: Vector): number[] =>
    printed.map((own) => {
      const centre = own.term === undefined ? 0 : Number(regressors?.centres[own.term]);
      return score[places.indexOf(own)] + centre * score[own.parameter];
    });
  return {
    coefficients: printed.map(({ parameter, term }, j) => ({
      parameter: parameters[parameter].name,
      term: term === undefined ? CONSTANT : String(regressors?.terms[term]),
      ...infer(
        theta[j],
        covariance && centred.held?.[parameter] === undefined ? Math.sqrt(covariance[j][j]) : Number.NaN,
      ),
    })),
    tests:
      regressors && covariance
        ? termTests(
            regressors,
            printed.map(({ term }) => term),
            { theta, covariance, law: centred.law },
          )
        : [],
    evidence: evidence &&
      covariance && {
        covariance,
        ordinary: transformed(map, evidence.ordinary),
        clusters: evidence.clusters.map((own) => ({ ...own, score: scoreOf(own.score) })),
      },
  };
}

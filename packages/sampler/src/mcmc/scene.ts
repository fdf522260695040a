import {
  type Expr,
  ex,
  type Int,
  type Kernel,
  tabulate,
  triangleSize,
  unpackSymmetric,
  type Variable,
  VECTOR,
  type Vector,
} from "@certeq/numeric";
import { Conditional, choose, type Membership, mapPrepared, type Prepared, preparedValues } from "./conditional.ts";
import { REGIONS, type Region, type Shape } from "./memory.ts";
import { merged } from "./problem.ts";

/** Beyond this a parameter's natural value would not fit the single precision in which draws are kept. */
const LARGEST_LOG = 80;

/** One subject's part of each region. */
export interface Subject {
  readonly table: Int;
  readonly steps: Int;
  readonly state: Int;
  readonly trial: Int;
  readonly tallies: Int;
  readonly covariates: Vector<Expr>;
  readonly standIns: Int;
}

/** The likelihood's kernels: the value, then with the score, then with the information too. */
export type LikelihoodKernel = "logLikelihood" | "score" | "information";

/** What every kernel of the sampler does: find its regions, read the population, and go through the subjects. */
export class Scene {
  readonly k: Kernel;
  readonly shape: Shape;
  readonly population: Prepared;
  /** The population's values that are not constants. */
  readonly inputs: Variable[];

  constructor(k: Kernel, shape: Shape) {
    this.k = k;
    this.shape = shape;
    this.inputs = k.loadAll(this.at("prepared"), preparedValues(shape.prepared).length);
    let next = 0;
    this.population = mapPrepared(shape.prepared, () => this.inputs[next++]);
  }

  at(region: Region): Int {
    return this.k.loadInt(0, 1 + REGIONS.indexOf(region));
  }

  /** `extra` is one more cursor, as a start and a stride. */
  eachSubject(body: (subject: Subject, extra: Int) => void, extra: readonly [Int, Int] = [0, 0]): void {
    const { k, shape } = this;
    const terms = shape.hierarchy.spreads.length;
    const cursors = [
      [this.at("tables"), 4],
      [this.at("steps"), 4],
      [this.at("subjects"), shape.subject.size * VECTOR],
      [this.at("trials"), shape.trial.size * VECTOR],
      [this.at("tallies"), shape.talliesSize * VECTOR],
      [this.at("covariates"), terms * k.floatBytes],
      [this.at("standIns"), shape.typeCount * shape.standInSize * k.floatBytes],
      extra,
    ] as const;
    k.loop(k.loadInt(0), cursors, (table, steps, state, trial, tallies, covariates, standIns, at) =>
      body(
        {
          table: k.loadInt(table),
          steps: k.loadInt(steps),
          state,
          trial,
          tallies,
          covariates: k.splatAll(covariates, terms),
          standIns,
        },
        at,
      ),
    );
  }

  theta({ state }: Subject): Variable[] {
    return this.k.loadAll(state, this.shape.roles.varying.length, this.shape.subject.theta);
  }

  membership({ state }: Subject): Membership {
    const { hierarchy, subject } = this.shape;
    return {
      component: hierarchy.components > 1 ? this.k.load(state, subject.component) : 0,
      type: hierarchy.types ? this.k.load(state, subject.type) : 0,
    };
  }

  /** Reads the subject's stand-ins here, and gives their conditional for any membership. */
  conditionals(subject: Subject): (membership: Membership) => Conditional {
    const { roles, typeCount, standInSize } = this.shape;
    const size = roles.all.length;
    const standIns = tabulate(typeCount, (type) => ({
      slope: this.k.splatAll(subject.standIns, size, type * standInSize),
      curvature: unpackSymmetric(
        size,
        this.k.splatAll(subject.standIns, triangleSize(size), type * standInSize + size),
      ),
    }));
    return (membership) => new Conditional(roles, this.population, membership, subject.covariates, standIns);
  }

  /** Calls a likelihood kernel. The score and information are 0 in the parameters that the type fixes. */
  likelihood(
    kernel: LikelihoodKernel,
    { table }: Subject,
    own: Vector<Expr>,
    type: Expr,
  ): { value: Expr; score: Expr[]; information: Expr[][] } {
    const { k } = this;
    const { roles } = this.shape;
    const size = roles.all.length;
    const theta = merged(roles, own, this.population.shared);
    k.storeAll(
      this.at("theta"),
      theta.map((value, p) => choose(type, [value, roles.pinned[p] ?? value])),
    );
    k.call(kernel, table);
    const results = this.at("likelihood");
    const unlessPinned = (value: Expr, ...ps: number[]): Expr =>
      ps.some((p) => roles.pinned[p] !== undefined) ? choose(type, [value, 0]) : value;
    const largest = theta.reduce(
      (most, value, p) => (roles.all[p].transform === "log" ? ex.max(most, ex.abs(value)) : most),
      0,
    );
    const information =
      kernel === "information" ? unpackSymmetric(size, k.loadAll(results, triangleSize(size), 1 + size)) : [];
    return {
      value: ex.ifLess(largest, LARGEST_LOG, k.load(results), -Infinity),
      score: kernel === "logLikelihood" ? [] : k.loadAll(results, size, 1).map((value, p) => unlessPinned(value, p)),
      information: information.map((row, i) => row.map((value, j) => unlessPinned(value, i, j))),
    };
  }
}

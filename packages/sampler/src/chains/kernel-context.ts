import {
  type Expr,
  ex,
  type Int,
  type Kernel,
  type Matrix,
  plus,
  tabulate,
  times,
  triangleSize,
  unpackSymmetric,
  type Variable,
  type Vector,
} from "@certeq/numeric/internal";
import { Proposal } from "../moves/independence-proposal.ts";
import { Standardisation, type Surrogate } from "../moves/standardisation.ts";
import { merged, type Roles } from "../target/problem.ts";
import {
  type Component,
  choose,
  logDensity,
  type Membership,
  mapPrepared,
  occasionPriorOf,
  type Prepared,
  preparedValues,
  subjectPriorOf,
} from "../target/subject-prior.ts";
import { type BlockRegion, type MemoryLayout, REGIONS, type Region } from "./memory.ts";

/** Single precision ends at e^88.7. Much beyond this a parameter's natural value could not be stored. */
const LARGEST_LOG = 80;

export function isStorable({ all }: Roles, theta: Vector<Expr>, yes: Expr, no: Expr): Expr {
  const largest = theta.reduce(
    (most, value, p) => (all[p].transform === "log" ? ex.max(most, ex.abs(value)) : most),
    0,
  );
  return ex.ifLess(largest, LARGEST_LOG, yes, no);
}

/** The address of one subject's or one occasion's part of each region; but `table` and `steps` are the integers stored there. */
export interface Block extends Record<BlockRegion, Int> {
  /** The covariate terms, as in `Problem`. */
  readonly terms: Vector<Expr>;
}

/** The likelihood's kernels: the value, then with the score, then with the information too. */
export type LikelihoodKernel = "logLikelihood" | "score" | "information";

/** A log-likelihood with as many of its derivatives as the kernel gives, in all parameters. */
export interface Scoring {
  readonly value: Expr;
  readonly score: Vector<Expr>;
  readonly information: Matrix<Expr>;
}

/** What every kernel of the sampler does: find its regions, read the population, and go through the subjects. */
export class KernelContext {
  readonly k: Kernel;
  readonly layout: MemoryLayout;
  readonly population: Prepared;
  /** The population's values that are not constants. */
  readonly inputs: Variable[];

  constructor(k: Kernel, layout: MemoryLayout) {
    this.k = k;
    this.layout = layout;
    this.inputs = k.loadAll(this.at("prepared"), preparedValues(layout.prepared).length);
    let next = 0;
    this.population = mapPrepared(layout.prepared, () => this.inputs[next++]);
  }

  at(region: Region): Int {
    return this.k.loadInt(0, 2 + REGIONS.indexOf(region));
  }

  eachSubject(body: (subject: Block) => void): void {
    this.#eachBlock(0, this.k.loadInt(0), body);
  }

  /** Without occasions, there are none. */
  eachOccasion(subject: Block, body: (occasion: Block) => void): void {
    const { k } = this;
    if (this.layout.hierarchy.occasions)
      this.#eachBlock(k.loadInt(subject.occasions), k.loadInt(subject.occasions, 1), body);
  }

  occasionCount({ occasions }: Block): Expr {
    return this.k.toFloat(this.k.loadInt(occasions, 1));
  }

  /** The blocks that have choices: all occasions, or else all subjects. */
  eachWithTable(body: (block: Block) => void): void {
    if (this.layout.hierarchy.occasions) this.#eachBlock(this.k.loadInt(0), this.k.loadInt(0, 1), body);
    else this.eachSubject(body);
  }

  /** The sums of `size` terms over a subject's occasions. */
  sumOverOccasions(subject: Block, size: number, terms: (occasion: Block) => Vector<Expr>): Variable[] {
    const sums = tabulate(size, () => this.k.cell(0));
    this.eachOccasion(subject, (occasion) => {
      for (const [i, term] of terms(occasion).entries()) sums[i].add(term);
    });
    return sums.map((sum) => sum.get());
  }

  /** The same values, as variables at which differentiation stops. */
  asVariables(values: Vector<Expr>): Variable[] {
    return values.map((value) => this.k.cell(value).get());
  }

  #eachBlock(first: Int, count: Int, body: (block: Block) => void): void {
    const { k, layout } = this;
    const regions = Object.entries(layout.blockBytes) as [BlockRegion, number][];
    const cursors = regions.map(([region, bytes]) => [plus(this.at(region), times(first, bytes)), bytes] as const);
    k.loop(count, cursors, (...addresses) => {
      const at = Object.fromEntries(regions.map(([region], r) => [region, addresses[r]])) as Record<BlockRegion, Int>;
      body({
        ...at,
        table: k.loadInt(at.table),
        steps: k.loadInt(at.steps),
        terms: k.splatAll(at.covariates, layout.hierarchy.spreads.length),
      });
    });
  }

  theta({ state }: Block): Variable[] {
    return this.k.loadAll(state, this.layout.roles.varying.length, this.layout.subject.theta);
  }

  membership({ state }: Block): Membership {
    const { hierarchy, subject } = this.layout;
    return {
      component: hierarchy.components > 1 ? this.k.load(state, subject.component) : 0,
      type: hierarchy.types ? this.k.load(state, subject.type) : 0,
    };
  }

  /** Where a move was accepted, takes the parameters and log-likelihood that it left in the block's trial. */
  keepTrial({ state, trial }: Block, ifAccepted: (yes: Expr, no: Expr) => Expr): void {
    const { k } = this;
    for (let slot = 0; slot <= this.layout.subject.logLikelihood; slot++)
      k.store(state, slot, ifAccepted(k.load(trial, slot), k.load(state, slot)));
  }

  subjectPrior({ terms }: Block, membership: Membership): Component {
    return subjectPriorOf(this.population, membership, terms);
  }

  /** One normal for the subject, whatever their membership. */
  pooledPrior({ terms }: Block): Component {
    const { components, pooled } = this.population;
    return subjectPriorOf(
      { ...this.population, components: [pooled[0] ?? components[0]] },
      { component: 0, type: 0 },
      terms,
    );
  }

  /** The joint log-density of the parameters and type with each component. */
  logDensityByComponent(subject: Block, theta: Vector<Expr>, type: Expr): Expr[] {
    return this.population.components.map((_, component) => {
      const subjectPrior = this.subjectPrior(subject, { component, type });
      return logDensity(subjectPrior, ex.linear.minus(theta, subjectPrior.mean));
    });
  }

  /** One for each type, times a `weight`. */
  surrogates(block: Block, weight: Expr = 1): Surrogate<Expr>[] {
    const { roles, typeCount, surrogateSize } = this.layout;
    const [size, { anchors }] = [roles.all.length, this.population];
    return tabulate(typeCount, (type) => {
      const byAnchor = anchors.map((_, a) =>
        this.k.splatAll(block.surrogates, surrogateSize, (type * anchors.length + a) * surrogateSize),
      );
      const packed = ex.linear.apply(ex.linear.transpose(byAnchor), ex.linear.scaled(anchors, weight));
      return { slope: packed.slice(0, size), curvature: unpackSymmetric(size, packed.slice(size)) };
    });
  }

  proposal(block: Block, type: Expr): Proposal {
    return new Proposal(this.k, this.layout, block.proposals, type);
  }

  standardisation(subjectPrior: Component, type: Expr, surrogates: readonly Surrogate<Expr>[]): Standardisation {
    return new Standardisation(this.layout.roles, subjectPrior, this.population.shared, type, surrogates);
  }

  /** With a `weight` of 0 the surrogate is left out, and z is just the departure from the subject, in sds. */
  occasionStandardisation(occasion: Block, lasting: Vector<Expr>, type: Expr, weight: Expr = 1): Standardisation {
    const prior = occasionPriorOf(this.population, lasting, occasion.terms);
    return this.standardisation(prior, type, this.surrogates(occasion, weight));
  }

  /** Calls a likelihood kernel. The score and information are 0 in the parameters that the type fixes. */
  likelihood(kernel: LikelihoodKernel, { table }: Block, own: Vector<Expr>, type: Expr): Scoring {
    const { k } = this;
    const { roles } = this.layout;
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
    const information =
      kernel === "information" ? unpackSymmetric(size, k.loadAll(results, triangleSize(size), 1 + size)) : [];
    return {
      value: isStorable(roles, theta, k.load(results), -Infinity),
      score: kernel === "logLikelihood" ? [] : k.loadAll(results, size, 1).map((value, p) => unlessPinned(value, p)),
      information: information.map((row, i) => row.map((value, j) => unlessPinned(value, i, j))),
    };
  }
}

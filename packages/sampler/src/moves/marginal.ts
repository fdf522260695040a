// The marginal update moves the population with the subjects integrated out, and then gives each of them new parameters.
import { type Random, tabulate, type Vector } from "@certeq/numeric/internal";
import type { ChainState } from "../chains/chain-state.ts";
import { LANES } from "../chains/memory.ts";
import { metropolis } from "./metropolis.ts";
import type { Transition } from "./moves.ts";
import type { Pools, PoolTuning } from "./pools.ts";
import { TMixture, type TPart } from "./t-mixture.ts";

export interface MarginalTuning extends PoolTuning {
  readonly proposal: readonly TPart[];
  /** The Metropolis-Hastings steps under the guide that make one proposal. */
  readonly tries: number;
}

/** What the update reads and writes of a chain. */
export interface MarginalView {
  readonly position: Float32Array;
  readonly state: Float32Array;
  readonly logTarget: Float32Array;
  prepare(): void;
  /** Adds the log of the prior to `logTarget`. */
  addPrior(): void;
}

export interface WeighedPoint {
  readonly point: Vector;
  /** The guide's log-likelihood. */
  readonly simulated: number;
  /** The log of the guide's density over the mixture's. */
  readonly logWeight: number;
}

/** Set by trial. This share of tries stay near where they start, and so can leave a place that the mixture neglects. */
const NEAR_SHARE = 0.25;
/** Set by trial: the least and the most of the mixture's spread that such a try takes. */
const [SHORTEST_STEP, LONGEST_STEP] = [0.25, 0.9];

export class MarginalMove {
  readonly #chain: MarginalView;
  readonly #pools: Pools;
  readonly #mixture: TMixture;
  readonly #tries: number;
  /** The chain as the last update left it. */
  #left?: ChainState;

  constructor(chain: MarginalView, pools: Pools, { proposal, tries }: MarginalTuning) {
    this.#chain = chain;
    this.#pools = pools;
    this.#mixture = new TMixture(proposal);
    this.#tries = tries;
  }

  run(random: Random): Transition {
    const { position, state } = this.#chain;
    const start = position.slice();
    const hasMoved = !isSame(position, this.#left?.position) || !isSame(state, this.#left?.state);
    const from = this.weighedPresent();
    const before = this.#pools.enter(state, hasMoved);
    const to = this.#followGuide(from, random);
    this.#place(to.map(({ point }) => point));
    this.#chain.prepare();
    const logRatios = this.#pools
      .assign()
      .map((after, lane) => after - before[lane] - (to[lane].simulated - from[lane].simulated));
    const outcomes = metropolis(logRatios, position, start, random);
    for (const [lane, { accepted }] of outcomes.entries()) if (accepted) this.#pools.keep(state, lane);
    this.#left = { position: position.slice(), state: state.slice() };
    return { outcomes, start, end: this.#left.position };
  }

  /** The chain's position, under a newly shifted guide. */
  weighedPresent(): WeighedPoint[] {
    this.#pools.shiftEvenPool();
    return this.weighed();
  }

  /** Fresh draws from the mixture, under a newly shifted guide. */
  weighedDraws(count: number, random: Random): WeighedPoint[] {
    this.#pools.shiftEvenPool();
    return tabulate(Math.ceil(count / LANES), () => {
      this.#place(tabulate(LANES, () => this.#mixture.draw(random)));
      return this.weighed();
    }).flat();
  }

  /** Each try is reversible for the guide's posterior, and so is a fixed number of them. */
  #followGuide(from: readonly WeighedPoint[], random: Random): WeighedPoint[] {
    const current = [...from];
    for (let made = 0; made < this.#tries; made++) {
      this.#place(current.map(({ point }) => this.#proposal(point, random)));
      for (const [lane, tried] of this.weighed().entries())
        if (random.uniform() < Math.exp(tried.logWeight - current[lane].logWeight)) current[lane] = tried;
    }
    return current;
  }

  #proposal(point: Vector, random: Random): Vector {
    if (random.uniform() > NEAR_SHARE) return this.#mixture.draw(random);
    const step = SHORTEST_STEP + (LONGEST_STEP - SHORTEST_STEP) * random.uniform();
    return this.#mixture.drawNear(point, Math.sqrt(1 - step ** 2), random);
  }

  #place(points: readonly Vector[]): void {
    const { position } = this.#chain;
    for (let lane = 0; lane < LANES; lane++) {
      const point = points[lane];
      for (let i = 0; i < point.length; i++) position[LANES * i + lane] = point[i];
    }
  }

  /** The chain's present position in each lane. This leaves the guide's log-density in `logTarget`. */
  weighed(): WeighedPoint[] {
    const { position, logTarget } = this.#chain;
    this.#chain.prepare();
    logTarget.fill(0);
    this.#pools.addGuide();
    const simulated = logTarget.slice();
    this.#chain.addPrior();
    return tabulate(LANES, (lane) => {
      const point: number[] = [];
      for (let at = lane; at < position.length; at += LANES) point.push(position[at]);
      return { point, simulated: simulated[lane], logWeight: logTarget[lane] - this.#mixture.logDensity(point) };
    });
  }
}

const isSame = (now: Float32Array, before?: Float32Array): boolean => now.every((value, i) => value === before?.[i]);

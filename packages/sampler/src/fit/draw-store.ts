import type { Draws } from "@certeq/model/internal";
import { LANES } from "../chains/memory.ts";
import type { RunLength } from "./run-length.ts";

/** A store's contents as data. */
export interface StoredDraws {
  readonly columns: Float32Array[];
  readonly count: number;
  readonly room: number;
  readonly thin: number;
}

/** Collects the groups' draws into one column for each variable. */
export class DrawStore {
  readonly #variables: readonly string[];
  readonly #chains: number;
  #columns: Float32Array[];
  /** Draws of each chain that are stored, and that there is room for. */
  #count: number;
  #room: number;
  #thin: number;

  constructor(variables: readonly string[], chains: number, saved?: StoredDraws) {
    this.#variables = variables;
    this.#chains = chains;
    this.#columns = saved?.columns ?? variables.map(() => new Float32Array(0));
    this.#count = saved?.count ?? 0;
    this.#room = saved?.room ?? 0;
    this.#thin = saved?.thin ?? 1;
  }

  get state(): StoredDraws {
    return { columns: this.#columns, count: this.#count, room: this.#room, thin: this.#thin };
  }

  get perChain(): number {
    return this.#count;
  }

  clear(): void {
    this.#count = 0;
  }

  /** Thins the draws so far, counting from the latest, and makes room for exactly this length. */
  reshape({ perChain: room, thin }: RunLength): void {
    const stride = thin / this.#thin;
    const kept = Math.ceil(this.#count / stride);
    const first = (this.#count - 1) % stride;
    // One column at a time, so that memory never holds two copies.
    for (const [v, old] of this.#columns.entries()) {
      const column = new Float32Array(this.#chains * room);
      for (let chain = 0; chain < this.#chains; chain++) {
        for (let i = 0; i < kept; i++) column[chain * room + i] = old[chain * this.#room + first + i * stride];
      }
      this.#columns[v] = column;
    }
    this.#count = kept;
    this.#room = room;
    this.#thin = thin;
  }

  /** Each group's values are by draw, then variable, then lane. */
  append(groups: readonly Float32Array[]): void {
    const stride = this.#columns.length * LANES;
    const draws = groups[0].length / stride;
    for (const [group, values] of groups.entries()) {
      const lanes = Math.min(LANES, this.#chains - group * LANES);
      for (const [v, column] of this.#columns.entries()) {
        for (let lane = 0; lane < lanes; lane++) {
          const start = (group * LANES + lane) * this.#room + this.#count;
          for (let i = 0; i < draws; i++) column[start + i] = values[i * stride + v * LANES + lane];
        }
      }
    }
    this.#count += draws;
  }

  /** The room must be full. */
  draws(): Draws {
    return { variables: this.#variables, chains: this.#chains, perChain: this.#count, columns: [...this.#columns] };
  }
}

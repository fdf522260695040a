/** Posterior draws by variable. Draw `i` of chain `c` is at `c * perChain + i` in each column. */
export interface Draws {
  readonly variables: readonly string[];
  readonly chains: number;
  readonly perChain: number;
  readonly columns: readonly Float32Array[];
}

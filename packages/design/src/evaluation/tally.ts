import { Distribution, type PackedDistribution } from "./distribution.ts";

export interface PackedTally {
  readonly distributions: Readonly<Record<string, PackedDistribution>>;
  readonly counts: Readonly<Record<string, number>>;
}

/** What is known of some replications, in memory that does not grow with their number. */
export class Tally {
  readonly #distributions = new Map<string, Distribution>();
  readonly #counts = new Map<string, number>();

  distribution(name: DistributionName): Distribution {
    const distribution = this.#distributions.get(name) ?? new Distribution();
    this.#distributions.set(name, distribution);
    return distribution;
  }

  count(name: CountName): number {
    return this.#counts.get(name) ?? 0;
  }

  add(name: CountName, hits: number): void {
    this.#counts.set(name, this.count(name) + hits);
  }

  packed(): PackedTally {
    const distributions = Array.from(this.#distributions, ([name, distribution]) => [name, distribution.packed()]);
    return { distributions: Object.fromEntries(distributions), counts: Object.fromEntries(this.#counts) };
  }

  merge({ distributions, counts }: PackedTally): void {
    for (const [name, packed] of Object.entries(distributions))
      this.distribution(name as DistributionName).merge(packed);
    for (const [name, hits] of Object.entries(counts)) this.add(name as CountName, hits);
  }
}

type Test = "lr" | "wald";
/** Numbers are the positions of quantities, or of a tested parameter and a bin of its power curve. */
type DistributionName = `${"error" | "predicted"} ${number}` | "elpd" | "divergence" | `${"power" | "size"} ${Test}`;
type CountName =
  | "converged"
  | "boundary"
  | "unidentified"
  | `covered ${number}`
  | `${"power" | "size"} ${Test}`
  | `curve ${number} ${number} ${Test | "subjects"}`;

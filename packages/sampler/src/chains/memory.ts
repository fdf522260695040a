// Where a chain keeps things. Each vector holds one number for each of its four subchains.
import { scoringSize } from "@certeq/model/internal";
import { ex, recentResults, tabulate, triangleSize, VECTOR } from "@certeq/numeric/internal";
import { ANCHORS, anchorWeights } from "../moves/anchors.ts";
import { BODY_PARTS, PARTS, partSize } from "../moves/independence-proposal.ts";
import { SUBJECT_MOVES } from "../moves/moves.ts";
import { coordinatesFrom, decode, dimensionOf } from "../target/coordinates.ts";
import { type Hierarchy, type Roles, rolesOf } from "../target/problem.ts";
import { type Prepared, prepare, preparedValues } from "../target/subject-prior.ts";
import { variableCounts } from "../target/variables.ts";

export const LANES = 4;
/** See `Waits`. */
export const WAIT_SUMS = 3;

/** Regions with one item for each block: the subjects, and then any occasions. */
const BLOCK_REGIONS = [
  "table",
  // A subject's first occasion, as the number of its block, and how many they have.
  "occasions",
  "steps",
  "covariates",
  "surrogates",
  "proposals",
  "state",
  "trial",
  "tallies",
  "partTallies",
  "waits",
  "mode",
  "subjectDraws",
  "occasionDraws",
] as const;

/** Memory starts with the numbers of subjects and of occasions, and then these addresses. So kernels suit any study. */
export const REGIONS = [
  ...BLOCK_REGIONS,
  "populationDraw",
  // The population's coordinates, its prepared form, and the gradients in each.
  "position",
  // With anchors: a constant and a weight for each coordinate, which give the place along the ridge.
  "ridge",
  "prepared",
  "preparedGradient",
  "gradient",
  // For each kind of proposal: the steps of all subjects, and those accepted.
  "stepCounts",
  // Single vectors.
  "logTarget",
  "accepted",
  "drift",
  "kick",
  // The likelihood's argument, workspace and results.
  "theta",
  "scratch",
  "likelihood",
  "streams",
] as const;

export type Region = (typeof REGIONS)[number];
export type BlockRegion = (typeof BLOCK_REGIONS)[number];

/** The sum over lanes of each of a block's `size` vectors. */
export function laneSums(region: Float32Array, block: number, size: number): number[] {
  return tabulate(size, (slot) => {
    const at = LANES * (block * size + slot);
    return region[at] + region[at + 1] + region[at + 2] + region[at + 3];
  });
}

/** Each field's first slot, and the slots in all. */
function slots<Name extends string>(sizes: Record<Name, number>): Record<Name | "size", number> {
  let size = 0;
  const starts = Object.entries<number>(sizes).map(([name, count]) => {
    size += count;
    return [name, size - count];
  });
  return { ...Object.fromEntries(starts), size };
}

export class MemoryLayout {
  readonly hierarchy: Hierarchy;
  readonly roles: Roles;
  readonly typeCount: number;
  readonly anchorCount: number;
  readonly dimension: number;
  /** The form of the prepared population: which values are constants. */
  readonly prepared: Prepared;
  readonly subject: Record<"theta" | "logLikelihood" | "component" | "type" | "wait" | "size", number>;
  /** A subject during a Hamiltonian path. The first two fields match `subject`. */
  readonly trial: Record<"theta" | "logLikelihood" | "z" | "momentum" | "baseline" | "size", number>;
  /** Warm-up's sums for each type and anchor. */
  readonly tally: Record<"count" | "theta" | "score" | "information" | "size", number>;
  /** Where a search for a mode ended: the log-posterior, its curvature, and the proposal's log-density without its modes. */
  readonly mode: Record<"theta" | "logPosterior" | "curvature" | "proposal" | "size", number>;
  /** Numbers, not vectors, since all subchains share their surrogates and proposals. */
  readonly surrogateSize: number;
  readonly proposalSize: number;
  readonly blockBytes: Record<BlockRegion, number>;
  readonly #populationVariables: number;
  readonly #preparedValues: number;

  constructor(hierarchy: Hierarchy, hasAnchors = false) {
    this.hierarchy = hierarchy;
    this.roles = rolesOf(hierarchy);
    this.typeCount = hierarchy.types ? 2 : 1;
    this.dimension = dimensionOf(hierarchy);
    this.anchorCount = hasAnchors ? ANCHORS : 1;
    const unknown = ex.variable("unknown");
    this.prepared = prepare(
      decode(
        hierarchy,
        coordinatesFrom(hierarchy, () => unknown),
      ),
      hasAnchors ? anchorWeights(unknown) : [1],
    );
    this.#preparedValues = preparedValues(this.prepared).length;
    const [own, all] = [this.roles.varying.length, this.roles.all.length];
    const triangle = triangleSize(all);
    this.subject = slots({ theta: own, logLikelihood: 1, component: 1, type: 1, wait: 1 });
    this.trial = slots({ theta: own, logLikelihood: 1, z: own, momentum: own, baseline: 1 });
    this.tally = slots({ count: 1, theta: all, score: all, information: triangle });
    this.mode = slots({ theta: own, logPosterior: 1, curvature: triangleSize(own), proposal: 1 });
    this.surrogateSize = all + triangle;
    this.proposalSize = PARTS * partSize(own);
    const counts = variableCounts(hierarchy);
    this.#populationVariables = counts.population;
    this.blockBytes = {
      table: 4,
      occasions: hierarchy.occasions ? 8 : 0,
      steps: 4,
      covariates: 4 * hierarchy.spreads.length,
      surrogates: 4 * this.typeCount * this.anchorCount * this.surrogateSize,
      proposals: 4 * this.typeCount * this.proposalSize,
      state: VECTOR * this.subject.size,
      trial: VECTOR * this.trial.size,
      tallies: VECTOR * this.typeCount * this.anchorCount * this.tally.size,
      partTallies: VECTOR * BODY_PARTS * partSize(own),
      mode: VECTOR * this.mode.size,
      waits: VECTOR * WAIT_SUMS,
      subjectDraws: VECTOR * counts.perSubject,
      occasionDraws: VECTOR * counts.perOccasion,
    };
  }

  /** In vectors. */
  sizes(blocks: number, scratch: number): Record<Region, number> {
    const prepared = this.#preparedValues;
    const byBlock = BLOCK_REGIONS.map((region) => [region, (blocks * this.blockBytes[region]) / VECTOR]);
    return {
      ...(Object.fromEntries(byBlock) as Record<BlockRegion, number>),
      populationDraw: this.#populationVariables,
      position: this.dimension,
      ridge: (1 + this.dimension) / LANES,
      prepared,
      preparedGradient: prepared,
      gradient: this.dimension,
      stepCounts: 2 * SUBJECT_MOVES.length,
      logTarget: 1,
      accepted: 1,
      drift: 1,
      kick: 1,
      theta: this.roles.all.length,
      scratch,
      likelihood: scoringSize(this.roles.all.length),
      streams: 4,
    };
  }
}

const recentLayouts = recentResults<MemoryLayout>(4);

/** Every task needs one, and a small study has hundreds of short tasks. */
export const memoryLayoutOf = (hierarchy: Hierarchy, hasAnchors = false): MemoryLayout =>
  recentLayouts([hierarchy, hasAnchors], () => new MemoryLayout(hierarchy, hasAnchors));

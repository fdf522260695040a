// Where a group of four chains keeps things. Each vector holds one number for each chain.
import { scoringSize } from "@certeq/model";
import { ex, triangleSize } from "@certeq/numeric";
import { type Prepared, prepare, preparedValues } from "./conditional.ts";
import { coordinatesFrom, decode, dimensionOf } from "./coordinates.ts";
import { type Hierarchy, type Roles, rolesOf } from "./problem.ts";

export const LANES = 4;

/** Memory starts with the number of subjects and then these addresses, so that kernels suit any number of subjects. */
export const REGIONS = [
  // One item for each subject.
  "tables",
  "steps",
  "covariates",
  "standIns",
  "subjects",
  "trials",
  "tallies",
  // The population's coordinates, its prepared form, and the gradients in each.
  "position",
  "prepared",
  "preparedGradient",
  "gradient",
  // Single vectors.
  "logTarget",
  "accepted",
  // The likelihood's argument, workspace and results.
  "theta",
  "scratch",
  "likelihood",
  "streams",
  "draw",
] as const;

export type Region = (typeof REGIONS)[number];

/** Each field's first slot, and the slots in all. */
function slots<Name extends string>(sizes: Record<Name, number>): Record<Name | "size", number> {
  let size = 0;
  const starts = Object.entries<number>(sizes).map(([name, count]) => {
    size += count;
    return [name, size - count];
  });
  return { ...Object.fromEntries(starts), size };
}

export class Shape {
  readonly hierarchy: Hierarchy;
  readonly roles: Roles;
  readonly typeCount: number;
  readonly dimension: number;
  /** The form of the prepared population: which values are constants. */
  readonly prepared: Prepared;
  readonly subject: Record<"theta" | "logLikelihood" | "component" | "type" | "size", number>;
  /** A subject while the population is on the move. The first two fields match `subject`. */
  readonly trial: Record<"theta" | "logLikelihood" | "score" | "baseline" | "size", number>;
  /** Warm-up's sums for each type: of 1, theta, the score, their products and the information. */
  readonly tally: Record<"count" | "theta" | "score" | "thetaTheta" | "scoreTheta" | "information" | "size", number>;
  /** Numbers, not vectors, since the chains of a group share their stand-ins. */
  readonly standInSize: number;

  constructor(hierarchy: Hierarchy) {
    this.hierarchy = hierarchy;
    this.roles = rolesOf(hierarchy);
    this.typeCount = hierarchy.types ? 2 : 1;
    this.dimension = dimensionOf(hierarchy);
    this.prepared = prepare(
      decode(
        hierarchy,
        coordinatesFrom(hierarchy, () => ex.variable("coordinate")),
      ),
    );
    const [own, all] = [this.roles.varying.length, this.roles.all.length];
    const triangle = triangleSize(all);
    this.subject = slots({ theta: own, logLikelihood: 1, component: 1, type: 1 });
    this.trial = slots({ theta: own, logLikelihood: 1, score: own, baseline: 1 });
    this.tally = slots({
      count: 1,
      theta: all,
      score: all,
      thetaTheta: triangle,
      scoreTheta: all * all,
      information: triangle,
    });
    this.standInSize = all + triangle;
  }

  /** After its tallies, a subject has the summed squares of the jumps that its own steps made. */
  get talliesSize(): number {
    return this.typeCount * this.tally.size + this.roles.varying.length;
  }

  /** In vectors. */
  sizes(subjects: number, scratch: number, variables: number): Record<Region, number> {
    const prepared = preparedValues(this.prepared).length;
    return {
      tables: subjects / LANES,
      steps: subjects / LANES,
      covariates: (subjects * this.hierarchy.spreads.length) / LANES,
      standIns: (subjects * this.typeCount * this.standInSize) / LANES,
      subjects: subjects * this.subject.size,
      trials: subjects * this.trial.size,
      tallies: subjects * this.talliesSize,
      position: this.dimension,
      prepared,
      preparedGradient: prepared,
      gradient: this.dimension,
      logTarget: 1,
      accepted: 1,
      theta: this.roles.all.length,
      scratch,
      likelihood: scoringSize(this.roles.all.length),
      streams: 4,
      draw: variables,
    };
  }
}

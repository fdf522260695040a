// A mixture of multivariate t's over the population's coordinates, from which the marginal update takes its proposals.
import { linear, type Matrix, type Random, sum, type Vector } from "@certeq/numeric/internal";
import * as z from "zod";

export interface TPart {
  readonly share: number;
  readonly centre: Vector;
  /** The Cholesky factor of the scale matrix. */
  readonly lower: Matrix;
}

export const tPartSchema: z.ZodType<TPart> = z.object({
  share: z.number(),
  centre: z.array(z.number()),
  lower: z.array(z.array(z.number())),
});

/** Set by trial. */
const DEGREES = 8;

export class TMixture {
  readonly size: number;
  readonly #shares: readonly number[];
  readonly #centres: readonly Float64Array[];
  /** Square matrices, row after row. */
  readonly #lowers: readonly Float64Array[];
  readonly #whitenings: readonly Float64Array[];
  readonly #heights: readonly number[];
  readonly #gap: Float64Array;

  constructor(parts: readonly TPart[]) {
    this.size = parts[0].centre.length;
    this.#gap = new Float64Array(this.size);
    this.#shares = parts.map(({ share }) => share);
    this.#centres = parts.map(({ centre }) => Float64Array.from(centre));
    this.#lowers = parts.map(({ lower }) => Float64Array.from(lower.flat()));
    this.#whitenings = parts.map(({ lower }) => Float64Array.from(linear.inverseOfLower(lower).flat()));
    this.#heights = parts.map(({ share, lower }) => lower.reduce((height, row, i) => height / row[i], share));
  }

  /** Each part's share times its density, up to a constant. */
  densities(point: Float64Array): number[] {
    const power = -(DEGREES + this.size) / 2;
    return this.#heights.map(
      (height, part) => height * Math.exp(power * Math.log(1 + this.#distance(part, point) / DEGREES)),
    );
  }

  logDensity(point: Float64Array): number {
    return Math.log(sum(this.densities(point)));
  }

  draw(random: Random): Float64Array {
    const part = random.weighted(this.#shares);
    return this.#scattered(part, this.#centres[part].slice(), DEGREES / 2 / random.gamma(DEGREES / 2), random);
  }

  /**
   * A draw that has this correlation with `point`. A t is a normal of random variance, so this draws the part and that
   * variance given the point, and then steps within the normal. It is reversible for the mixture, as a fresh draw is.
   */
  drawNear(point: Float64Array, correlation: number, random: Random): Float64Array {
    const part = random.weighted(this.densities(point));
    const variance = (DEGREES + this.#distance(part, point)) / 2 / random.gamma((DEGREES + this.size) / 2);
    const mean = this.#centres[part].map((centre, i) => centre + correlation * (point[i] - centre));
    return this.#scattered(part, mean, (1 - correlation ** 2) * variance, random);
  }

  /** Adds a normal variate, whose covariance is `variance` times the part's scale matrix. */
  #scattered(part: number, point: Float64Array, variance: number, random: Random): Float64Array {
    const [lower, size, sd] = [this.#lowers[part], this.size, Math.sqrt(variance)];
    for (let j = 0; j < size; j++) {
      const variate = sd * random.normal();
      for (let i = j; i < size; i++) point[i] += lower[i * size + j] * variate;
    }
    return point;
  }

  /** Mahalanobis's, squared. */
  #distance(part: number, point: Float64Array): number {
    const [whitening, centre, size] = [this.#whitenings[part], this.#centres[part], this.size];
    const gap = this.#gap;
    let total = 0;
    for (let i = 0; i < size; i++) {
      gap[i] = point[i] - centre[i];
      let standard = 0;
      for (let j = 0, at = i * size; j <= i; j++, at++) standard += whitening[at] * gap[j];
      total += standard * standard;
    }
    return total;
  }
}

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

/** Distances from so many parts are summed side by side, so that no sum waits for another. */
const ABREAST = 4;

/** For each group of parts, and each row of their inverse factors: its product with the centre, and then its entries. */
function interleavedWhitenings(parts: readonly TPart[]): Float64Array {
  const rows = parts.map(({ centre, lower }) =>
    linear.inverseOfLower(lower).flatMap((row, i) => [linear.dot(row, centre), ...row.slice(0, i + 1)]),
  );
  const { length } = rows[0];
  const whitenings = new Float64Array(ABREAST * Math.ceil(parts.length / ABREAST) * length);
  for (const [part, own] of rows.entries()) {
    const place = part % ABREAST;
    for (let k = 0; k < length; k++) whitenings[(part - place) * length + ABREAST * k + place] = own[k];
  }
  return whitenings;
}

/** Far quicker than a general power. */
function halfPower(base: number, halves: number): number {
  let result = halves % 2 === 1 ? Math.sqrt(base) : 1;
  for (let rest = halves >> 1, square = base; rest > 0; rest >>= 1, square *= square) if (rest & 1) result *= square;
  return result;
}

export class TMixture {
  readonly size: number;
  readonly #parts: readonly TPart[];
  readonly #shares: readonly number[];
  /** Square matrices, row after row. */
  readonly #lowers: readonly Float64Array[];
  readonly #whitenings: Float64Array;
  readonly #heights: readonly number[];
  /** Mahalanobis's, squared, from each part to the last point that was measured. */
  readonly #distances: Float64Array;

  constructor(parts: readonly TPart[]) {
    this.size = parts[0].centre.length;
    this.#parts = parts;
    this.#shares = parts.map(({ share }) => share);
    this.#lowers = parts.map(({ lower }) => Float64Array.from(lower.flat()));
    this.#whitenings = interleavedWhitenings(parts);
    this.#heights = parts.map(({ share, lower }) => lower.reduce((height, row, i) => height / row[i], share));
    this.#distances = new Float64Array(parts.length + ABREAST);
  }

  /** Each part's share times its density, up to a constant. */
  densities(point: Vector): number[] {
    this.#measure(point);
    const densities = this.#heights.slice();
    for (let part = 0; part < densities.length; part++)
      densities[part] /= halfPower(1 + this.#distances[part] / DEGREES, DEGREES + this.size);
    return densities;
  }

  logDensity(point: Vector): number {
    return Math.log(sum(this.densities(point)));
  }

  draw(random: Random): number[] {
    const part = random.weighted(this.#shares);
    return this.#scattered(part, this.#parts[part].centre.slice(), DEGREES / 2 / random.gamma(DEGREES / 2), random);
  }

  /**
   * A draw that has this correlation with `point`. A t is a normal of random variance, so this draws the part and that
   * variance given the point, and then steps within the normal. It is reversible for the mixture, as a fresh draw is.
   */
  drawNear(point: Vector, correlation: number, random: Random): number[] {
    const part = random.weighted(this.densities(point));
    const variance = (DEGREES + this.#distances[part]) / 2 / random.gamma((DEGREES + this.size) / 2);
    const mean = this.#parts[part].centre.map((centre, i) => centre + correlation * (point[i] - centre));
    return this.#scattered(part, mean, (1 - correlation ** 2) * variance, random);
  }

  /** Adds a normal variate, whose covariance is `variance` times the part's scale matrix. */
  #scattered(part: number, point: number[], variance: number, random: Random): number[] {
    const [lower, size, sd] = [this.#lowers[part], this.size, Math.sqrt(variance)];
    for (let j = 0; j < size; j++) {
      const variate = sd * random.normal();
      for (let i = j; i < size; i++) point[i] += lower[i * size + j] * variate;
    }
    return point;
  }

  #measure(point: Vector): void {
    const [whitenings, distances, size] = [this.#whitenings, this.#distances.fill(0), this.size];
    for (let first = 0, at = 0; at < whitenings.length; first += ABREAST) {
      for (let i = 0; i < size; i++) {
        let a = whitenings[at++];
        let b = whitenings[at++];
        let c = whitenings[at++];
        let d = whitenings[at++];
        for (let j = 0; j <= i; j++) {
          const coordinate = point[j];
          a -= whitenings[at++] * coordinate;
          b -= whitenings[at++] * coordinate;
          c -= whitenings[at++] * coordinate;
          d -= whitenings[at++] * coordinate;
        }
        distances[first] += a * a;
        distances[first + 1] += b * b;
        distances[first + 2] += c * c;
        distances[first + 3] += d * d;
      }
    }
  }
}

// The independence proposal for a subject's parameters: a mixture that warm-up fits to that subject.
import {
  type Expr,
  ex,
  type Int,
  type Kernel,
  type Matrix,
  packLower,
  plus,
  tabulate,
  triangleSize,
  type Vector,
} from "@certeq/numeric/internal";
import type { Roles } from "../target/problem.ts";
import { chooseVector } from "../target/subject-prior.ts";
import { heavyDensity, heavyVariate, studentDensity, studentVariates, type Uniforms } from "./variates.ts";

const { add, ifLess, linear, mul, sub } = ex;

/** Both set by trial. Each part adds to the cost of every step. */
export const BODY_PARTS = 5;
export const MODE_PARTS = 4;
const FIRST_MODE = 1 + BODY_PARTS;
export const PARTS = FIRST_MODE + MODE_PARTS;

export interface Part<T> {
  readonly share: T;
  readonly centre: Vector<T>;
  /** Lower triangular: times the deviation from the centre, it gives a standard variate. */
  readonly whitening: Matrix<T>;
}

export const partSize = (size: number): number => 1 + size + triangleSize(size);
export const packPart = ({ share, centre, whitening }: Part<number>): number[] => [
  share,
  ...centre,
  ...packLower(whitening),
];

function unpackPart(size: number, [share, ...rest]: Vector<Expr>): Part<Expr> {
  return {
    share,
    centre: rest.slice(0, size),
    whitening: tabulate(size, (i) => tabulate(size, (j) => (j <= i ? rest[size + triangleSize(i) + j] : 0))),
  };
}

/** The part's share times its density. */
export function partDensity({ share, centre, whitening }: Part<Expr>, point: Vector<Expr>, law = studentDensity): Expr {
  return mul(share, ...whitening.map((row, i) => row[i]), law(linear.apply(whitening, linear.minus(point, centre))));
}

export interface Proposed {
  /** The point is `centre + deviation`. The deviation is symmetric about 0, so it can also be the step of a walk. */
  readonly centre: Vector<Expr>;
  readonly deviation: Vector<Expr>;
  /** Tells a point in z from one in the parameters. */
  ifStandardised(z: Expr, theta: Expr): Expr;
}

interface ProposalLayout {
  readonly roles: Roles;
  readonly typeCount: number;
  readonly proposalSize: number;
}

const standardisedShare = (modeShares: Vector<Expr>): Expr => sub(1, add(...modeShares));

/**
 * A block's proposal for its type, in a kernel's memory. It has these parts, in order.
 * - The heavy part is over z, with far heavier tails than the rest, for whatever warm-up did not see.
 * - The body is multivariate t's over z, so that they follow the population. With the heavy part, their shares sum to 1.
 * - The modes are multivariate t's over the parameters, which stay where they are: one on the whole population, and then
 *   one on each distant mode. The other parts share what these leave.
 */
export class Proposal {
  readonly #kernel: Kernel;
  readonly #size: number;
  readonly #partBytes: number;
  readonly #layout: ProposalLayout;
  readonly #address: Int;
  readonly #type: Expr;

  constructor(kernel: Kernel, layout: ProposalLayout, address: Int, type: Expr) {
    this.#kernel = kernel;
    this.#size = layout.roles.varying.length;
    this.#partBytes = kernel.floatBytes * partSize(this.#size);
    this.#layout = layout;
    this.#address = address;
    this.#type = type;
  }

  body(): Part<Expr>[] {
    return tabulate(BODY_PARTS, (p) => this.#partAt(this.#addressOf(1 + p)));
  }

  /** Of the parts over z. */
  standardisedDensity(z: Vector<Expr>): Expr {
    const total = this.#kernel.cell(partDensity(this.#partAt(this.#address), z, heavyDensity));
    this.#eachPart(1, BODY_PARTS, (at) => total.add(partDensity(this.#partAt(at), z)));
    return total.get();
  }

  /** Over the parameters. `determinant` is that of the map to z. */
  density(theta: Vector<Expr>, z: Vector<Expr>, determinant: Expr): Expr {
    const k = this.#kernel;
    const share = standardisedShare(this.#shares(FIRST_MODE, MODE_PARTS));
    const total = k.cell(mul(share, determinant, this.standardisedDensity(z)));
    // Most modes are empty.
    this.#eachPart(FIRST_MODE, MODE_PARTS, (at) =>
      k.loop(k.anyLane(this.#read(at, 1)[0]), [], () => total.add(partDensity(this.#partAt(at), theta))),
    );
    return total.get();
  }

  /** A uniform `which` picks the part; 0 always picks the heavy one. */
  draw(which: Expr, uniforms: Uniforms): Proposed {
    const [size, modes] = [this.#size, this.#shares(FIRST_MODE, MODE_PARTS)];
    const shares = [...linear.scaled(this.#shares(0, FIRST_MODE), standardisedShare(modes)), ...modes];
    const passed = shares.map((_, p) => add(...shares.slice(0, p)));
    // Rounding may leave a sliver above the last share. It goes to the heavy part, since a mode may be empty.
    const place = ifLess(which, add(...shares), which, 0);
    const fromLast = add(...passed.slice(1).map((start) => ifLess(place, start, 1, 0)));
    const position = sub(add(mul(PARTS, this.#type), PARTS - 1), fromLast);
    const [usual, wide] = [studentVariates(size, uniforms), uniforms(size).map(heavyVariate)];
    const { centre, whitening } = unpackPart(size, this.#kernel.gather(this.#address, position, partSize(size)));
    return {
      centre,
      deviation: linear.solveLower(
        whitening,
        usual.map((x, i) => ifLess(place, passed[1], wide[i], x)),
      ),
      ifStandardised: (z, theta) => ifLess(place, passed[FIRST_MODE], z, theta),
    };
  }

  #addressOf(part: number): Int {
    return plus(this.#address, part * this.#partBytes);
  }

  /** Written out in a line, all the parts' numbers would be loaded before any is used, and overflow the registers. */
  #eachPart(first: number, count: number, visit: (at: Int) => void): void {
    this.#kernel.loop(count, [[this.#addressOf(first), this.#partBytes]], visit);
  }

  #read(at: Int, count: number): Expr[] {
    const { typeCount, proposalSize } = this.#layout;
    const byType = tabulate(typeCount, (t) => this.#kernel.splatAll(at, count, t * proposalSize));
    return chooseVector(this.#type, byType);
  }

  #partAt(at: Int): Part<Expr> {
    return unpackPart(this.#size, this.#read(at, partSize(this.#size)));
  }

  #shares(first: number, count: number): Expr[] {
    return tabulate(count, (p) => this.#read(this.#addressOf(first + p), 1)[0]);
  }
}

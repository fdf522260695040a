// Lanes hold prior draws. Each block of draws keeps its table of weights, its information, and the whitened goals.
import { type CodeSpec, ModelCode, parametersOf } from "@certeq/model/internal";
import {
  type Expr,
  ex,
  type Int,
  type Kernel,
  type KernelBody,
  type Precision,
  packLower,
  plus,
  symmetricFrom,
  tabulate,
  triangleSize,
  unpackSymmetric,
  VECTOR,
} from "@certeq/numeric/internal";
import { type Average, averaged, columnsOf, determinantLoss, precisionRoot, sumOfSquares } from "../criterion/loss.ts";

const { add, div, ifLess, max, min, mul, sub } = ex;

/** All that the kernels depend on. */
export interface SearchCode {
  readonly spec: CodeSpec;
  /** The entries in each goal's factor. */
  readonly widths: readonly number[];
  readonly average: Average;
  readonly precision: Precision;
}

/** Slots of a block, in vectors. */
export function blockLayout({
  spec,
  widths,
}: SearchCode): Record<"size" | "factors" | "information" | "root" | "whitened" | "losses" | "scratch", number> {
  const size = parametersOf(spec.model).length;
  const width = widths.reduce((a, b) => a + b);
  const information = size + width;
  const root = information + triangleSize(size);
  const whitened = root + triangleSize(size);
  const losses = whitened + width;
  return { size, factors: size, information, root, whitened, losses, scratch: losses + widths.length };
}

/** Integers that every kernel reads from its first argument. */
const PLAN = { blocks: 0, first: 1, stride: 2, table: 3, numbers: 4 } as const;

export type KernelName = "fill" | "accumulate" | "factorise" | "changes";

/** Keeps the removal of a pair that alone informs on something from dividing by 0. */
const LEAST_RATIO = 1e-7;

/** `numbers` holds the sign (1 adds rows, -1 removes them), the goals' weights, then the base precision. */
export function searchKernels(search: SearchCode): Record<KernelName, KernelBody> {
  const { spec, widths, average, precision } = search;
  const slots = blockLayout(search);
  const { size } = slots;
  const entries = triangleSize(size);
  const numbers = (k: Kernel, plan: Int, count: number, first: number): Expr[] =>
    k.splatAll(k.loadInt(plan, PLAN.numbers), count, first);
  const eachBlock = (k: Kernel, plan: Int, body: (block: Int) => void): void =>
    k.loop(k.loadInt(plan, PLAN.blocks), [[k.loadInt(plan, PLAN.first), k.loadInt(plan, PLAN.stride)]], body);
  const modelAt = (k: Kernel, block: Int): [ModelCode, Int] => [
    new ModelCode(k, spec, k.loadAll(block, size), true),
    k.keep(plus(block, slots.scratch * VECTOR)),
  ];
  const goalColumns = (k: Kernel, block: Int, first: number): Expr[][][] =>
    widths.map((width, goal) =>
      columnsOf(
        k.loadAll(
          block,
          width,
          widths.slice(0, goal).reduce((a, b) => a + b, first),
        ),
        size,
      ),
    );

  const fill = (k: Kernel, plan: Int): void =>
    eachBlock(k, plan, (block) => {
      const [code, scratch] = modelAt(k, block);
      code.fill(k.loadInt(plan, PLAN.table), scratch);
    });

  const accumulate = (k: Kernel, plan: Int, rows: Int, count: Int): void => {
    const [sign] = numbers(k, plan, 1, 0);
    eachBlock(k, plan, (block) => {
      const [code, scratch] = modelAt(k, block);
      code.eachRow({ first: rows, count }, [], (row) => {
        const { weight, direction } = code.information(code.index(row, scratch));
        const trace = mul(weight, sumOfSquares(direction));
        const scaled = direction.map((slope) => mul(sign, weight, slope));
        const terms = packLower(
          symmetricFrom(size, (i, j) => ifLess(trace, Infinity, mul(scaled[i], direction[j]), 0)),
        );
        k.addAll(block, terms, slots.information);
      });
    });
  };

  /** Factorises each block's information, and sums the criterion. */
  const factorise = (k: Kernel, plan: Int, out: Int): void => {
    const weights = numbers(k, plan, widths.length, 1);
    const base = unpackSymmetric(size, numbers(k, plan, entries, 1 + widths.length));
    const total = k.cell(0);
    eachBlock(k, plan, (block) => {
      const root = precisionRoot(unpackSymmetric(size, k.loadAll(block, entries, slots.information)), base, precision);
      const whitened = goalColumns(k, block, slots.factors).map((columns) =>
        columns.flatMap((column) => ex.linear.solveLower(root, column)),
      );
      const losses = whitened.map(sumOfSquares);
      // The diagonal is kept as its reciprocal, which is what a solve needs.
      k.storeAll(block, packLower(root.map((row, i) => row.with(i, div(1, row[i])))), slots.root);
      k.storeAll(block, whitened.flat(), slots.whitened);
      k.storeAll(block, losses, slots.losses);
      total.add(
        ex.linear.dot(
          weights,
          losses.map((loss, goal) => (widths[goal] > 0 ? averaged(loss, average) : determinantLoss(root))),
        ),
      );
    });
    k.store(out, 0, total.get());
  };

  /** For each row, how the criterion changes if it is added or removed: a rank-one update. */
  const changes = (k: Kernel, plan: Int, rows: Int, count: Int, out: Int): void => {
    const [sign, ...weights] = numbers(k, plan, 1 + widths.length, 0);
    eachBlock(k, plan, (block) => {
      const [code, scratch] = modelAt(k, block);
      const losses = k.loadAll(block, widths.length, slots.losses);
      code.eachRow({ first: rows, count }, [[out, VECTOR]], (row, result) => {
        const { weight, direction } = code.information(code.index(row, scratch));
        const root = unpackSymmetric(size, k.loadAll(block, entries, slots.root));
        const solved: Expr[] = [];
        for (const i of tabulate(size, (i) => i))
          solved.push(mul(sub(direction[i], ex.linear.dot(root[i], solved, i)), root[i][i]));
        const signed = mul(sign, weight);
        const ratio = max(add(1, mul(signed, sumOfSquares(solved))), LEAST_RATIO);
        const shrink = div(1, ratio);
        const terms = goalColumns(k, block, slots.whitened).map((columns, goal) => {
          if (columns.length === 0) return ex.neg(ex.log(ratio));
          const gain = mul(signed, shrink, sumOfSquares(columns.map((column) => ex.linear.dot(column, solved))));
          // No row can gain more than this bound, which keeps rounding from making a loss negative.
          const drop = min(gain, mul(losses[goal], max(sub(1, shrink), 0)));
          return average === "mean" ? ex.neg(drop) : sub(ex.sqrt(sub(losses[goal], drop)), ex.sqrt(losses[goal]));
        });
        const change = ex.linear.dot(weights, terms);
        k.addAll(result, [ifLess(change, Infinity, change, 0)]);
      });
    });
  };
  return { fill, accumulate, factorise, changes };
}

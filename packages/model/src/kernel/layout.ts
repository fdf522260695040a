// A subject's weights and utilities are computed once for each distinct probability and prize, into scratch
// memory, and rows refer to them by offset. This file says what an entry holds, for the packer and the kernel alike.
import { type DataTerms, Derivatives, type Expr, ex, splitDataTerms, VECTOR } from "@certeq/numeric/internal";
import { type Context, contextOf, levelOf } from "../formulas/context.ts";
import { formulasOf, hasLosses, type Model, parametersOf, type SideFormulas } from "../model.ts";

/** The variables that stand for a row of data. */
export const DATUM = {
  p: ex.variable("@p"),
  x: ex.variable("@x"),
  lowest: ex.variable("@lowest"),
  highest: ex.variable("@highest"),
};
/** The variables through which a level reads its context's entry. */
export const LINKED = { length: ex.variable("@length"), span: ex.variable("@span") };

export interface Field {
  /** In vectors from the start of the entry. The slopes follow the value. */
  readonly slot: number;
  /** The parameters in which the slope is not always 0. */
  readonly directions: readonly number[];
}

export interface EntryKind<Name extends string = string> extends DataTerms {
  readonly fields: Readonly<Record<Name, Field>>;
  readonly bytes: number;
}

export interface SideLayout {
  readonly weights: EntryKind<"weight">;
  /** Only the fields that the table's use needs. */
  readonly contexts: EntryKind;
  readonly levels: EntryKind<"level">;
}

/** What a table's rows give: the choice index of pairs, or the certainty equivalent of lotteries. */
export type TableUse = "index" | "ce";

export interface Layout {
  readonly sides: readonly SideLayout[];
  /** Scratch starts with two constant entries of this size, 0 and then 1, whose slopes stay 0. */
  readonly constantBytes: number;
  /** A record is one lottery, or the difference of two. Under the `ce` scale a pair needs two. */
  readonly recordsPerRow: number;
}

/** Positions in a table's header. Each side has three sections, in the order of `SECTIONS`. */
export const HEADER = { data: 0, rowCount: 1, rows: 2, runCount: 3, runs: 4, sections: 5 } as const;
export const SECTION = { count: 0, data: 1, scratch: 2, links: 3, size: 4 } as const;
export const SECTIONS = ["weights", "contexts", "levels"] as const;

/** A record holds, for each side, its context and then for each term: (weight - weight) * (level - level). */
export const sideInts = (terms: number): number => 1 + 4 * terms;

function contextFields(model: Model, use: TableUse): (keyof Context)[] {
  const forRange = hasLosses(model) || model.scale === "none" ? (["logSlope"] as const) : [];
  const forInverse = use === "ce" || model.scale === "ce" ? (["lowest", "highest"] as const) : [];
  return ["length", "span", ...forRange, ...forInverse];
}

export function layoutOf(model: Model, use: TableUse): Layout {
  const natural = parametersOf(model).map(({ name }) => ex.variable(name));
  const sideLayout = ({ utility, utilityArguments, weight }: SideFormulas): SideLayout => {
    const derivatives = new Derivatives(natural);
    const kind = <Name extends string>(formulas: Record<Name, Expr>): EntryKind<Name> => {
      let slots = 0;
      const fields = Object.entries<Expr>(formulas).map(([name, formula]) => {
        const directions = derivatives.of(formula).flatMap((slope, k) => (slope === 0 ? [] : [k]));
        const field = { slot: slots, directions };
        slots += 1 + directions.length;
        return [name, field];
      });
      const split = splitDataTerms(Object.values<Expr>(formulas), Object.values(DATUM));
      return { ...split, fields: Object.fromEntries(fields), bytes: slots * VECTOR };
    };
    const context = contextOf(utility, utilityArguments, DATUM.lowest, DATUM.highest);
    derivatives.declare(LINKED.length, derivatives.of(context.length));
    derivatives.declare(LINKED.span, derivatives.of(context.span));
    return {
      weights: kind({ weight: weight(DATUM.p) }),
      contexts: kind(Object.fromEntries(contextFields(model, use).map((name) => [name, context[name]]))),
      levels: kind({ level: levelOf(utility, utilityArguments, { ...LINKED, highest: DATUM.highest }, DATUM.x) }),
    };
  };
  return {
    sides: formulasOf(model, natural).sides.map(sideLayout),
    constantBytes: (1 + natural.length) * VECTOR,
    recordsPerRow: use === "index" && model.scale === "ce" ? 2 : 1,
  };
}

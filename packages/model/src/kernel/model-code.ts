import {
  Derivatives,
  type Expr,
  ex,
  type Int,
  type Kernel,
  plus,
  substitute,
  tabulate,
  times,
  type Variable,
} from "@certeq/numeric/internal";
import type { Context } from "../formulas/context.ts";
import { type Chance, chanceOf, logChance } from "../formulas/link.ts";
import { naturalExpr } from "../formulas/parameter.ts";
import { certaintyEquivalentOf, contextualDifference, plainDifference, type SideValue } from "../formulas/valuation.ts";
import { type Formulas, formulasOf, type Model, parametersOf } from "../model.ts";
import {
  type EntryKind,
  type Field,
  HEADER,
  type Layout,
  LINKED,
  layoutOf,
  SECTION,
  SECTIONS,
  sideInts,
} from "./layout.ts";
import type { PackedTables } from "./pack.ts";

const { add, exp, mul, neg, sub } = ex;

/** All that the code for a table depends on. It is JSON, so it can be a machine's key. */
export interface CodeSpec extends Pick<PackedTables, "use" | "terms"> {
  readonly model: Model;
  /** The scale of the parameters, and so of the slopes. */
  readonly scale: "working" | "natural";
}

export function codeSpec(model: Model, { use, terms }: PackedTables, scale: CodeSpec["scale"] = "working"): CodeSpec {
  return { model, use, terms, scale };
}

/** A row's log-probability, and what it adds to the score and to the Fisher information. */
export interface RowScore {
  readonly chance: Chance;
  readonly score: readonly Expr[];
  /** The information is `score[i] * opposite[j]`. */
  readonly opposite: readonly Expr[];
}

/**
 * Writes the model into a kernel, with one parameter vector in each lane. `fill` computes a table's entries into
 * scratch; rows are then read against that scratch, in the same function or a later one.
 */
export class ModelCode {
  readonly rowBytes: number;
  readonly #kernel: Kernel;
  readonly #spec: CodeSpec;
  readonly #layout: Layout;
  readonly #byName: Record<string, Expr>;
  readonly #formulas: Formulas;
  readonly #derivatives: Derivatives | undefined;

  constructor(kernel: Kernel, spec: CodeSpec, theta: readonly Variable[], withSlopes: boolean) {
    const parameters = parametersOf(spec.model);
    const natural = parameters.map((parameter, k) =>
      spec.scale === "working" ? naturalExpr(parameter, theta[k]) : theta[k],
    );
    this.#kernel = kernel;
    this.#spec = spec;
    this.#layout = layoutOf(spec.model, spec.use);
    this.#byName = Object.fromEntries(parameters.map(({ name }, k) => [name, natural[k]]));
    this.#formulas = formulasOf(spec.model, natural);
    this.#derivatives = withSlopes ? new Derivatives(theta) : undefined;
    this.rowBytes = 4 * this.#layout.recordsPerRow * this.#layout.sides.length * sideInts(spec.terms);
  }

  fill(table: Int, scratch: Int): void {
    const k = this.#kernel;
    const data = k.loadInt(table, HEADER.data);
    k.store(plus(scratch, this.#layout.constantBytes), 0, 1);
    for (const [s, side] of this.#layout.sides.entries()) {
      for (const [section, name] of SECTIONS.entries()) {
        const kind: EntryKind = side[name];
        const header = (field: number): Int =>
          k.loadInt(table, HEADER.sections + SECTION.size * (s * SECTIONS.length + section) + field);
        const cursors = [
          [plus(data, times(header(SECTION.data), k.floatBytes)), kind.terms.length * k.floatBytes],
          [plus(scratch, header(SECTION.scratch)), kind.bytes],
          [plus(table, header(SECTION.links)), 4],
        ] as const;
        k.loop(header(SECTION.count), cursors, (datum, entry, link) => {
          const values = { ...this.#byName };
          if (name === "levels") {
            const context = k.keep(plus(scratch, k.loadInt(link)));
            for (const [field, { name }] of Object.entries(LINKED))
              values[name] = this.#read(context, side.contexts.fields[field]);
          }
          const formulas = kind.rebuild(k.splatAll(datum, kind.terms.length));
          for (const [f, field] of Object.values(kind.fields).entries())
            this.#write(entry, field, substitute(formulas[f], values));
        });
      }
    }
  }

  /** The address of a table's first row, and their number. */
  rows(table: Int): { first: Int; count: Int } {
    const k = this.#kernel;
    return { first: k.keep(plus(table, k.loadInt(table, HEADER.rows))), count: k.loadInt(table, HEADER.rowCount) };
  }

  /** NaN where the parameters have likelihood 0. */
  index(row: Int, scratch: Int): Expr {
    const { logPrecision } = this.#formulas;
    const { scale } = this.#spec.model;
    if (scale === "none") return plainDifference(this.#record(row, scratch, 0), logPrecision);
    const difference =
      scale === "ce"
        ? sub(this.certaintyEquivalent(row, scratch, 0), this.certaintyEquivalent(row, scratch, 1))
        : contextualDifference(this.#record(row, scratch, 0));
    return mul(difference, exp(logPrecision));
  }

  /** As a final prize, or under the loss model as a change from the endowment. */
  certaintyEquivalent(row: Int, scratch: Int, record = 0): Expr {
    return certaintyEquivalentOf(this.#record(row, scratch, record));
  }

  chance(index: Expr): Chance {
    return chanceOf(this.#spec.model.link, index, this.#formulas.tremble);
  }

  /** The gradient of anything built from this code's results. */
  slopes(expr: Expr): readonly Expr[] {
    if (!this.#derivatives) throw new Error("This code was written without slopes.");
    return this.#derivatives.of(expr);
  }

  score(index: Expr): RowScore {
    const [chosen, rejected] = this.#linkSlopes(index);
    const chain = (byIndex: Expr, byTremble: Expr): Expr[] =>
      this.slopes(index).map((slope, k) =>
        add(mul(byIndex, slope), mul(byTremble, this.slopes(this.#formulas.tremble)[k])),
      );
    return {
      chance: this.chance(index),
      score: chain(chosen[0], chosen[1]),
      opposite: chain(rejected[0], neg(rejected[1])),
    };
  }

  /** A row's Fisher information as `weight * direction[i] * direction[j]`. */
  information(index: Expr): { weight: Expr; direction: readonly Expr[] } {
    if (this.#formulas.tremble === 0) {
      const [[chosen], [rejected]] = this.#linkSlopes(index);
      return { weight: mul(chosen, rejected), direction: this.slopes(index) };
    }
    // A tremble bounds the odds, so this ratio cannot overflow.
    const odds = exp(sub(logChance(this.chance(index)), logChance(this.chance(neg(index)))));
    return { weight: odds, direction: this.score(index).score };
  }

  /** The slopes of a log-probability in its index and in the tremble, at `index` and at its negative. */
  #linkSlopes(index: Expr): Expr[][] {
    // Differentiating the link on its own spares a pass through it for every parameter.
    const { tremble } = this.#formulas;
    const [z, epsilon] = [ex.variable("@index"), ex.variable("@tremble")];
    const { exponent, excess } = chanceOf(this.#spec.model.link, z, tremble === 0 ? 0 : epsilon);
    const local = new Derivatives([z, epsilon]);
    const partials = tabulate(2, (k) =>
      sub(local.of(exponent)[k], mul(local.of(excess)[k], ex.div(1, add(1, excess)))),
    );
    const at = (value: Expr): Expr[] =>
      partials.map((partial) => substitute(partial, { [z.name]: value, [epsilon.name]: tremble }));
    return [at(index), at(neg(index))];
  }

  #record(row: Int, scratch: Int, record: number): SideValue[] {
    const k = this.#kernel;
    const { terms } = this.#spec;
    return this.#layout.sides.map(({ weights, contexts, levels }, s) => {
      const start = (record * this.#layout.sides.length + s) * sideInts(terms);
      const entry = (slot: number): Int => k.keep(plus(scratch, k.loadInt(row, start + slot)));
      const difference = (slot: number, field: Field): Expr =>
        sub(this.#read(entry(slot), field), this.#read(entry(slot + 1), field));
      const level = add(
        ...tabulate(terms, (t) =>
          mul(difference(1 + 4 * t, weights.fields.weight), difference(3 + 4 * t, levels.fields.level)),
        ),
      );
      // Loads cannot be optimised away, so a field is read only when a formula asks for it.
      const read = new Map<string, Expr>();
      const field = (name: string): Expr => {
        const value = read.get(name) ?? this.#read(entry(0), contexts.fields[name]);
        read.set(name, value);
        return value;
      };
      const context = new Proxy({} as Context, { get: (_, name) => field(String(name)) });
      return { side: this.#formulas.sides[s], context, level };
    });
  }

  #read(entry: Int, { slot, directions }: Field): Variable {
    const value = this.#kernel.load(entry, slot);
    this.#derivatives?.declare(
      value,
      this.slopes(0).map((_, k) =>
        directions.includes(k) ? this.#kernel.load(entry, slot + 1 + directions.indexOf(k)) : 0,
      ),
    );
    return value;
  }

  #write(entry: Int, { slot, directions }: Field, value: Expr): void {
    const slopes = this.#derivatives ? directions.map((k) => this.slopes(value)[k]) : [];
    this.#kernel.storeAll(entry, [value, ...slopes], slot);
  }
}

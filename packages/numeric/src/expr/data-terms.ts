import { type Expr, isVariable, nodesOf, type Operation, operation, type Variable } from "./expr.ts";

export interface DataTerms {
  /** The largest parts of the formulas that depend on the data alone. */
  readonly terms: readonly Expr[];
  /** The formulas, given something to stand for each term. */
  rebuild(values: readonly Expr[]): Expr[];
}

/** Splits off what can be computed once for each row of data, in double precision, such as log(-log p). */
export function splitDataTerms(formulas: readonly Expr[], data: readonly Variable[]): DataTerms {
  const onData = new Set<Expr>();
  for (const node of nodesOf(formulas)) {
    const qualifies = isVariable(node)
      ? data.some(({ name }) => name === node.name)
      : node.args.every((arg) => typeof arg === "number" || onData.has(arg));
    if (qualifies) onData.add(node);
  }
  const replace = (standIn: (term: Expr) => Expr): Expr[] => {
    const done = new Map<Operation, Expr>();
    const visit = (node: Expr): Expr => {
      if (onData.has(node)) return standIn(node);
      if (typeof node === "number" || isVariable(node)) return node;
      const result = done.get(node) ?? operation(node.op, node.args.map(visit));
      done.set(node, result);
      return result;
    };
    return formulas.map(visit);
  };
  const found = new Map<string, Expr>();
  replace((term) => {
    found.set(JSON.stringify(term), term);
    return term;
  });
  const keys = [...found.keys()];
  return {
    terms: [...found.values()],
    rebuild: (values) => replace((term) => values[keys.indexOf(JSON.stringify(term))]),
  };
}

// Components have the same prior, so their labels mean nothing. Numbering them by one parameter's mean, in every
// draw, makes them comparable across draws and chains.
import { columnOf, type Posterior, parametersOf, VARIABLE } from "@certeq/model/internal";
import { tabulate, variance } from "@certeq/numeric/internal";

function varyingNames({ model, structure }: Posterior): string[] {
  return parametersOf(model)
    .map(({ name }) => name)
    .filter((name) => !structure.shared.includes(name));
}

/** The parameter whose component means lie farthest apart, in units of the spread within components. */
export function mostSeparating(posterior: Posterior): string {
  const { structure, draws } = posterior;
  const separation = (name: string): number => {
    const [means, sds] = [VARIABLE.mean, VARIABLE.sd].map((nameOf) =>
      tabulate(structure.components, (c) => columnOf(draws, nameOf(structure, name, c))),
    );
    let [between, within] = [0, 0];
    for (let draw = 0; draw < means[0].length; draw++) {
      between += Math.sqrt(variance(means.map((column) => column[draw])));
      within += Math.hypot(...sds.map((column) => column[draw]));
    }
    return between / within;
  };
  return varyingNames(posterior)
    .map((name) => ({ name, separation: separation(name) }))
    .reduce((best, other) => (other.separation > best.separation ? other : best)).name;
}

/** Permutes the draws in place so that the components' means of `orderedBy` rise. */
export function relabel(posterior: Posterior, orderedBy: string): void {
  const { structure, subjects, draws } = posterior;
  const names = varyingNames(posterior);
  const known = new Set(draws.variables);
  const columnsOf = (c: number): Float32Array[] =>
    [
      VARIABLE.componentShare(c),
      ...names.flatMap((name) => [
        VARIABLE.mean(structure, name, c),
        VARIABLE.sd(structure, name, c),
        VARIABLE.reliability(structure, name, c),
        ...names.map((other) => VARIABLE.cor(structure, name, other, c)),
      ]),
      ...subjects.map((sid) => VARIABLE.inComponent(c, sid)),
    ]
      .filter((variable) => known.has(variable))
      .map((variable) => columnOf(draws, variable));
  const components = tabulate(structure.components, (c) => ({
    key: columnOf(draws, VARIABLE.mean(structure, orderedBy, c)),
    columns: columnsOf(c),
  }));
  for (let draw = 0; draw < draws.chains * draws.perChain; draw++) {
    const sorted = components.toSorted((a, b) => a.key[draw] - b.key[draw]);
    if (sorted.every((component, c) => component === components[c])) continue;
    const values = sorted.map(({ columns }) => columns.map((column) => column[draw]));
    for (const [c, { columns }] of components.entries())
      for (const [k, column] of columns.entries()) column[draw] = values[c][k];
  }
}

// Which answers share their terms, their weight and their cluster.
import {
  type Attribute,
  attributeOf,
  byOccasion,
  type Choices,
  compareIds,
  covariateStructure,
  type Model,
  parameterPosition,
  parametersOf,
  type Structure,
  studyColumn,
  type TermSettings,
  valueAt,
} from "@certeq/model/internal";
import { mean, type Vector } from "@certeq/numeric/internal";
import { InputError } from "@certeq/task";

export interface RegressionSettings extends TermSettings {
  /** The parameters that depend on the terms. Default: all. */
  readonly covariatesFor?: readonly string[];
  /** The column by which errors are clustered. Default: the subject. */
  readonly cluster?: string;
  /** A column of sampling weights. */
  readonly weights?: string;
}

/** Answers with the same centred terms and the same weight. Weights average 1 over all answers. */
export interface Cell {
  readonly terms: Vector;
  readonly weight: number;
}

/** The part of a cell that lies in one cluster. */
export interface Piece {
  readonly cell: number;
  readonly cluster: number;
}

export interface Design {
  readonly structure: Pick<Structure, "regressors" | "occasions">;
  /** For each subject or occasion, the mean weight of its answers. */
  readonly rowWeights: readonly number[];
  readonly cells: readonly (Cell & { readonly rows: readonly number[] })[];
  readonly pieces: readonly (Piece & { readonly rows: readonly number[] })[];
  /** `size` is the sum of the answers' weights. */
  readonly clusters: readonly { readonly label: string; readonly answers: number; readonly size: number }[];
}

export const isRegression = ({
  covariates = {},
  terms = Object.keys(covariates),
  cluster,
  weights,
}: RegressionSettings): boolean => terms.length > 0 || cluster !== undefined || weights !== undefined;

/** Each answer's weight, as it is given. */
function weightsOf(choices: Choices, { covariates, weights }: RegressionSettings): Float64Array {
  const column = weights === undefined ? undefined : studyColumn(choices, covariates, weights);
  return Float64Array.from(choices.subject, (s, row) => {
    const weight = column ? valueAt(column, row) : 1;
    if (typeof weight === "number" && weight > 0) return weight;
    const wrong = column?.values.find((value) => typeof value === "string" && Number.isNaN(Number(value)));
    const where =
      wrong === undefined ? `is ${JSON.stringify(weight)} for subject ${choices.subjects[s]}` : `holds "${wrong}"`;
    throw new InputError(
      `The column ${weights} ${where}. \`weights\` must be numbers above 0: mend it, or leave those rows out.`,
    );
  });
}

function clustersOf(
  choices: Choices,
  { covariates, cluster }: RegressionSettings,
): { labels: string[]; ofRow: Int32Array } {
  const column: Attribute =
    cluster === undefined
      ? { values: choices.subjects, codes: choices.subject }
      : studyColumn(choices, covariates, cluster);
  const { values, codes } = attributeOf(Array.from(choices.subject, (_, row) => String(valueAt(column, row))));
  const labels = values.map(String).sort(compareIds);
  const places = new Map(labels.map((label, place) => [label, place]));
  return { labels, ofRow: codes.map((code) => places.get(String(values[code])) as number) };
}

/** The rows with equal keys, in an order that does not depend on that of the rows. */
function grouped(rows: Iterable<number>, keyOf: (row: number) => string): number[][] {
  const groups = new Map<string, number[]>();
  for (const row of rows) {
    const key = keyOf(row);
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return [...groups].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, own]) => own);
}

/** With no covariates or weights, and each subject as a cluster. */
export const plainDesign = (
  choices: Choices,
  rows: readonly (readonly number[])[],
): Omit<Design, "cells" | "pieces"> => ({
  structure: {},
  rowWeights: rows.map(() => 1),
  clusters: choices.subjects.map((label, s) => ({ label, answers: rows[s].length, size: rows[s].length })),
});

export function designOf(choices: Choices, model: Model, settings: RegressionSettings): Design {
  const parameters = parametersOf(model);
  const positions = settings.covariatesFor?.map((name) =>
    parameterPosition(parameters, name, "Parameters with covariates"),
  );
  const regressed = parameters.filter((_, k) => positions?.includes(k) ?? true).map(({ name }) => name);
  const structure = covariateStructure(choices, settings, regressed);
  const { subjects: ids, subject: occasion } = byOccasion(choices, structure);
  const weights = weightsOf(choices, settings);
  const typical = mean(weights.toSorted());
  const { labels, ofRow: cluster } = clustersOf(choices, settings);

  const termsOf = (own: number): Vector => structure.regressors?.rows[own] ?? [];
  const patterns = ids.map((_, own) => String(termsOf(own)));
  const cells = grouped(occasion.keys(), (row) => `${patterns[occasion[row]]} ${weights[row]}`).map((rows) => ({
    terms: termsOf(occasion[rows[0]]),
    weight: weights[rows[0]] / typical,
    rows,
  }));
  const pieces = cells.flatMap((own, cell) =>
    grouped(own.rows, (row) => String(cluster[row])).map((rows) => ({ cell, cluster: cluster[rows[0]], rows })),
  );
  const [totals, counts] = [ids.map(() => 0), ids.map(() => 0)];
  const clusters = labels.map((label) => ({ label, answers: 0, size: 0 }));
  for (const { rows, weight } of cells) {
    for (const row of rows) {
      clusters[cluster[row]].answers++;
      clusters[cluster[row]].size += weight;
      totals[occasion[row]] += weight;
      counts[occasion[row]]++;
    }
  }
  return { structure, rowWeights: totals.map((total, own) => total / counts[own]), cells, pieces, clusters };
}

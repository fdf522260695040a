// What a study's questions can tell of each parameter, whatever was answered.
import { linear, type Matrix, median, QuasiRandom, symmetricFrom, tabulate } from "@certeq/numeric/internal";
import type { Choices } from "../choices.ts";
import { packTables } from "../kernel/pack.ts";
import { pooledRows } from "../kernel/pooled-answers.ts";
import type { Model } from "../model.ts";
import { populationOf } from "../population/default-population.ts";
import { subjectSampler } from "../population/population.ts";
import { priorOf } from "../population/prior.ts";
import { scaledParameters } from "../population/units.ts";
import { scoreTableAt } from "../subject.ts";

/** A median over this many subjects of the default population hardly moves with more. */
const SUBJECTS = 16;

/** For each free parameter that is not among those held: the share of its prior standard deviation that remains. */
export type Uncertainty = (held: readonly string[]) => ReadonlyMap<string, number>;

/**
 * The uncertainty about the typical subject, from the Fisher information of the study's questions.
 *
 * N subjects count as the square root of N alike. That is a rule of thumb: subjects differ in unknown ways, which hide
 * the faint bends of a likelihood by which many equal subjects would tell two parameters apart. For the same reason
 * each information matrix is inverted on its own, and not their average.
 */
export function uncertaintyOf(model: Model, choices: Choices): Uncertainty {
  const parameters = scaledParameters(model, choices.questions);
  const { mean } = priorOf(model, choices.questions);
  // Anything at all would narrow the vague priors of the published presets.
  const widths = parameters.map(({ name, unit, breadth }) => Math.min(mean[name].normal[1], unit * breadth));
  const discount = Math.sqrt(choices.subjects.length);
  const [drawSubject, random] = [subjectSampler(populationOf(model, choices.questions)), new QuasiRandom(0, "verdict")];
  const points = tabulate(SUBJECTS, () => drawSubject(random.nextPoint()));
  const everything = pooledRows(
    choices,
    tabulate(choices.subject.length, (row) => row),
  );
  const informations = scoreTableAt(
    model,
    packTables(model, "index", choices.questions, [everything]),
    "working",
    points,
  )
    .map(
      ({ information }): Matrix =>
        symmetricFrom(widths.length, (i, j) => (information[i][j] * widths[i] * widths[j]) / discount),
    )
    .filter((information) => information.flat().every(Number.isFinite));
  return (held) => {
    const free = [...parameters.keys()].filter((k) => !held.includes(parameters[k].name));
    const covariances = informations.map((information) =>
      linear.inverse(symmetricFrom(free.length, (i, j) => information[free[i]][free[j]] + Number(i === j))),
    );
    // Where the model is impossible for every such subject, the estimators say so themselves.
    const remaining = (j: number): number =>
      covariances.length > 0 ? Math.sqrt(median(covariances.map((covariance) => covariance[j][j]))) : 0;
    return new Map(free.map((k, j) => [parameters[k].name, remaining(j)]));
  };
}

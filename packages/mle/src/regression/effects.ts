// Average effects by the delta method. Slopes are central differences along the axes of the estimate's covariance.
import {
  averageEffects,
  type EffectEstimates,
  type Model,
  parametersOf,
  type Quantities,
} from "@certeq/model/internal";
import { linear, tabulate } from "@certeq/numeric/internal";
import { inferenceFrom } from "../p-values.ts";
import type { Centred } from "./coefficients.ts";
import type { Design } from "./design.ts";
import { multipliers, placesOf } from "./layout.ts";

/** In standard errors. */
const STEP = 0.002;

export function deltaEffects(
  { model, quantities, level }: { model: Model; quantities: Quantities; level: number },
  { structure, rowWeights }: Pick<Design, "structure" | "rowWeights">,
  { theta, covariance, law }: Centred,
): EffectEstimates {
  const parameters = parametersOf(model);
  const places = placesOf(model, structure.regressors);
  const lower =
    covariance &&
    linear.cholesky(
      covariance,
      theta.map(() => 1e-300),
    );
  // The estimate, then a step each way along each axis.
  const versions = theta.map((value, j) =>
    Float64Array.from([
      value,
      ...(lower ? theta.flatMap((_, axis) => [1, -1].map((side) => value + side * STEP * (lower[j][axis] ?? 0))) : []),
    ]),
  );
  const count = versions[0].length;
  const infer = inferenceFrom(level, law);
  const inferred = (values: Float64Array): ReturnType<typeof infer> => {
    const slopes = tabulate((count - 1) / 2, (axis) => (values[2 * axis + 1] - values[2 * axis + 2]) / (2 * STEP));
    return infer(values[0], lower ? Math.hypot(...slopes) : Number.NaN);
  };
  const averages = averageEffects({
    ...{ structure, quantities },
    weights: rowWeights,
    preferences(row) {
      const working = parameters.map(() => new Float64Array(count));
      for (const [j, by] of multipliers(places, structure.regressors?.rows[row] ?? []).entries()) {
        const own = working[places[j].parameter];
        for (let n = 0; n < count; n++) own[n] += by * versions[j][n];
      }
      return { observed: quantities.at(quantities.natural(working)), working };
    },
    effects: parameters.map((_, k) =>
      versions.filter((_, j) => places[j].parameter === k && places[j].term !== undefined),
    ),
    summarise(values) {
      const { p: _, ...interval } = inferred(values);
      return interval;
    },
    test: (values) => ({ p: inferred(values).p }),
  });
  return { level, ...averages };
}

import {
  columnOf,
  findColumn,
  type Model,
  type Posterior,
  parametersOf,
  printedFormulas,
  type Structure,
  VARIABLE,
} from "@certeq/model/internal";
import { isPositiveDefinite, linear, mean, tabulate } from "@certeq/numeric/internal";
import { InputError, parseInput } from "@certeq/task/internal";
import * as z from "zod";
import { encode } from "../target/coordinates.ts";
import { earlierCoordinates } from "../target/log-prior.ts";
import { type EarlierPrior, type Hierarchy, rolesOf } from "../target/problem.ts";
import { describedBy } from "../target/variables.ts";
import { translatedPopulation } from "./earlier-population.ts";

const WEIGHT = "give a number above 0 and at most 1";
export const priorWeightSchema = z.number().gt(0, WEIGHT).max(1, WEIGHT).default(1);

/** What decides the meaning of a population's numbers. */
function meaningOf(model: Model, { shared, types }: Pick<Hierarchy, "shared" | "types">): Record<string, string> {
  return {
    parameters: parametersOf(model)
      .map(({ name }) => name)
      .join(", "),
    utility: printedFormulas(model).utility,
    weighting: printedFormulas(model).weighting,
    scale: model.scale,
    link: model.link,
    "fixed values":
      Object.entries(model.fixed)
        .map((entry) => entry.join("="))
        .sort()
        .join(", ") || "none",
    "shared parameters": [...shared].sort().join(", ") || "none",
    types: types ? "yes" : "no",
  };
}

function checkSameModel(hierarchy: Hierarchy, { model, structure }: Posterior): void {
  if (structure.components > 1 || hierarchy.components > 1) {
    throw new InputError(
      "An earlier study can serve as a prior only if both fits have one component. Fit them without `components`.",
    );
  }
  const [earlier, own] = [meaningOf(model, structure), meaningOf(hierarchy.model, hierarchy)];
  const differences = Object.keys(own).filter((part) => own[part] !== earlier[part]);
  if (differences.length === 0) return;
  const list = differences.map((part) => `${part}: ${earlier[part]} there, ${own[part]} here`).join("; ");
  throw new InputError(`The earlier study has another model (${list}). Use the same model options for both.`);
}

/** The normal that matches the earlier posterior in the sampler's coordinates. */
export function earlierPrior(hierarchy: Hierarchy, own: Structure, posterior: Posterior, given?: number): EarlierPrior {
  const weight = parseInput(priorWeightSchema, given, "The earlier study's weight");
  checkSameModel(hierarchy, posterior);
  const { structure, draws } = posterior;
  const { all, varying } = rolesOf(hierarchy);
  const names = varying.map((k) => all[k].name);
  const correlated = hierarchy.prior.cor !== "independent";
  if (names.length > 1 && correlated !== Boolean(findColumn(draws, VARIABLE.cor(structure, names[0], names[1])))) {
    throw new InputError(
      "One study has correlated parameters and the other independent ones. Use the same preset for both.",
    );
  }
  const ofOneOccasion = hierarchy.occasions && !structure.occasions;
  const populationIn = translatedPopulation(posterior, own, names);
  const inCommon = { ...hierarchy, occasions: false, regressed: [] };
  const rows = tabulate(draws.chains * draws.perChain, (draw) => {
    const stored = describedBy(inCommon, structure, (name) => columnOf(draws, name)[draw]);
    const { means, covariance, sdWithin } = populationIn(draw);
    const translated = { ...stored, components: [{ mean: means, covariance }], sdWithin };
    return earlierCoordinates(encode(hierarchy, translated)).map(Number);
  });
  const columns = linear.transpose(rows);
  const centre = columns.map((column) => mean(column));
  const covariance = linear.gram(
    columns.map((column, k) => column.map((value) => (value - centre[k]) / Math.sqrt(rows.length - 1))),
  );
  if (rows.length < 10 * centre.length || !isPositiveDefinite(covariance)) {
    throw new InputError(
      "The earlier study has too few distinct draws to serve as a prior. Fit it again until it converges.",
    );
  }
  return { mean: centre, precision: linear.inverse(covariance), weight, ...(ofOneOccasion && { ofOneOccasion }) };
}

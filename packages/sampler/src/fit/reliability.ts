import { columnOf, isDetermined, parametersOf, VARIABLE } from "@certeq/model/internal";
import { centralInterval, median, tabulate } from "@certeq/numeric/internal";
import { DEFAULT_LEVEL } from "./effects.ts";
import type { Summarised } from "./estimates.ts";

/** How much of a parameter's variance lasts from one occasion to the next. Each number but the ends is a posterior median. */
export interface Reliability {
  parameter: string;
  /** From 1. */
  component: number;
  /** Between subjects, and between a subject's occasions, on the working scale. */
  sd: number;
  sdWithin: number;
  reliability: number;
  /** Its central interval at the fit's `level`. */
  low: number;
  high: number;
  /** False if the answers hardly moved the prior of one of the two sds. */
  determined: boolean;
}

/** For each parameter that varies between subjects. A fit without occasions has none. */
export function reliabilitiesOf({ model, structure, draws, checks, level = DEFAULT_LEVEL }: Summarised): Reliability[] {
  const varying = parametersOf(model).filter(({ name }) => !structure.shared.includes(name));
  return tabulate(structure.occasions ? structure.components : 0, (component) =>
    varying.map(({ name }) => {
      const sds = [VARIABLE.sd(structure, name, component), VARIABLE.sdWithin(name)];
      const [sd, sdWithin] = sds.map((variable) => median(columnOf(draws, variable)));
      const column = columnOf(draws, VARIABLE.reliability(structure, name, component));
      const [low, high] = centralInterval(column, level);
      const determined = sds.every((variable) => isDetermined(checks, variable));
      return {
        parameter: name,
        component: component + 1,
        sd,
        sdWithin,
        reliability: median(column),
        low,
        high,
        determined,
      };
    }),
  ).flat();
}

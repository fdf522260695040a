// How much preferences vary between a subject's occasions, beside how much they vary between subjects.
import { type IntervalEstimate, isDetermined, type Parameter, parametersOf, VARIABLE } from "@certeq/model/internal";
import { tabulate } from "@certeq/numeric";
import { type Summarised, variableEstimate } from "@certeq/sampler/internal";
import { withInterval } from "../effects/section.ts";
import { inWords, type Labelled, type TableContent } from "../format.ts";
import { NOT_DETERMINED, withNotes } from "../marked.ts";
import { figure, forestHeight, forestPanels, paragraph, type Section, table } from "../page/index.ts";
import { printNumber } from "../print/numbers.ts";
import { symbolOf, titleOf, workingSymbol } from "../symbols.ts";
import { credibleInterval, ofComponent } from "./view.ts";

export interface Variation {
  readonly parameter: Parameter;
  readonly component: number;
  readonly between: IntervalEstimate;
  readonly within: IntervalEstimate;
  readonly reliability: IntervalEstimate;
  readonly determined: boolean;
}

/** For each parameter that differs between subjects. Empty without occasions. */
export function variationOf(fit: Summarised): Variation[] {
  const { structure, checks } = fit;
  const own = parametersOf(fit.model).filter(({ name }) => structure.occasions && !structure.shared.includes(name));
  return tabulate(structure.components, (component) =>
    own.map((parameter) => {
      const { name } = parameter;
      const variables = [
        VARIABLE.sd(structure, name, component),
        VARIABLE.sdWithin(name),
        VARIABLE.reliability(structure, name, component),
      ];
      const [between, within, reliability] = variables.map((variable) => variableEstimate(fit, variable));
      const determined = variables.every((variable) => isDetermined(checks, variable));
      return { parameter, component, between, within, reliability, determined };
    }),
  ).flat();
}

export const RELIABILITY_MEANING =
  "Reliability is the variance between subjects over the sum of that and the variance between occasions.";

export function describeReliability(fit: Summarised, rows: readonly Variation[]): string | false {
  const each = rows.map(
    ({ parameter, component, reliability, determined }) =>
      `${determined ? reliability.estimate.toFixed(2) : NOT_DETERMINED} for ${symbolOf(parameter.name)}${ofComponent(fit, component)}`,
  );
  return rows.length > 0 && `From one occasion to another, reliability is ${inWords(each)}.`;
}

export function occasionsSection(fit: Summarised, rows: readonly Variation[]): Section | false {
  const columnsOf = (
    heading: string,
    part: "between" | "within" | "reliability",
  ): TableContent<Variation>["columns"] => [
    [heading, (row) => row[part].estimate],
    [
      { value: `${heading}, interval`, label: "Interval" },
      ({ [part]: { low, high } }): Labelled => ({
        value: `${low} to ${high}`,
        label: `[${printNumber(low)}, ${printNumber(high)}]`,
      }),
    ],
  ];
  const forest = rows.map(({ parameter, component, reliability, determined }) => ({
    ...reliability,
    label: titleOf(parameter) + ofComponent(fit, component),
    middle: reliability.estimate,
    text: withInterval(reliability) + (determined ? "" : " †"),
    doubtful: !determined,
  }));
  const mark = rows.every(({ determined }) => determined) ? "" : ` † is ${NOT_DETERMINED}.`;
  return (
    rows.length > 0 && {
      heading: "Occasions",
      content: [
        paragraph(
          `A subject's occasions differ in ${inWords(fit.structure.occasions?.columns ?? [])}. ${RELIABILITY_MEANING} `,
          "At 1, subjects keep their preferences from one occasion to the next, apart from any effects. At 0, one occasion says nothing of another. The noise of single choices counts in neither variance.",
        ),
        figure({
          name: "reliability",
          caption: `Each parameter's reliability: posterior median and ${credibleInterval(fit)}.${mark}`,
          panels: forestPanels([{ title: "Reliability", rows: forest, range: [0, 1] }]),
          height: forestHeight(rows.length),
        }),
        table({
          name: "reliability",
          caption: `Standard deviations (SD) on the working scale, and reliability: posterior median and ${credibleInterval(fit)}.`,
          ...withNotes<Variation>(
            {
              rows,
              columns: [
                [
                  "Parameter",
                  ({ parameter, component }) => ({
                    value: parameter.name + ofComponent(fit, component),
                    label: workingSymbol(parameter) + ofComponent(fit, component),
                  }),
                ],
                ...columnsOf("SD, subjects", "between"),
                ...columnsOf("SD, occasions", "within"),
                ...columnsOf("Reliability", "reliability"),
              ],
            },
            (row) => row.determined,
          ),
        }),
      ],
    }
  );
}

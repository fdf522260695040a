// How much preferences vary between a subject's occasions, beside how much they vary between subjects.
import { parametersOf } from "@certeq/model/internal";
import { reliabilitiesOf, type Summarised } from "@certeq/sampler/internal";
import { inWords } from "../format.ts";
import { NOT_DETERMINED } from "../marked.ts";
import { figure, forestHeight, forestPanels, paragraph, type Section, table } from "../page/index.ts";
import { symbolOf, titleOf } from "../symbols.ts";
import { reliabilityTable } from "./reliability.ts";
import { credibleInterval, ofComponent } from "./view.ts";

export const RELIABILITY_MEANING =
  "Reliability is the variance between subjects over the sum of that and the variance between occasions.";

export function describeReliability(fit: Summarised): string | false {
  const each = reliabilitiesOf(fit).map(
    ({ parameter, component, reliability, determined }) =>
      `${determined ? reliability.toFixed(2) : NOT_DETERMINED} for ${symbolOf(parameter)}${ofComponent(fit, component)}`,
  );
  return each.length > 0 && `From one occasion to another, reliability is ${inWords(each)}.`;
}

export function occasionsSection(fit: Summarised): Section | undefined {
  const content = reliabilityTable(fit);
  if (content.rows.length === 0) return undefined;
  const titles = new Map(parametersOf(fit.model).map((parameter) => [parameter.name, titleOf(parameter)]));
  const rows = content.rows.map(({ parameter, component, reliability, low, high, determined }) => ({
    label: titles.get(parameter) + ofComponent(fit, component),
    ...{ low, middle: reliability, high },
    text: `${reliability.toFixed(2)} [${low.toFixed(2)}, ${high.toFixed(2)}]${determined ? "" : " †"}`,
    doubtful: !determined,
  }));
  const mark = rows.some(({ doubtful }) => doubtful) ? ` † is ${NOT_DETERMINED}.` : "";
  return {
    heading: "Occasions",
    content: [
      paragraph(
        `A subject's occasions differ in ${inWords(fit.structure.occasions?.columns ?? [])}. ${RELIABILITY_MEANING} `,
        "At 1, subjects keep their preferences from one occasion to the next, apart from any effects. At 0, one occasion says nothing of another. The noise of single choices counts in neither variance.",
      ),
      figure({
        name: "reliability",
        caption: `Each parameter's reliability: posterior median and ${credibleInterval(fit)}.${mark}`,
        panels: forestPanels([{ title: "Reliability", rows, range: [0, 1] }]),
        height: forestHeight(rows.length),
      }),
      table({
        name: "reliability",
        caption: `Posterior medians of the standard deviations between subjects and within them, on the working scale, and of reliability, with its ${credibleInterval(fit)}.`,
        ...content,
      }),
    ],
  };
}

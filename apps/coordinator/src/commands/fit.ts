import { type FitSettings, fit, fitFiles } from "@certeq/library/fit";
import type { Fit } from "@certeq/library/fit-result";
import { countOf } from "@certeq/report/format";
import { findingLines, fitFindings, reliabilityTable, shareTable, typicalTable } from "@certeq/report/internal";
import { estimateSettingsSchema, ownValues, reliabilitiesOf, unconverged } from "@certeq/sampler/internal";
import { defineCommand } from "../cli/command.ts";
import { effectLines, paragraphs } from "../cli/effect-lines.ts";
import { textTableOf } from "../cli/text.ts";
import { fitOptions } from "../options/fit.ts";
import { lotteryOption } from "../options/goals.ts";

const WORST_SHOWN = 5;

function findings(fitted: Fit): string[] {
  return [
    ...paragraphs([textTableOf(typicalTable(fitted))]),
    ...effectLines(fitted.estimates),
    ...paragraphs([textTableOf(reliabilityTable(fitted)), textTableOf(shareTable(fitted))]),
  ];
}

export default defineCommand<FitSettings>({
  name: "fit",
  summary: "estimate every subject's preferences by hierarchical Bayes",
  examples: [
    "certeq fit choices.csv --out results",
    "certeq fit survey.dta --layout layout.yaml --covariates female,age --ess 4000",
    "certeq fit gambles.csv --preset cpt",
  ],
  arguments: { "<choices...>": "table of choices: one file, several, or a folder" },
  options: {
    ...fitOptions,
    level: { value: "p", help: "probability that each interval holds", schema: estimateSettingsSchema.shape.level },
    lottery: lotteryOption,
  },
  async run({ args, options, claimOutput, runOptions }) {
    claimOutput();
    const fitted = await fit(args, options, await runOptions());
    const { converged, sampling, earlierWeight, orderedBy, leftOut, remarks, model, seed } = fitted;
    const { typical, level, quantities, effects, groups, shares } = fitted.estimates;
    const [subjects, choices] = [fitted.subjects.length, fitted.choices.question.length];
    return {
      files: await fitFiles(fitted),
      outcome: fitted,
      summary: [
        ...findingLines(fitFindings(fitted)),
        "",
        `Fitted ${countOf(choices, "choice")} by ${countOf(subjects, "subject")}, with ${countOf(sampling.chains, "chain")} of ${countOf(sampling.iterations, "iteration")}.`,
        ...remarks,
        "",
        ...findings(fitted),
      ],
      json: {
        ...{ subjects, choices, converged, sampling, earlierWeight, orderedBy, leftOut, remarks, model, seed },
        ...{ typical, level, quantities, effects, groups, shares },
        reliability: fitted.structure.occasions && reliabilitiesOf(fitted),
        own: subjects === 1 ? ownValues(fitted, fitted.subjects[0]) : undefined,
        worst: unconverged(fitted.summary, sampling.ess).slice(0, WORST_SHOWN),
      },
      next: fitted.verdict === "sound" ? { name: "mle", settings: { fit: options.out } } : undefined,
    };
  },
});

import { type MleSettings, mle, mleFiles } from "@certeq/library/internal";
import { besideRows, estimateRow, mleSettingsSchema } from "@certeq/mle/internal";
import { modelOf } from "@certeq/model/internal";
import {
  describePooled,
  describeSubjects,
  findingLines,
  insideTable,
  mleFindings,
  pooledTable,
  statusCounts,
} from "@certeq/report/internal";
import { defineCommand } from "../cli/command.ts";
import { textTableOf } from "../cli/text.ts";
import { freeOption, sharedOption } from "../options/fit.ts";
import { modelOptions, modelSettings } from "../options/model.ts";
import { choiceOptions, readingSettings } from "../options/tables.ts";

const { shape } = mleSettingsSchema;

export default defineCommand<MleSettings>({
  name: "mle",
  summary: "estimate by maximum likelihood, and test expected utility",
  examples: ["certeq mle choices.csv", "certeq mle choices.csv --pooled", "certeq mle --fit results --show 7,12"],
  arguments: { "[choices...]": "table of choices (default: those of --fit)" },
  options: {
    pooledOnly: { help: "only one estimate for everyone, with errors clustered by subject" },
    fit: { value: "dir", help: "set the estimates beside this fit, which brings its model" },
    shared: sharedOption,
    show: { value: "ids", help: "subjects whose curves the report draws", parser: "names" },
    starts: {
      value: "n",
      help: "starting points of each search (default: it grows with the parameters)",
      schema: shape.starts,
    },
    level: { value: "p", help: "coverage of intervals", schema: shape.level },
    bootstrap: { value: "n", help: "most bootstrap samples in a subject's test; 0 for none", schema: shape.bootstrap },
    bootstrapBelow: {
      value: "n",
      help: "test subjects with fewer choices than this by bootstrap",
      schema: shape.bootstrapBelow,
    },
    ...modelOptions,
    free: freeOption,
    ...choiceOptions,
  },
  async run({ args, options, claimOutput, runOptions }) {
    claimOutput();
    const result = await mle(args.length > 0 ? args : undefined, options, await runOptions());
    const { choices, beside, leftOut, remarks, model, seed } = result;
    return {
      files: mleFiles(result),
      outcome: result,
      summary: [
        ...findingLines(mleFindings(result)),
        ...remarks,
        "",
        ...textTableOf(pooledTable(result)),
        "",
        ...describePooled(result),
        ...describeSubjects(result),
        ...(beside ? ["", ...textTableOf(insideTable(beside)), ""] : []),
      ],
      json: {
        subjects: choices.subjects.length,
        choices: choices.pair.length,
        ...{ leftOut, remarks, model, seed },
        pooled: estimateRow(result.pooled),
        statuses: options.pooledOnly ? undefined : statusCounts(result.subjects),
        representative: beside && besideRows({ ...beside, subjects: [] })[0],
      },
      next: beside
        ? undefined
        : {
            name: "fit",
            args,
            settings: {
              ...modelSettings(modelOf({ preset: model.preset }), options),
              ...readingSettings(options),
              shared: options.shared,
              free: options.free,
            },
          },
    };
  },
});

import type { MleResult } from "@certeq/mle/internal";
import { type EffectEstimates, isDetermined, parametersOf, type Verdict } from "@certeq/model/internal";
import { describeWorkingScale } from "../describe-model.ts";
import { probabilityCell, withMinus } from "../print/numbers.ts";
import { titleOf, workingTitle } from "../symbols.ts";
import {
  coefficientsTitle,
  countFact,
  type Entry,
  effectEntries,
  type Fact,
  fact,
  type JournalColumn,
  modelFacts,
  PARAMETERS_TITLE,
  predictionFact,
} from "./column.ts";
import { sharedNotes } from "./notes.ts";

type Pooled = EffectEstimates &
  Pick<MleResult, "model" | "checks" | "pooled" | "regression"> & {
    readonly counts: { readonly subjects: number; readonly choices: number };
    readonly verdict: Verdict;
  };

function entriesOf(result: Pooled): Entry[] {
  const { model, pooled, regression, checks } = result;
  const parameters = parametersOf(model);
  const values = parameters.map((parameter): Entry => {
    const { value, se = Number.NaN, low = Number.NaN, high = Number.NaN } = pooled.parameters[parameter.name];
    return {
      ...{ estimate: value, se, low, high },
      part: "parameters",
      title: PARAMETERS_TITLE,
      label: titleOf(parameter),
      quantity: parameter.name,
      determined: isDetermined(checks, parameter.name),
    };
  });
  const coefficients = parameters.flatMap((parameter) =>
    regression.coefficients
      .filter((row) => row.parameter === parameter.name)
      .map(
        (row): Entry => ({
          ...row,
          part: "coefficients",
          title: coefficientsTitle(row.term),
          label: workingTitle(parameter),
          quantity: parameter.name,
          determined: isDetermined(checks, parameter.name),
        }),
      ),
  );
  return [...values, ...effectEntries(result), ...coefficients];
}

function factsOf({ model, counts, pooled, regression, checks }: Pooled): Fact[] {
  const statistics = { "Log-likelihood": pooled.logLikelihood, AIC: pooled.aic, BIC: pooled.bic };
  return [
    ...modelFacts("Pooled ML", model),
    countFact("Subjects", counts.subjects),
    ...(regression.cluster ? [countFact("Clusters", regression.clusters)] : []),
    countFact("Choices", counts.choices),
    predictionFact(checks),
    ...Object.entries(statistics).map(([label, value]) => fact(label, value, withMinus(value.toFixed(1)))),
    ...regression.tests.map(({ term, p }) => ({ label: `Joint test of ${term}, p`, cell: probabilityCell(p) })),
  ];
}

export function mleColumn(result: Pooled, name: string): JournalColumn {
  const { model, checks, pooled, regression, level, verdict } = result;
  const clustered = regression.clusters > 1 ? `, with errors clustered by ${regression.cluster ?? "subject"}` : "";
  const notes: (JournalColumn["notes"][number] | false | undefined | "")[] = [
    { text: `Estimates are by pooled maximum likelihood (ML)${clustered}.` },
    regression.weights && { text: `Answers are weighted by ${regression.weights}.` },
    pooled.note && { text: `There are no standard errors: ${pooled.note}.` },
    result.effects.length > 0 && { text: "Parameters are those at the average covariates.", part: "parameters" },
    ...sharedNotes(model, checks, result),
    { text: describeWorkingScale(model), part: "coefficients" },
    { text: "AIC and BIC are Akaike's and the Bayesian information criteria." },
    regression.tests.length > 0 && { text: "A joint test is Wald's, that the term changes no parameter." },
  ];
  return {
    ...{ name, verdict, level },
    intervals: "confidence",
    entries: entriesOf(result),
    facts: factsOf(result),
    notes: notes.filter((note) => typeof note === "object"),
  };
}

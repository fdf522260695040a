// One result, as a column of a table for a journal.
import type { Checks, EffectEstimates, IntervalEstimate, Model, Verdict } from "@certeq/model/internal";
import { partInWords } from "../describe-model.ts";
import { quantityOf, type Reported } from "../effects/finding.ts";
import { capitalised, type Labelled } from "../format.ts";
import { withMinus } from "../print/numbers.ts";
import { titleOf } from "../symbols.ts";

/** In the order in which they are printed. */
export const JOURNAL_PARTS = [
  "parameters",
  "derived",
  "effects",
  "coefficients",
  "shares",
  "spreads",
  "reliability",
] as const;
export type JournalPart = (typeof JOURNAL_PARTS)[number];

/** One estimate. Those of different results share a row if they have the same title and label. */
export interface Entry extends IntervalEstimate {
  readonly part: JournalPart;
  /** Of its block of rows, and of its own row. */
  readonly title: string;
  readonly label: string;
  /** Its names in the result's own files. */
  readonly quantity: string;
  readonly term?: string;
  readonly p?: number;
  readonly p_rise?: number;
  readonly determined: boolean;
}

/** A count, a fit statistic or a word on the model. */
export interface Fact {
  readonly label: string;
  readonly cell: Labelled;
}

export interface JournalColumn extends Pick<Reported, "level" | "intervals"> {
  readonly name: string;
  readonly verdict: Verdict;
  readonly entries: readonly Entry[];
  readonly facts: readonly Fact[];
  /** Sentences that hold for this result. Each is printed only if its part is. */
  readonly notes: readonly { readonly text: string; readonly part?: JournalPart }[];
}

export const fact = (label: string, value: string | number, printed: string = String(value)): Fact => ({
  label,
  cell: { value, label: printed },
});

export const countFact = (label: string, count: number): Fact => fact(label, count, count.toLocaleString("en-US"));

export const modelFacts = (method: string, model: Model): Fact[] => [
  fact("Estimator", method),
  fact("Utility", capitalised(partInWords(model.utility))),
  fact("Weighting", capitalised(partInWords(model.weighting))),
];

export const PARAMETERS_TITLE = "Parameters";
export const coefficientsTitle = (term: string): string =>
  `${term === "constant" ? "Constant" : `Coefficient of ${term}`} (working scale)`;

/** Derived quantities and effects, which a fit and maximum likelihood give in one form. */
export function effectEntries(estimates: EffectEstimates): Entry[] {
  const { quantities, groups, effects } = estimates;
  const derived = quantities.flatMap((quantity, q): Entry[] =>
    quantity.derived
      ? [
          {
            ...groups[q],
            part: "derived",
            title: "In money",
            label: titleOf(quantity),
            determined: groups[q].determined !== false,
          },
        ]
      : [],
  );
  return [
    ...derived,
    ...effects.map(
      (effect): Entry => ({
        ...effect,
        part: "effects",
        title: `Effect of ${effect.term}`,
        label: titleOf(quantityOf(estimates, effect.quantity)),
        determined: effect.determined !== false,
      }),
    ),
  ];
}

/** The one fit statistic that both estimators have. */
export const predictionFact = ({ prediction }: Checks): Fact =>
  fact("Log score per choice", prediction.model, withMinus(prediction.model.toFixed(3)));

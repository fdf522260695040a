import { columnsIn, type TermSettings } from "@certeq/model/internal";
import { type ChoiceData, otherNames, pickCovariates } from "@certeq/tables/internal";
import { InputError } from "@certeq/task";

export interface CovariateSettings extends Pick<TermSettings, "base" | "within"> {
  /** The terms on which parameters depend: "age", "i.educ", "female:treated" or "female*treated". */
  readonly covariates?: readonly string[];
  /** The parameters that depend on them. Default: all. */
  readonly covariatesFor?: readonly string[];
}

/** What these settings ask of an engine, for these data. `others` are further columns that it will look for. */
export function termSettings(
  { covariates: terms = [], covariatesFor, base, within = [] }: CovariateSettings,
  data: Pick<ChoiceData, "choices" | "covariates" | "flawed">,
  others: readonly string[] = [],
): TermSettings & Required<Pick<TermSettings, "covariates">> & Pick<CovariateSettings, "covariatesFor"> {
  if (covariatesFor && terms.length === 0) {
    throw new InputError("`covariatesFor` needs `covariates`, which names the columns.");
  }
  const covariates = pickCovariates(data, [...columnsIn(terms, otherNames(data)), ...within, ...others]);
  return { covariates, terms, covariatesFor, base, within };
}

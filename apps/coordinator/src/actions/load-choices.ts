import type { Dominance } from "@certeq/model/internal";
import { countOf, formatPercent } from "@certeq/report/format";
import { type ChoiceData, countDominated, readChoices } from "@certeq/tables";
import { InputError } from "@certeq/task";
import type { Context } from "../cli/command.ts";
import type { ChoiceOptions } from "../commands/table-options.ts";

/** One or two slips are no sign of anything. */
export const looksSwapped = ({ offered, violated }: Dominance): boolean => violated > offered / 2 && violated >= 3;

export function describeDominance({ offered, violated }: Dominance): string {
  if (offered === 0) return "No choice is between a lottery and one that dominates it, so the sides cannot be checked.";
  const share = formatPercent(violated / offered);
  return `A dominated lottery was chosen in ${violated} of the ${countOf(offered, "choice")} that offered one (${share}).`;
}

export const SWAPPED =
  "The sides are probably swapped: choiceL is 1 for left, and a layout gives the codes of left and right.";

/** The reader adds an endowment to the prizes of a foreign table only if its layout says so. */
export function unusedEndowment({ covariates, varying }: ChoiceData): string | undefined {
  const name = [...Object.keys(covariates), ...varying].find((column) => column.toLowerCase() === "endowment");
  if (!name || covariates[name]?.every((value) => !value)) return undefined;
  return `The column ${name} is not added to the prizes. To add it, put "endowment: ${name}" under a layout's columns.`;
}

/** Reads choices to estimate from, and stops if the sides look swapped. */
export async function loadChoices(file: string, { options, notify }: Context<ChoiceOptions>): Promise<ChoiceData> {
  const data = await readChoices(file, options);
  const dominance = countDominated(data.choices);
  if (looksSwapped(dominance) && !options.allowDominated) {
    throw new InputError(
      `${file}: ${describeDominance(dominance)}\n${SWAPPED}\nIf they are right, add --allow-dominated.`,
    );
  }
  const remark = unusedEndowment(data);
  if (remark) notify(remark);
  return data;
}

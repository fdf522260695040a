import { describeLeftOut, type LeftOut, readDecisions, type TableOptions } from "@certeq/tables/internal";
import { InputError } from "@certeq/task";
import { type Decisions, insuranceDecisions, listIds, lotteryDecisions } from "@certeq/welfare/internal";
import type { ModelOptions } from "../commands/model-options.ts";
import { endowChoices } from "./load-model.ts";

export interface LoadedDecisions {
  readonly decisions: Decisions;
  readonly leftOut: LeftOut;
  /** Says which rows were left out, if any were. */
  readonly remarks: readonly string[];
}

/** `endowment` is for lottery choices: an insurance offer always has its own. */
export async function loadDecisions(
  file: string,
  { layout, sheet, decimal, endowment }: TableOptions & Pick<ModelOptions, "endowment">,
): Promise<LoadedDecisions> {
  const data = await readDecisions(file, { layout, sheet, decimal });
  const decisions =
    data.kind === "insurance"
      ? insuranceDecisions(data.rows, file)
      : lotteryDecisions(endowChoices(data.choices, { endowment }), data, file);
  const remark = describeLeftOut(data);
  return { decisions, leftOut: data.leftOut, remarks: remark ? [`${file}: ${remark}`] : [] };
}

export function checkShown(show: readonly string[] | undefined, subjects: readonly string[], where: string): void {
  const unknown = show?.filter((sid) => !subjects.includes(sid)) ?? [];
  if (unknown.length > 0)
    throw new InputError(`--show: ${where} has no subject ${listIds(unknown)}. It has ${listIds(subjects)}.`);
}

export const unconvergedFit = (folder: string): string =>
  `The fit in ${folder} did not converge: do not rely on these results.`;

import type { Choices } from "@certeq/model";
import {
  type DecisionData,
  describeLeftOut,
  describePaths,
  isPaths,
  type LeftOut,
  type Paths,
  readDecisions,
} from "@certeq/tables/internal";
import { InputError } from "@certeq/task";
import {
  type Decisions,
  type InsuranceDecision,
  insuranceDecisions,
  listIds,
  lotteryDecisions,
} from "@certeq/welfare/internal";
import { remarksOf } from "../analysis.ts";
import type { BatterySettings } from "./batteries.ts";
import { endowChoices } from "./choices.ts";

/** A table's path or paths, what `readDecisions` gave, rows of insurance decisions, or lottery choices. */
export type DecisionSource = Paths | DecisionData | readonly InsuranceDecision[] | Choices;

export interface LoadedDecisions {
  readonly decisions: Decisions;
  readonly leftOut?: LeftOut;
  readonly remarks: readonly string[];
}

/** `endowment` is for lottery choices: an insurance offer always has its own. */
export async function loadDecisions(source: DecisionSource, settings: BatterySettings): Promise<LoadedDecisions> {
  const { layout, sheet, decimal } = settings;
  const name = isPaths(source) ? describePaths(source) : "Decisions";
  const data = isPaths(source) ? await readDecisions(source, { layout, sheet, decimal }) : source;
  if ("length" in data) return { decisions: insuranceDecisions(data), remarks: [] };
  if ("answer" in data) return { decisions: lotteryDecisions(endowChoices(data, settings)), remarks: [] };
  const decisions =
    data.kind === "insurance"
      ? insuranceDecisions(data.rows, name, data.attributes)
      : lotteryDecisions(endowChoices(data.choices, settings), data, name);
  const remark = describeLeftOut(data);
  return { decisions, leftOut: data.leftOut, remarks: remarksOf(remark && `${name}: ${remark}`) };
}

export function checkShown(show: readonly string[] | undefined, subjects: readonly string[], where: string): void {
  const unknown = show?.filter((sid) => !subjects.includes(sid)) ?? [];
  if (unknown.length > 0)
    throw new InputError(`\`show\`: ${where} has no subject ${listIds(unknown)}. It has ${listIds(subjects)}.`);
}

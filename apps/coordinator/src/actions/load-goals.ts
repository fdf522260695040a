import type { Goal, NamedBattery } from "@certeq/design";
import type { Pair } from "@certeq/model";
import { readBattery } from "@certeq/tables";
import type { GoalOptions } from "../commands/goal-options.ts";
import { endowPairs } from "./load-model.ts";
import { loadOffers } from "./load-offers.ts";

/** A layout or a sheet names parts of a command's main tables, and not of the others. */
export async function loadBattery(file: string, options: GoalOptions, isMain: boolean): Promise<NamedBattery> {
  const pairs = await readBattery(file, isMain ? options : { decimal: options.decimal });
  return { name: file, pairs: endowPairs(pairs, options) };
}

export async function loadBatteries(
  files: readonly string[],
  options: GoalOptions,
  isMain: boolean,
): Promise<NamedBattery[]> {
  const batteries: NamedBattery[] = [];
  for (const file of files) batteries.push(await loadBattery(file, options, isMain));
  return batteries;
}

export interface GoalInputs {
  readonly target?: readonly Pair[];
  readonly offers?: readonly Pair[];
  /** The goals that the options give content to. */
  readonly goals: readonly Goal[];
}

export async function loadGoals(options: GoalOptions): Promise<GoalInputs> {
  const target = options.target === undefined ? undefined : (await loadBattery(options.target, options, false)).pairs;
  const offers =
    options.offers === undefined ? undefined : (await loadOffers(options.offers, options)).map(({ pair }) => pair);
  const goals: Goal[] = [{ kind: "ce", lottery: options.lottery }];
  if (target) goals.push({ kind: "elpd", target });
  if (offers) goals.push({ kind: "welfare", offers });
  return { target, offers, goals };
}

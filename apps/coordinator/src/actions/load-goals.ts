import type { Goal, NamedBattery } from "@certeq/design";
import type { Pair } from "@certeq/model";
import { readBattery } from "@certeq/tables";
import { InputError } from "@certeq/task";
import type { DesignOptions } from "../commands/design.ts";
import type { GoalOptions } from "../commands/goal-options.ts";
import { endowPairs } from "./load-model.ts";
import { loadOffers } from "./load-offers.ts";

type Given = Omit<GoalOptions, "estimator" | "average">;

/** A layout or a sheet names parts of a command's main tables, and not of the others. */
export async function loadBattery(file: string, options: Given, isMain: boolean): Promise<NamedBattery> {
  const pairs = await readBattery(file, isMain ? options : { decimal: options.decimal });
  return { name: file, pairs: endowPairs(pairs, options) };
}

export async function loadBatteries(
  files: readonly string[],
  options: Given,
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

export async function loadGoals(options: Given): Promise<GoalInputs> {
  const target = options.target === undefined ? undefined : (await loadBattery(options.target, options, false)).pairs;
  const offers =
    options.offers === undefined ? undefined : (await loadOffers(options.offers, options)).map(({ pair }) => pair);
  const goals: Goal[] = [{ kind: "ce", lottery: options.lottery }];
  if (target) goals.push({ kind: "elpd", target });
  if (offers) goals.push({ kind: "welfare", offers });
  return { target, offers, goals };
}

const NEEDS = {
  parameters: "--parameters, such as --parameters r,phi",
  elpd: "--target, the battery to predict",
  welfare: "--offers, a table of insurance offers",
};

export function chosenGoals(
  { goal, parameters }: Pick<DesignOptions, "goal" | "parameters">,
  known: readonly Goal[],
): Goal[] {
  const twice = goal.find(({ kind }, at) => goal.findIndex((other) => other.kind === kind) < at);
  if (twice) throw new InputError(`--goal gives ${twice.kind} twice.`);
  if (parameters && !goal.some(({ kind }) => kind === "parameters"))
    throw new InputError("--parameters goes with --goal parameters.");
  return goal.map(({ kind, weight }) => {
    const found = known.find((other) => other.kind === kind);
    if (found) return { ...found, weight };
    if (kind === "parameters" && parameters) return { kind, weight, names: parameters };
    if (kind === "parameters" || kind === "elpd" || kind === "welfare")
      throw new InputError(`The goal ${kind} needs ${NEEDS[kind]}.`);
    return { kind, weight };
  });
}

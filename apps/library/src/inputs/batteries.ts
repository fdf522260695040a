import type { NamedBattery } from "@certeq/design";
import { endowQuestions, type Offer, offerPair, type Pair } from "@certeq/model/internal";
import { readBattery, readOffers, type TableOptions } from "@certeq/tables";
import { locate } from "@certeq/task/internal";
import type { EndowmentSetting } from "./choices.ts";

/** A table's path, or its pairs, with or without a name. */
export type BatterySource = string | readonly Pair[] | NamedBattery;
export type OfferSource = string | readonly Offer[];

export interface BatterySettings extends TableOptions, EndowmentSetting {}

/** A layout or a sheet names parts of a call's main tables, and not of its others. */
export const forOtherTables = ({ decimal, endowment }: BatterySettings): BatterySettings => ({ decimal, endowment });

export async function loadBattery(
  source: BatterySource,
  settings: BatterySettings,
  name = "battery",
): Promise<NamedBattery> {
  const given = typeof source === "string" ? { name: source, pairs: await readBattery(source, settings) } : source;
  const battery = "pairs" in given ? given : { name, pairs: given };
  return { name: battery.name, pairs: endowQuestions(battery.pairs, settings.endowment) };
}

export async function loadBatteries(
  sources: readonly BatterySource[],
  settings: BatterySettings,
): Promise<NamedBattery[]> {
  const batteries: NamedBattery[] = [];
  for (const source of sources) batteries.push(await loadBattery(source, settings, `battery ${batteries.length + 1}`));
  return batteries;
}

export async function loadPairs(
  source: BatterySource | undefined,
  settings: BatterySettings,
): Promise<readonly Pair[] | undefined> {
  return source === undefined ? undefined : (await loadBattery(source, settings)).pairs;
}

export interface LoadedOffer {
  readonly terms: Offer;
  /** Insured on the left. */
  readonly pair: Pair;
}

export async function loadOffers(source: OfferSource, { decimal }: TableOptions): Promise<LoadedOffer[]> {
  const rows: readonly (Offer & { line?: number })[] =
    typeof source === "string" ? await readOffers(source, { decimal }) : source;
  const offers: LoadedOffer[] = [];
  for (const { line, ...terms } of rows) {
    const place = typeof source === "string" ? `${source}, row ${line}` : `Offer ${offers.length + 1}`;
    offers.push({ terms, pair: await locate(place, () => offerPair(terms)) });
  }
  return offers;
}

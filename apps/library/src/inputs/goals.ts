import type { GoalContent } from "@certeq/design/internal";
import type { Lottery } from "@certeq/model";
import {
  type BatterySettings,
  type BatterySource,
  forOtherTables,
  loadOffers,
  loadPairs,
  type OfferSource,
} from "./batteries.ts";

/** What `design` and `evaluate` are to measure. */
export interface GoalSettings extends BatterySettings {
  /** Whose certainty equivalent counts. Default: an even chance of the lowest and the highest prize. */
  readonly lottery?: Lottery;
  /** The battery whose choices are to be predicted. */
  readonly target?: BatterySource;
  /** Insurance offers whose surplus is to be estimated. */
  readonly offers?: OfferSource;
}

export async function loadGoalContent(settings: GoalSettings): Promise<GoalContent> {
  const { lottery, target, offers } = settings;
  return {
    lottery,
    target: await loadPairs(target, forOtherTables(settings)),
    offers: offers === undefined ? undefined : (await loadOffers(offers, settings)).map(({ pair }) => pair),
  };
}

// What `certeq check` tells about a table of any kind.

import type { Question } from "@certeq/model";
import { batteryFrom } from "./battery.ts";
import { choiceDataFrom } from "./choices.ts";
import { type DecisionData, holdsInsurance, insuranceFrom, type OfferRow, offersFrom } from "./decisions.ts";
import { openSource, type Paths, type TableOptions } from "./layout/open.ts";
import { MissingColumns, type Source } from "./layout/source.ts";
import { suggestLayout } from "./layout/suggest.ts";
import { pairFields } from "./lotteries.ts";
import { ANSWER_FIELDS } from "./questions/shapes.ts";
import { suggestTask } from "./questions/task-columns.ts";

type Content =
  | DecisionData
  | { readonly kind: "battery"; readonly pairs: readonly Question[] }
  | { readonly kind: "offers"; readonly offers: readonly OfferRow[] };

export type AnyTable = Content & {
  /** The name of a known layout, or the layout's file. */
  readonly layout: string;
};

const holdsAnswers = (source: Source): boolean =>
  ["sid", "bought", ...ANSWER_FIELDS].some((field) => source.peek(field) || source.isMapped(field)) ||
  (["options", "switch", "tasks"] as const).some((key) => source.layout[key]);

const holdsBattery = (source: Source): boolean =>
  !holdsAnswers(source) && pairFields(source).some((field) => source.find(field));

function contentOf(source: Source, options: TableOptions): Content {
  if (holdsInsurance(source)) {
    return holdsAnswers(source)
      ? { kind: "insurance", ...insuranceFrom(source) }
      : { kind: "offers", offers: offersFrom(source) };
  }
  return holdsBattery(source)
    ? { kind: "battery", pairs: batteryFrom(source) }
    : { kind: "lotteries", ...choiceDataFrom(source, options) };
}

/** Reads choices, a battery, or insurance offers or decisions. The error for unknown columns holds a layout to start from. */
export async function readAnyTable(paths: Paths, options: TableOptions = {}): Promise<AnyTable> {
  const source = await openSource(paths, options);
  try {
    return { ...contentOf(source, options), layout: source.layoutName };
  } catch (error) {
    if (
      error instanceof MissingColumns &&
      !options.layout &&
      !options.task &&
      !holdsInsurance(source) &&
      !holdsBattery(source)
    ) {
      error.message = `${error.problem}\n${suggestTask(source.table)}Save this as layout.yaml, finish it, and give \`layout: "layout.yaml"\`:\n\n${suggestLayout(source.table)}`;
    }
    throw error;
  }
}

import type { EffectEstimates } from "@certeq/model/internal";
import { toCsv } from "@certeq/tables";
import type { Files } from "./analysis.ts";

/** The tables that a fit and maximum likelihood share. */
export const effectFiles = ({ effects, groups }: EffectEstimates): Files => ({
  ...(effects.length > 0 && { "effects.csv": toCsv(effects) }),
  "groups.csv": toCsv(groups),
});

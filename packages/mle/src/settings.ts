import { DEFAULT_SEED } from "@certeq/model/internal";
import * as z from "zod";

export const STARTS_PER_PARAMETER = 10;

/** The bounds and defaults of the plain settings of `mle`. */
export const mleSettingsSchema = z.object({
  pooledOnly: z.boolean().default(false),
  shared: z.array(z.string()).default([]),
  /** Default: `STARTS_PER_PARAMETER` for each parameter. */
  starts: z.int().min(1).max(10_000).optional(),
  level: z.number().gt(0).lt(1).default(0.95),
  bootstrap: z.int().min(0).max(99_999).default(399),
  bootstrapBelow: z.int().min(0).default(400),
  seed: z.int().default(DEFAULT_SEED),
});

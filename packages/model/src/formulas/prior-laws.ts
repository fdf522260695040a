import * as z from "zod";

/** `inverse-gamma` is on the variance, with shape and scale; `log-normal` gives the mean and sd of the log. */
export type SdPrior =
  | { readonly "half-normal": number }
  | { readonly "half-cauchy": number }
  | { readonly "inverse-gamma": readonly [shape: number, scale: number] }
  | { readonly "log-normal": readonly [mean: number, sd: number] };

export type NormalPrior = { readonly normal: readonly [mean: number, sd: number] };

const positive = z.number().positive();

export const normalPriorSchema: z.ZodType<NormalPrior> = z.strictObject(
  { normal: z.tuple([z.number(), positive]) },
  "write a prior, such as { normal: [0, 1] }",
);

export const sdPriorSchema: z.ZodType<SdPrior> = z.union(
  [
    z.strictObject({ "half-normal": positive }),
    z.strictObject({ "half-cauchy": positive }),
    z.strictObject({ "inverse-gamma": z.tuple([positive, positive]) }),
    z.strictObject({ "log-normal": z.tuple([z.number(), positive]) }),
  ],
  "write { half-normal: SCALE }, { half-cauchy: SCALE }, { inverse-gamma: [SHAPE, SCALE] } or { log-normal: [MEAN, SD] }, with positive scales",
);

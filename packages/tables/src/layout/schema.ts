import * as z from "zod";

/** `prob2L`, or `prize1` for both sides. */
export const SLOT = /^(prob|prize)([1-9]\d*)([LR]?)$/;

export const INSURANCE_TERMS = ["deductible", "coinsurance", "nonPerformance"] as const;
export const INSURANCE_FIELDS = ["sid", "period", "endowment", "loss", "lossProb", "premium", "bought"] as const;
export const FIELDS: readonly string[] = ["choice", "choiceL", ...INSURANCE_FIELDS, ...INSURANCE_TERMS];

const code = z.union([z.string(), z.number(), z.boolean()], "expected a value or a label");
const codes = z.union([code, z.array(code)], "expected a value, a label or a list of them");
const value = z.union([z.string(), z.number()]);
const source = z.union(
  [value, z.strictObject({ negative: z.string() }), z.array(z.string()).min(1)],
  "expected a column's name, a number or rest",
);
const allowance = z.enum(["repeatedIds", "similarIds"]);

export const layoutSchema = z.strictObject({
  sheet: value.optional(),
  where: z.record(z.string(), codes).optional(),
  join: z
    .strictObject({
      file: z.string().optional(),
      sheet: value.optional(),
      on: z.union([z.string(), z.array(z.string()).min(1), z.record(z.string(), z.string())]),
    })
    .optional(),
  questions: z.record(z.string(), z.record(z.string(), value).nullable()).optional(),
  columns: z
    .record(z.string(), source)
    .superRefine((columns, context) => {
      for (const field of Object.keys(columns).filter((name) => !SLOT.test(name) && !FIELDS.includes(name))) {
        const message = `unknown name. Use prob1L, prize1L, prob1R, prize1R and so on, or ${FIELDS.join(", ")}`;
        context.addIssue({ code: "custom", path: [field], message });
      }
      for (const field of Object.keys(columns).filter((name) => name !== "sid" && Array.isArray(columns[name]))) {
        context.addIssue({ code: "custom", path: [field], message: "only sid can be a list of columns" });
      }
    })
    .optional(),
  percent: z.boolean().optional(),
  left: codes.optional(),
  right: codes.optional(),
  indifferent: codes.optional(),
  bought: codes.optional(),
  declined: codes.optional(),
  unanswered: codes.optional(),
  allow: z.union([allowance, z.array(allowance)], "expected repeatedIds, similarIds or a list of both").optional(),
});

/** Says how to read a table that has other names or another shape than ours. */
export type Layout = z.infer<typeof layoutSchema>;
export type Codes = z.infer<typeof codes>;

import { MAX_OPTIONS, MAX_PRIZES, stakesSchema, TASK_NAMES } from "@certeq/model/internal";
import * as z from "zod";

/** `prob2L`, or `prize1` for both sides. */
export const SLOT = /^(prob|prize)([1-9]\d*)([LR]?)$/;

export const INSURANCE_TERMS = ["deductible", "coinsurance", "nonPerformance"] as const;
export const INSURANCE_FIELDS = ["sid", "period", "endowment", "loss", "lossProb", "premium", "bought"] as const;
const QUESTION_FIELDS = [
  "n",
  "ce",
  "ceLow",
  "ceHigh",
  "chosen",
  "menu",
  "option",
  "leftCount",
  "switchList",
  "listRow",
];
export const FIELDS: readonly string[] = [
  "choice",
  "choiceL",
  ...QUESTION_FIELDS,
  ...INSURANCE_FIELDS,
  ...INSURANCE_TERMS,
];

const code = z.union([z.string(), z.number(), z.boolean()], "expected a value or a label");
const codes = z.union([code, z.array(code)], "expected a value, a label or a list of them");
const value = z.union([z.string(), z.number()]);
const source = z.union(
  [value, z.strictObject({ negative: z.string() }), z.array(z.string()).min(1)],
  "expected a column's name, a number or rest",
);
const allowance = z.enum(["repeatedIds", "similarIds"]);

const conditions = z.record(z.string(), codes);
const header = z.union([z.boolean(), z.array(z.string()).min(1)], "expected false, or a list of the columns' names");

export const SWITCH_MEANINGS = ["leftCount", "rightCount", "firstLeft", "firstRight"] as const;
export const TASK_SWITCHES = ["safe-count", "first-risky"] as const;

const columnName = z.string("expected a column's name").optional();
const switchPoint = z
  .strictObject(
    {
      leftCount: columnName,
      rightCount: columnName,
      firstLeft: columnName,
      firstRight: columnName,
      never: codes.optional(),
    },
    `expected the meaning and the column, as in { leftCount: nsafe }. The meanings are ${SWITCH_MEANINGS.join(", ")}`,
  )
  .refine(
    (given) => SWITCH_MEANINGS.filter((own) => own in given).length === 1,
    `expected just one of ${SWITCH_MEANINGS.join(", ")}`,
  );

const options = z
  .record(
    z.string(),
    z
      .array(z.tuple([value, value], "expected [prize, probability]"))
      .min(1)
      .max(MAX_PRIZES),
  )
  .refine(
    (given) => Object.keys(given).length >= 2 && Object.keys(given).length <= MAX_OPTIONS,
    `expected from 2 to ${MAX_OPTIONS} options`,
  );

export const taskEntrySchema = z.strictObject({
  task: z.enum(TASK_NAMES),
  stakes: stakesSchema.optional(),
  switch: z.enum(TASK_SWITCHES).optional(),
  never: codes.optional(),
});

const fields = z.strictObject({
  files: z.string().optional(),
  sheet: value.optional(),
  header: header.optional(),
  ignore: z.union([value, z.array(value)]).optional(),
  where: conditions.optional(),
  rowOrder: z.boolean().optional(),
  join: z
    .strictObject({
      file: z.string().optional(),
      sheet: value.optional(),
      header: header.optional(),
      on: z.union([z.string(), z.array(z.string()).min(1), z.record(z.string(), z.string())]).optional(),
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
  options: options.optional(),
  switch: switchPoint.optional(),
  tasks: z
    .record(z.string(), taskEntrySchema)
    .refine((given) => Object.keys(given).length > 0, "expected a column and its task")
    .optional(),
  percent: z.boolean().optional(),
  left: codes.optional(),
  right: codes.optional(),
  indifferent: codes.optional(),
  swapped: conditions.refine((given) => Object.keys(given).length > 0, "expected a column and its code").optional(),
  bought: codes.optional(),
  declined: codes.optional(),
  unanswered: codes.optional(),
  allow: z.union([allowance, z.array(allowance)], "expected repeatedIds, similarIds or a list of both").optional(),
});

export const layoutSchema = fields
  .refine(({ join, rowOrder }) => !join || join.on !== undefined || rowOrder, {
    path: ["join", "on"],
    message: "expected the columns to join on, unless the layout has rowOrder: true",
  })
  .superRefine((layout, context) => {
    const [stated, ...others] = (["options", "switch", "tasks"] as const).filter((key) => layout[key]);
    const forPairs = (["left", "right", "indifferent", "swapped"] as const).filter(
      (key) => stated !== "tasks" && layout[key] !== undefined,
    );
    for (const key of stated ? [...others, ...forPairs] : [])
      context.addIssue({ code: "custom", path: [key], message: `this does not go with ${stated}` });
  });

/** Says how to read a table that has other names or another shape than ours. */
export type Layout = z.infer<typeof layoutSchema>;
export type Codes = z.infer<typeof codes>;
export type Conditions = z.infer<typeof conditions>;
export type SwitchMeaning = (typeof SWITCH_MEANINGS)[number];
export type TaskSwitch = (typeof TASK_SWITCHES)[number];
export type TaskEntry = z.infer<typeof taskEntrySchema>;
export type Join = NonNullable<Layout["join"]>;

/** Each key's name in the table of answers, and in the table of pairs. */
export function joinKeys({ on = "question" }: Join): [string, string][] {
  return typeof on === "string" ? [[on, on]] : Array.isArray(on) ? on.map((name) => [name, name]) : Object.entries(on);
}

/** Every column that a layout names, the answer's first. */
export function namesIn({ columns = {}, where, swapped, join, ...layout }: Layout): string[] {
  const { choice, choiceL, bought, ...others } = columns;
  const stated = [...Object.keys(layout.tasks ?? {}), ...SWITCH_MEANINGS.map((meaning) => layout.switch?.[meaning])];
  const inOptions = Object.values(layout.options ?? {}).flat(2);
  const sources = [choice, choiceL, bought, ...stated, ...Object.values(others), ...inOptions].flat();
  const mapped = sources.map((given) => (typeof given === "object" ? given.negative : given));
  const names = [...mapped, ...Object.keys({ ...where, ...swapped }), ...(join ? joinKeys(join).flat() : [])];
  return [...new Set(names.filter((name) => typeof name === "string"))];
}

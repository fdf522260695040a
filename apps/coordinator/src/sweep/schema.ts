import { PRESET_NAMES, populationSettingsSchema } from "@certeq/model/internal";
import * as z from "zod";

const ESTIMATORS = ["ml", "bayes", "hierarchical"] as const;
export type Estimator = (typeof ESTIMATORS)[number];

/** An axis of the grid: a list, or its only value. */
function axis<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  const distinct = (items: Item[]): boolean => new Set(items.map((own) => JSON.stringify(own))).size === items.length;
  return z.preprocess(
    (value) => (Array.isArray(value) ? value : [value]),
    z.array(item).min(1).refine(distinct, "a value is listed twice"),
  );
}

/** A text alone is short for `{ name: text, [key]: text }`. */
function named<Item>(key: string, item: z.ZodType<Item>): z.ZodType<Item[]> {
  return axis(z.preprocess((value) => (typeof value === "string" ? { name: value, [key]: value } : value), item));
}

const name = z.string().min(1);
const path = z.string().min(1);
const text = z.string().optional();
const names = axis(z.string()).optional();

const battery = z.strictObject({
  name,
  file: path,
  layout: path.optional(),
  sheet: z.coerce.string().optional(),
  decimal: z.enum(["point", "comma"]).optional(),
});

/** `modelOf` checks the values. */
const model = z.strictObject({
  name,
  preset: z.enum(PRESET_NAMES).optional(),
  utility: text,
  weighting: text,
  scale: text,
  link: text,
  tremble: z.boolean().optional(),
  separate: names,
  fix: z.record(z.string(), z.number()).optional(),
});

const prior = z.strictObject({ name, file: path.optional(), population: populationSettingsSchema.optional() });

const fields = z.strictObject({
  version: z.literal(1).optional(),
  batteries: named("file", battery).default([]),
  goals: axis(z.string()).default([]),
  prizes: z.array(z.number()).optional(),
  starts: z.int().min(1).optional(),
  models: named("preset", model).optional(),
  priors: named("file", prior).default([{ name: "default" }]),
  choices: axis(z.int().min(1)).optional(),
  subjects: axis(z.int().min(2)).optional(),
  estimators: axis(z.enum(ESTIMATORS)).default(["ml"]),
  replications: z.int().min(2).max(1e9).default(10_000),
  studies: z.int().min(2).default(20),
  ess: z.number().min(1).max(100_000).default(400),
  endowment: z.number().optional(),
  lottery: z.array(z.tuple([z.number(), z.number()])).optional(),
  parameters: names,
  offers: path.optional(),
  target: path.optional(),
});

export type SweepFile = z.infer<typeof fields>;

function faultsOf(file: SweepFile): (string | false)[] {
  const { batteries, goals, prizes, choices, subjects, models = [], priors } = file;
  const hierarchical = file.estimators.includes("hierarchical");
  const repeats = (items: readonly { name: string }[]): boolean =>
    new Set(items.map((item) => item.name)).size < items.length;
  return [
    batteries.length + goals.length === 0 && 'give "batteries" (files of pairs), "goals" (to design for), or both',
    goals.length > 0 && !(prizes && choices) && '"goals" needs "prizes" and "choices"',
    goals.length === 0 && prizes !== undefined && '"prizes" is for "goals": a battery has its own',
    hierarchical && !subjects && 'the hierarchical estimator needs "subjects", the size of each study',
    !hierarchical &&
      subjects !== undefined &&
      '"subjects" needs the hierarchical estimator: ml and bayes estimate each subject alone, "replications" times',
    [batteries, models, priors].some(repeats) && "two batteries, models or priors have the same name",
    priors.some((own) => own.file && own.population) && 'a prior takes "file" or "population", not both',
  ];
}

export const sweepSchema: z.ZodType<SweepFile> = fields.superRefine((file, context) => {
  for (const message of faultsOf(file)) if (message) context.addIssue({ code: "custom", message });
});

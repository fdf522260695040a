// What a YAML file says of a utility or weighting function of the user's own.
import { parseExpr, variableNames } from "@certeq/numeric/internal";
import * as z from "zod";
import { describeRange, type FormulaParameter, toWorking } from "./parameter.ts";
import { normalPriorSchema, sdPriorSchema } from "./prior-laws.ts";
import { type UserUtility, userUtilitySchema } from "./user-utility.ts";
import { type Weighting, weightingSchema } from "./weighting.ts";

const TRANSFORMS = { any: "identity", positive: "log", probability: "probit" } as const;

const parameterSchema = z.strictObject({
  range: z.enum(["any", "positive", "probability"], "give the parameter's range: any, positive or probability"),
  typical: z.number("give a typical value, on which the priors centre"),
  neutral: z.number().optional(),
  meaning: z.string().optional(),
  mean: normalPriorSchema.optional(),
  sd: sdPriorSchema.optional(),
});

const fileSchema = z.strictObject({
  version: z.literal(1).optional(),
  name: z.string().min(1).default("own"),
  utility: z.string().optional(),
  weighting: z.string().optional(),
  negativePrizes: z.boolean().optional(),
  parameters: z.record(z.string(), parameterSchema).default({}),
});

function formulaOf(file: z.infer<typeof fileSchema>, context: z.RefinementCtx): UserUtility | Weighting {
  const fault = (message: string, ...path: string[]): never => {
    context.addIssue({ code: "custom", message, path });
    return z.NEVER;
  };
  const { name, utility, weighting, negativePrizes } = file;
  const text = utility ?? weighting;
  if (text === undefined || (utility && weighting)) return fault("give one formula, as utility or as weighting");
  const parameters = Object.entries(file.parameters).map(([own, given]): FormulaParameter => {
    const { range, typical, mean, sd, neutral, ...rest } = given;
    const neutralKey = utility ? "linearAt" : "neutral";
    const parameter = {
      name: own,
      transform: TRANSFORMS[range],
      centre: 0,
      ...rest,
      ...(neutral !== undefined && { [neutralKey]: neutral }),
    };
    const centre = toWorking(parameter, typical);
    if (!Number.isFinite(centre)) fault(`it must be ${describeRange(parameter)}`, "parameters", own, "typical");
    return { ...parameter, centre, ...((mean || sd) && { prior: { ...(mean && { mean }), ...(sd && { sd }) } }) };
  });
  const [part, argument] = utility ? ["utility", "x"] : ["weighting", "p"];
  try {
    const tree = parseExpr(text, [argument, ...Object.keys(file.parameters)]);
    const unused = parameters.find((own) => !variableNames(tree).includes(own.name));
    if (unused) return fault("the formula does not use it", "parameters", unused.name);
    if (context.issues.length > 0) return z.NEVER;
    const checked = utility
      ? userUtilitySchema.safeParse({ name, parameters, value: tree, ...(negativePrizes && { negativePrizes }) })
      : weightingSchema.safeParse({ name, parameters, weight: tree });
    return checked.data ?? fault(checked.error.issues.map(({ message }) => message).join("; "), part);
  } catch (error) {
    if (error instanceof SyntaxError) return fault(error.message, part);
    throw error;
  }
}

export const formulaFileSchema: z.ZodType<UserUtility | Weighting> = fileSchema.transform(formulaOf);

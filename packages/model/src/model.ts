import { type Expr, ex, substitute } from "@certeq/numeric/internal";
import { InputError, parseInput } from "@certeq/task/internal";
import * as z from "zod";
import { SCALES, type Scale } from "./formulas/choice.ts";
import { LINKS, type LinkName } from "./formulas/link.ts";
import { type Arguments, describeRange, type FormulaParameter, toWorking } from "./formulas/parameter.ts";
import { type UserUtility, userUtilitySchema, utilityFrom } from "./formulas/user-utility.ts";
import { UTILITIES, type Utility, type UtilityName } from "./formulas/utility.ts";
import type { SideFormulas } from "./formulas/valuation.ts";
import { WEIGHTINGS, type Weighting, type WeightingName, weightingSchema } from "./formulas/weighting.ts";

export const PRESET_NAMES = ["standard", "ght", "bland", "bland-rho", "cpt"] as const;
export const UTILITY_NAMES = Object.keys(UTILITIES) as UtilityName[];
export const WEIGHTING_NAMES = Object.keys(WEIGHTINGS) as WeightingName[];
export const LINK_NAMES = Object.keys(LINKS) as LinkName[];
const SEPARABLE = ["utility", "weighting"] as const;

export type PresetName = (typeof PRESET_NAMES)[number];

/** How one subject chooses. Plain data: make it with `modelOf`. */
export interface Model {
  /** Gives the default priors, the name of the noise parameter and, if "cpt", the loss model. */
  readonly preset: PresetName;
  readonly utility: UtilityName | UserUtility;
  readonly weighting: WeightingName | Weighting;
  readonly scale: Scale;
  readonly link: LinkName;
  /** Under "cpt": the parts in which losses get parameters of their own. */
  readonly separate: readonly (typeof SEPARABLE)[number][];
  /** On by default under "cpt", where a few lapses would otherwise drive the curvature. */
  readonly tremble: boolean;
  /** Natural values of parameters that are not estimated. */
  readonly fixed: Readonly<Record<string, number>>;
  /** Whether certainty equivalents are among the answers, whose noise is xi, or are all of them. `modelFor` sets it. */
  readonly valuations?: "some" | "all";
}

const modelObject = z.strictObject({
  preset: z.enum(PRESET_NAMES),
  utility: z.union(
    [z.enum(UTILITY_NAMES), userUtilitySchema],
    `expected ${UTILITY_NAMES.join(", ")} or the result of defineUtility`,
  ),
  weighting: z.union(
    [z.enum(WEIGHTING_NAMES), weightingSchema],
    `expected ${WEIGHTING_NAMES.join(", ")} or the result of defineWeighting`,
  ),
  scale: z.enum(SCALES),
  link: z.enum(LINK_NAMES),
  separate: z.array(z.enum(SEPARABLE)),
  tremble: z.boolean(),
  fixed: z.record(z.string(), z.number()),
  valuations: z.enum(["some", "all"]).optional(),
});

export const modelSchema: z.ZodType<Model> = modelObject;
/** The parts that users may name. */
export const modelPartsSchema = modelObject.omit({ valuations: true }).partial();

const PRESET_FORMULAS: Record<PresetName, Pick<Model, "utility" | "weighting">> = {
  standard: { utility: "crra", weighting: "prelec2" },
  ght: { utility: "crra", weighting: "prelec2" },
  bland: { utility: "power", weighting: "prelec2" },
  "bland-rho": { utility: "power", weighting: "prelec-rho" },
  cpt: { utility: "power", weighting: "prelec1" },
};

export interface Parameter extends FormulaParameter {
  readonly role: "utility" | "weighting" | "loss aversion" | "noise" | "tremble";
  /** The name in its formula: "r" for "r_loss". */
  readonly symbol: string;
  readonly meaning: string;
}

const userUtilities = new WeakMap<UserUtility, Utility>();

export function utilityOf({ utility }: Model): Utility {
  if (typeof utility === "string") return UTILITIES[utility];
  const built = userUtilities.get(utility) ?? utilityFrom(utility);
  userUtilities.set(utility, built);
  return built;
}

/** Of a utility or weighting function, built in or the user's own. */
export const partName = (part: Model["utility" | "weighting"]): string => (typeof part === "string" ? part : part.name);

export const hasLosses = (model: Model): boolean => model.preset === "cpt";
export const allowsNegativePrizes = (model: Model): boolean =>
  hasLosses(model) || utilityOf(model).allowsNegativePrizes;
export const weightingOf = ({ weighting }: Model): Weighting =>
  typeof weighting === "string" ? WEIGHTINGS[weighting] : weighting;

/** The natural value of a subject who maximises expected money, where there is one. */
export function neutralValue({ role, linearAt, neutral }: Parameter): number | undefined {
  return role === "loss aversion" ? 1 : (linearAt ?? neutral);
}

/** The same preferences without lapses, for whatever values lotteries and predicts no choice. */
export const withoutTremble = (model: Model): Model => {
  const { tremble: _, ...fixed } = model.fixed;
  return { ...model, tremble: false, fixed };
};

const MU: FormulaParameter = { name: "mu", transform: "log", centre: -2.5 };
const LAMBDA: FormulaParameter = { name: "lambda", meaning: "precision", transform: "log", centre: 2.5 };
const XI: FormulaParameter = { name: "xi", meaning: "noise in certainty equivalents", transform: "log", centre: -2.3 };

const lossName = (symbol: string): string => `${symbol}_loss`;

/** Every parameter of the model, the fixed ones too. */
function declaredParameters(model: Model): Parameter[] {
  const as =
    (role: Parameter["role"]) =>
    (parameter: FormulaParameter): Parameter => ({
      ...parameter,
      role,
      symbol: parameter.name,
      meaning: parameter.meaning ?? role,
    });
  const shape = [
    ...utilityOf(model).parameters.map(as("utility")),
    ...weightingOf(model).parameters.map(as("weighting")),
  ];
  const forLosses = shape.filter(({ role }) => model.separate.some((part) => part === role));
  const asPrecision = model.preset === "bland" || model.preset === "bland-rho";
  return [
    ...shape,
    ...forLosses.map((parameter) => ({
      ...parameter,
      name: lossName(parameter.name),
      meaning: `${parameter.meaningInLosses ?? parameter.meaning} in losses`,
    })),
    ...(hasLosses(model) ? [as("loss aversion")({ name: "loss_aversion", transform: "log", centre: 0.3 })] : []),
    ...(model.valuations === "all" ? [] : [as("noise")(asPrecision ? LAMBDA : MU)]),
    ...(model.valuations ? [as("noise")(XI)] : []),
    ...(model.tremble
      ? [as("tremble")({ name: "tremble", meaning: "share of random choices", transform: "probit", centre: -1.7 })]
      : []),
  ];
}

/** The free parameters, in the order of every parameter vector. */
export function parametersOf(model: Model): Parameter[] {
  return declaredParameters(model).filter(({ name }) => !Object.hasOwn(model.fixed, name));
}

/** The position of `name`, or an error that says what `what` may name. */
export function parameterPosition(parameters: readonly Parameter[], name: string, what: string): number {
  const position = parameters.findIndex((parameter) => parameter.name === name);
  if (position >= 0) return position;
  throw new InputError(
    `${what}: "${name}" is not a parameter here. Choose from ${parameters.map((p) => p.name).join(", ")}.`,
  );
}

export function checkRange(parameter: Parameter, value: number, what: string): void {
  if (!Number.isFinite(toWorking(parameter, value))) {
    throw new InputError(`${what}: ${parameter.name} must be ${describeRange(parameter)}, not ${value}.`);
  }
}

/** A preset's model ("standard" by default), with any of its parts replaced. */
export function modelOf(options: Partial<Model> = {}): Model {
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const preset = parseInput(z.enum(PRESET_NAMES), options.preset ?? "standard", "Preset");
  const defaults = {
    preset,
    ...PRESET_FORMULAS[preset],
    scale: "contextual",
    link: "logit",
    separate: [],
    tremble: preset === "cpt",
    fixed: {},
  };
  const model = parseInput(modelSchema, { ...defaults, ...given }, "Model");
  if (model.separate.length > 0 && !hasLosses(model)) {
    throw new InputError('Only the loss model can give losses parameters of their own. Use `preset: "cpt"`.');
  }
  // Whether there is an xi to fix is known only with the questions.
  const parameters = declaredParameters("xi" in model.fixed ? { valuations: "some", ...model } : model);
  const twice = parameters.find(({ name }, k) => parameters.findIndex((other) => other.name === name) < k);
  if (twice) throw new InputError(`Two parameters are named ${twice.name}. Rename the one in your own formula.`);
  for (const [name, value] of Object.entries(model.fixed)) {
    checkRange(parameters[parameterPosition(parameters, name, "Fixed values")], value, "Fixed values");
  }
  return model;
}

export interface Formulas {
  readonly sides: readonly SideFormulas[];
  /** log(1 / mu). */
  readonly logPrecision: Expr;
  /** The noise of a certainty equivalent. Each noise is NaN in a model that lacks it. */
  readonly xi: Expr;
  readonly tremble: Expr;
}

/** The model's formulas at the natural values of its free parameters, which may be numbers or expressions. */
export function formulasOf(model: Model, natural: readonly Expr[]): Formulas {
  const values: Record<string, Expr> = { ...model.fixed };
  for (const [k, { name }] of parametersOf(model).entries()) values[name] = natural[k];
  const utility = utilityOf(model);
  const weighting = weightingOf(model);
  const side = (sign: 1 | -1): SideFormulas => {
    const bind = (parameters: readonly FormulaParameter[]): Arguments =>
      Object.fromEntries(
        parameters.map(({ name }) => [name, sign < 0 ? (values[lossName(name)] ?? values[name]) : values[name]]),
      );
    return {
      sign,
      importance: sign < 0 ? values.loss_aversion : 1,
      utility,
      utilityArguments: bind(utility.parameters),
      weight: (p) => substitute(weighting.weight, { ...bind(weighting.parameters), p }),
    };
  };
  const noise = declaredParameters(model).find(({ role }) => role === "noise");
  const { mu = Number.NaN, xi = Number.NaN } = values;
  return {
    sides: hasLosses(model) ? [side(1), side(-1)] : [side(1)],
    logPrecision: noise?.name === "lambda" ? ex.log(values.lambda) : ex.neg(ex.log(mu)),
    xi,
    tremble: model.tremble ? values.tremble : 0,
  };
}

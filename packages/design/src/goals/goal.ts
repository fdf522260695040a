import {
  cleanQuestion,
  isPair,
  type Lottery,
  lotterySchema,
  type Model,
  onlyPairs,
  type Pair,
  pairSchema,
  parameterPosition,
  parametersOf,
  type Question,
  questionSchema,
  valuedLottery,
} from "@certeq/model/internal";
import { type Expr, ex, exprSchema, variableNames } from "@certeq/numeric/internal";
import { InputError, parseInput } from "@certeq/task/internal";
import * as z from "zod";

const PLAIN_GOALS = ["ce", "mse", "weighting", "d"] as const;

/** What a battery should measure well. Plain data. */
export type Goal = { readonly weight?: number } & (
  | { readonly kind: "ce"; readonly lottery?: Lottery; readonly endowment?: number }
  | { readonly kind: "mse" | "weighting" | "d" }
  | { readonly kind: "parameters"; readonly names: readonly string[] }
  | { readonly kind: "elpd"; readonly target: readonly Pair[] }
  /** Each offer is a choice between two lotteries, whose surplus is the difference of their certainty equivalents. */
  | { readonly kind: "welfare"; readonly offers: readonly Pair[] }
  | { readonly kind: "custom"; readonly name: string; readonly functions: readonly Expr[] }
);

/** A goal, or the name of one that needs no more. */
export type GoalSetting = Goal | (typeof PLAIN_GOALS)[number];

const weight = z.number().positive().optional();
const pairs = z.array(pairSchema).min(1);
const goalSchema: z.ZodType<Goal> = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("ce"),
    weight,
    lottery: lotterySchema.optional(),
    endowment: z.number().optional(),
  }),
  z.strictObject({ kind: z.enum(["mse", "weighting", "d"]), weight }),
  z.strictObject({ kind: z.literal("parameters"), weight, names: z.array(z.string()).min(1) }),
  z.strictObject({ kind: z.literal("elpd"), weight, target: pairs }),
  z.strictObject({ kind: z.literal("welfare"), weight, offers: pairs }),
  z.strictObject({ kind: z.literal("custom"), weight, name: z.string(), functions: z.array(exprSchema).min(1) }),
]);

/** The goal of least squared error in your own functions of the natural parameters, written with `ex`. */
export function defineGoal(name: string, formula: (parameters: Readonly<Record<string, Expr>>) => Expr | Expr[]): Goal {
  const parameters = new Proxy({}, { get: (_, parameter) => ex.variable(String(parameter)) });
  return parseInput(goalSchema, { kind: "custom", name, functions: [formula(parameters)].flat() }, `Goal ${name}`);
}

/** A goal with nothing left open. `ce` has its lottery on the left of its one pair. */
export type ResolvedGoal = { readonly name: string; readonly weight: number } & (
  | { readonly kind: "d" }
  | { readonly kind: "functions"; readonly functions: readonly Expr[] }
  | { readonly kind: "ce" | "elpd" | "welfare"; readonly pairs: readonly Pair[] }
);

/** Names the question that a fault is in. */
export function cleanQuestions(questions: readonly Question[], what: string): Question[] {
  return parseInput(z.array(questionSchema), questions, what).map((question, row) => {
    try {
      return cleanQuestion(question);
    } catch (error) {
      const place = `${what}, ${isPair(question) ? "pair" : "question"} ${row + 1}`;
      throw error instanceof InputError ? new InputError(`${place}: ${error.message}.`) : error;
    }
  });
}

export const cleanPairs = (pairs: readonly Pair[], what: string): readonly Pair[] =>
  onlyPairs(cleanQuestions(pairs, what), what);

function resolvedGoal(goal: Goal, model: Model, context: readonly Question[]): ResolvedGoal {
  const parameters = parametersOf(model);
  const label = { name: goal.kind, weight: goal.weight ?? 1 };
  const ofFunctions = (functions: readonly Expr[], name: string = goal.kind): ResolvedGoal => {
    const used = functions.flatMap(variableNames);
    for (const variable of used) parameterPosition(parameters, variable, `Goal ${name}`);
    if (used.length === 0) throw new InputError(`Goal ${name}: this model has no free parameter that it concerns.`);
    return { ...label, name, kind: "functions", functions };
  };
  switch (goal.kind) {
    case "d":
      return { ...label, kind: "d" };
    case "ce":
      return { ...label, kind: "ce", pairs: [valuedLottery(context, goal)] };
    case "elpd":
      return { ...label, kind: "elpd", pairs: cleanPairs(goal.target, "The target battery") };
    case "welfare":
      return { ...label, kind: "welfare", pairs: cleanPairs(goal.offers, "The offers") };
    case "mse":
    case "weighting": {
      const wanted = parameters.filter(({ role }) => goal.kind === "mse" || role === "weighting");
      return ofFunctions(wanted.map(({ name }) => ex.variable(name)));
    }
    case "parameters":
      return ofFunctions([...new Set(goal.names)].map(ex.variable), goal.names.join("+"));
    case "custom":
      return ofFunctions(goal.functions, goal.name);
  }
}

/** `context` holds clean pairs on the prizes in play. Every goal gets a name of its own. */
export function resolvedGoals(
  goals: GoalSetting | readonly GoalSetting[],
  model: Model,
  context: readonly Question[],
): ResolvedGoal[] {
  const given = [goals].flat().map((goal) => (typeof goal === "string" ? { kind: goal } : goal));
  const all = parseInput(z.array(goalSchema).min(1).max(24), given, "Goal").map((goal) =>
    resolvedGoal(goal, model, context),
  );
  return all.map((resolved, k) => {
    const earlier = all.slice(0, k).filter(({ name }) => name === resolved.name).length;
    return earlier > 0 ? { ...resolved, name: `${resolved.name} ${earlier + 1}` } : resolved;
  });
}

/** The given goals, then those of the goals that need no further input which suit this model and are not among them. */
export function withUsualGoals(model: Model, given: readonly GoalSetting[] = []): GoalSetting[] {
  const hasWeighting = parametersOf(model).some(({ role }) => role === "weighting");
  const kinds = given.map((goal) => (typeof goal === "string" ? goal : goal.kind));
  return [...given, ...PLAIN_GOALS.filter((kind) => !kinds.includes(kind) && (hasWeighting || kind !== "weighting"))];
}

import { dirname, isAbsolute, join } from "node:path";
import { type DesignSettings, type Goal, typicalPairs, valuedLottery } from "@certeq/design/internal";
import { type Model, type Pair, type Population, populationOf } from "@certeq/model";
import { Random, tabulate } from "@certeq/numeric";
import { readBattery, readYaml } from "@certeq/tables";
import { InputError } from "@certeq/task";
import { chosenGoals, loadGoals } from "../actions/load-goals.ts";
import { endowPairs, loadPopulation } from "../actions/load-model.ts";
import { listOf } from "../cli/parsers.ts";
import { weightedGoal } from "../commands/design.ts";
import type { ModelOptions } from "../commands/model-options.ts";
import { type Estimator, type SweepFile, sweepSchema } from "./schema.ts";

const MOST_CELLS = 10_000;

/** Who is simulated: one model under one prior. */
interface World {
  readonly names: { readonly model: string; readonly prior: string };
  readonly model: Model;
  readonly population: Population;
}

/** A battery that must be searched for. Cells that need the same one share it. */
export interface Search {
  readonly label: string;
  readonly settings: DesignSettings;
}

export interface Cell {
  /** The cell's place in the grid, as `results.csv` gives it. */
  readonly place: {
    readonly battery: string;
    readonly model: string;
    readonly prior: string;
    readonly choices: number;
    readonly estimator: Estimator;
    readonly subjects?: number;
  };
  readonly world: World;
  readonly source: readonly Pair[] | Search;
}

export interface Grid extends Pick<SweepFile, "replications" | "studies" | "ess"> {
  readonly cells: readonly Cell[];
  readonly searches: readonly Search[];
  /** One lottery for every cell's certainty equivalent, so that their errors can be compared. */
  readonly valued: Pair;
  readonly offers?: readonly Pair[];
  readonly seed: number;
  /** The files that were read. */
  readonly inputs: readonly string[];
}

/** Says where in the sweep a fault in the input is. */
export async function locate<Value>(place: string, work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}

/** A random part of the battery, in its own order. A smaller part lies within a larger one. */
function shortened(pairs: readonly Pair[], count: number, seed: number): readonly Pair[] {
  if (count > pairs.length) throw new InputError(`it has ${pairs.length} pairs, but "choices" asks for ${count}.`);
  const kept = new Set(new Random(seed, "sweep", "choices").shuffled(tabulate(pairs.length, (k) => k)).slice(0, count));
  return pairs.filter((_, k) => kept.has(k));
}

/** A goal is written as for `design --goal`, and the options that it needs are keys of the file. */
function goalsIn(text: string, { parameters }: SweepFile, known: readonly Goal[]): Goal[] {
  try {
    const goal = listOf(weightedGoal)(text);
    const needsNames = goal.some(({ kind }) => kind === "parameters");
    return chosenGoals({ goal, parameters: needsNames ? parameters : undefined }, known);
  } catch (error) {
    throw new InputError((error as Error).message.replace(/--(\w+)/g, "$1:"));
  }
}

async function worldsOf(spec: SweepFile, context: readonly Pair[], find: (path: string) => string): Promise<World[]> {
  const worlds: World[] = [];
  for (const entry of spec.models ?? [undefined]) {
    const { name, fix, ...parts } = entry ?? { name: undefined, fix: undefined };
    for (const prior of spec.priors) {
      const file = prior.file && prior.file !== "default" ? find(prior.file) : undefined;
      const options = { ...parts, fix: fix && Object.entries(fix), prior: file } as ModelOptions;
      const world = await locate(`${name ? `model ${name}, ` : ""}prior ${prior.name}`, async () => {
        const { model, populationFor } = await loadPopulation(options);
        const population = prior.population ? populationOf(model, context, prior.population) : populationFor(context);
        return { names: { model: name ?? model.preset, prior: prior.name }, model, population };
      });
      worlds.push(world);
    }
  }
  return worlds;
}

/** Reads a sweep's file and all that it names. Paths are relative to the file. */
export async function readGrid(file: string, seed: number): Promise<Grid> {
  const spec = await readYaml(file, sweepSchema);
  const { goals, prizes, choices, endowment, starts, replications, studies, ess } = spec;
  const inputs = [file];
  const find = (path: string): string => inputs[inputs.push(isAbsolute(path) ? path : join(dirname(file), path)) - 1];
  const arms = spec.estimators.flatMap((estimator): Pick<Cell["place"], "estimator" | "subjects">[] =>
    estimator === "hierarchical" ? (spec.subjects ?? []).map((subjects) => ({ estimator, subjects })) : [{ estimator }],
  );
  const axes = [[...spec.batteries, ...goals], spec.models, spec.priors, choices, arms];
  const size = axes.reduce((product, values) => product * (values?.length ?? 1), 1);
  if (size > MOST_CELLS) throw new InputError(`${file} has ${size} cells; the limit is ${MOST_CELLS}. Split it.`);

  const batteries: { name: string; pairs: readonly Pair[] }[] = [];
  let context: readonly Pair[] | undefined;
  for (const { name, file: path, layout, sheet, decimal } of spec.batteries) {
    const whole = endowPairs(await readBattery(find(path), { layout: layout && find(layout), sheet, decimal }), spec);
    context ??= whole;
    for (const count of choices ?? [whole.length]) {
      batteries.push({ name, pairs: await locate(`${file}, battery ${name}`, () => shortened(whole, count, seed)) });
    }
  }
  const first = context ?? (await locate(file, () => typicalPairs({ pairs: choices?.[0] ?? 1, prizes, endowment })));
  const valued = valuedLottery(first, { lottery: spec.lottery });
  const { offers, goals: known } = await loadGoals({
    endowment,
    lottery: valued.left.map(([prize, probability]) => [prize, probability]),
    offers: spec.offers && find(spec.offers),
    target: spec.target && find(spec.target),
  });

  const cells: Cell[] = [];
  const searches: Search[] = [];
  for (const world of await locate(file, () => worldsOf(spec, first, find))) {
    const { names, model, population } = world;
    const add = (battery: string, count: number, sourceFor: (estimator: Estimator) => Cell["source"]): void => {
      for (const arm of arms) {
        cells.push({ place: { battery, ...names, choices: count, ...arm }, world, source: sourceFor(arm.estimator) });
      }
    };
    for (const { name, pairs } of batteries) add(name, pairs.length, () => pairs);
    for (const text of goals) {
      const goal = await locate(`${file}, goal ${text}`, () => goalsIn(text, spec, known));
      for (const pairs of choices ?? []) {
        const searchFor = (estimator: "ml" | "bayes"): Search => ({
          label: `goal ${text}, model ${names.model}, prior ${names.prior}, ${pairs} choices, ${estimator}`,
          settings: { goal, pairs, prizes, endowment, starts, model, population, estimator, seed },
        });
        const [ml, bayes] = [searchFor("ml"), searchFor("bayes")];
        add(`design for ${text}`, pairs, (estimator) => (estimator === "ml" ? ml : bayes));
      }
    }
  }
  for (const source of new Set(cells.map((cell) => cell.source))) if ("settings" in source) searches.push(source);
  return { cells, searches, valued, offers, seed, inputs, replications, studies, ess };
}

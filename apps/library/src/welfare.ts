import { type MleResult, mle } from "@certeq/mle";
import { chosenModel, DEFAULT_SEED, exactly, withoutTremble } from "@certeq/model/internal";
import { welfareReport } from "@certeq/report";
import { type LeftOut, toCsv, toCsvParts } from "@certeq/tables/internal";
import { InputError, parseSettings, type RunOptions } from "@certeq/task/internal";
import * as engine from "@certeq/welfare";
import * as z from "zod";
import { type Analysis, type Files, type Outcome, outcomeOf } from "./analysis.ts";
import { type FitSource, fitName, inheritedFrom, loadFit } from "./fit-result.ts";
import type { BatterySettings } from "./inputs/batteries.ts";
import { checkShown, type DecisionSource, loadDecisions } from "./inputs/decisions.ts";
import { type ModelSettings, withFormulas } from "./inputs/formulas.ts";
import { loadParameters, type ParameterSource } from "./inputs/parameters.ts";

export const plugInSchema = z.enum(["mode", "mean", "ml", "ml-normal"]).optional();

/** Give `fit` or `parameters`. */
export interface WelfareSettings
  extends ModelSettings,
    BatterySettings,
    Pick<engine.WelfareSettings, "withdrawAfter" | "discount" | "level" | "newSubjects"> {
  /** Judge by this fit's posterior. It brings its model. */
  readonly fit?: FitSource;
  /** Judge by these known preferences. */
  readonly parameters?: ParameterSource;
  /** Judge by this estimate from the fit's choices, and not by the whole posterior. */
  readonly plugIn?: z.infer<typeof plugInSchema>;
  /** Also compare with welfare by maximum likelihood. */
  readonly againstMl?: boolean;
  /** The subjects whose periods the report draws. */
  readonly show?: readonly string[];
  readonly seed?: number;
}

export interface Welfare extends Analysis<"welfare">, engine.WelfareResult, Pick<WelfareSettings, "show"> {
  readonly againstMl?: engine.AgainstMl;
  readonly leftOut?: LeftOut;
  /** Whether the fit converged, if there is one. */
  readonly converged: boolean;
  readonly seed: number;
}

interface Basis
  extends Partial<Outcome>,
    Pick<Welfare, "converged" | "againstMl">,
    Pick<engine.WelfareSettings, "judge"> {}

async function byKnownParameters(source: ParameterSource, settings: WelfareSettings): Promise<Basis> {
  const needsFit = (["fit", "plugIn", "againstMl", "newSubjects"] as const).find((name) => settings[name]);
  if (needsFit) throw new InputError(`\`${needsFit}\` cannot be used with \`parameters\`.`);
  const model = withoutTremble(chosenModel(await withFormulas(settings)));
  const { subjects, remarks } = await loadParameters(source, model, settings);
  return { judge: engine.byParameters(model, subjects), converged: true, remarks };
}

async function byFit(decisions: engine.Decisions, settings: WelfareSettings, run?: RunOptions): Promise<Basis> {
  const { seed, discount, newSubjects } = settings;
  const { plugIn } = parseSettings(z.object({ plugIn: plugInSchema }), settings);
  if (settings.fit === undefined)
    throw new InputError("Say whose preferences to judge by: give `fit` or `parameters`.");
  const posterior = await loadFit(settings.fit);
  const { choices, structure, checks } = posterior;
  const model = chosenModel(await withFormulas(settings), posterior);
  let estimates: Promise<MleResult> | undefined;
  const ml = (): Promise<MleResult> => {
    estimates ??= mle(
      { choices, ...exactly(model), shared: structure.shared, seed, bootstrap: 0, allowDominated: true },
      run,
    );
    return estimates;
  };
  const judge =
    plugIn === "ml" || plugIn === "ml-normal"
      ? engine.byMl(await ml(), { normal: plugIn === "ml-normal" })
      : engine.byPosterior(posterior, { plugIn, seed });
  const againstMl = settings.againstMl
    ? await engine.welfareAgainstMl({ decisions, posterior, ml: await ml(), discount, newSubjects }, run)
    : undefined;
  return { judge, converged: checks.converged, againstMl, ...inheritedFrom(posterior, fitName(settings.fit)) };
}

/** Judges each decision by its subject's own risk preferences. */
export async function welfare(source: DecisionSource, settings: WelfareSettings, run?: RunOptions): Promise<Welfare> {
  const { parameters, show, seed = DEFAULT_SEED } = settings;
  const { decisions, leftOut, remarks } = await loadDecisions(source, settings);
  checkShown(show, [...decisions.bySubject.keys()], decisions.source);
  const { judge, ...basis } = await (parameters === undefined
    ? byFit(decisions, settings, run)
    : byKnownParameters(parameters, settings));
  const result = await engine.welfare({ ...settings, decisions, judge }, run);
  return { ...result, ...basis, analysis: "welfare", leftOut, show, seed, ...outcomeOf(basis, { remarks }) };
}

export function welfareFiles(result: Welfare): Files {
  const { againstMl, withdrawals } = result;
  return {
    "decisions.csv": toCsvParts(engine.decisionRows(result)),
    "subjects.csv": toCsv(engine.subjectRows(result)),
    ...(withdrawals.length > 0 && { "withdrawal.csv": toCsv(engine.withdrawalRows(result)) }),
    ...(againstMl && { "against-ml.csv": toCsv(engine.againstMlRows(againstMl)) }),
    "report.html": welfareReport(result, result),
  };
}

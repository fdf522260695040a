// The cases of fit.mjs. Each names every part of its model, so that all programs fit the same one.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { certeq, measure } from "./measure.mjs";

const STANDARD = { preset: "standard", utility: "crra", weighting: "prelec2" };
const EXPECTED_UTILITY = { ...STANDARD, weighting: "none" };
const BLAND = { preset: "bland", utility: "power", weighting: "prelec2" };
const CPT = { preset: "cpt", utility: "power", weighting: "prelec1", tremble: true };

const layout = (name) => fileURLToPath(new URL(`../../examples/layouts/${name}.yaml`, import.meta.url));
const raw = (name, file) => ({ real: true, file: `raw/${file}`, layout: layout(name) });

/** A case under `cpt`, and the same without the tremble. */
const withLosses = (name, study) => ({
  [name]: { ...study, model: CPT },
  [`${name}-no-tremble`]: { ...study, model: { ...CPT, tremble: false }, centred: true },
});

const task = (name) => ({ task: name, subjects: 300, model: EXPECTED_UTILITY, pairsOnly: false });

/**
 * `centred` marks the cases in which subjects answer enough for the centred form to suit NumPyro. Those with
 * `pairsOnly: false` or `within` need a build that has the other kinds of question, or occasions.
 */
export const CASES = {
  hey2001: { real: true, file: "hey2001.csv", model: STANDARD, centred: true },
  "hey2001-bland": { real: true, file: "hey2001.csv", model: BLAND, centred: true },
  "hey2001-sessions": { real: true, file: "hey2001-sessions.csv", model: BLAND, within: "late", centred: true },
  andersen2008: { ...raw("andersen2008", "andersen2008.dta"), model: STANDARD },
  ...withLosses("gloeckner-pachur2012", raw("gloeckner-pachur2012", "gloeckner-pachur2012.csv")),
  ...withLosses("sokol-hessner2009", { real: true, file: "raw/sokol-hessner2009.txt" }),
  ...withLosses("pedroni2017", raw("pedroni2017", "pedroni2017-choices.csv")),
  "otree-price-list": { ...raw("otree-price-list", "otree-price-list.csv"), model: STANDARD },
  "hn-sim": { file: "hn-sim.csv", model: STANDARD },
  "hn-sim-ght": { file: "hn-sim.csv", model: { ...STANDARD, preset: "ght" } },
  "hn-sim-20": { file: "hn-sim-20.csv", model: STANDARD },
  "holt-laury": { file: "holt-laury.csv", model: STANDARD },
  "accept-reject": { file: "accept-reject.csv", model: CPT },
  "task-holt-laury": task("holt-laury"),
  "task-eckel-grossman": task("eckel-grossman"),
  "task-bomb": task("bomb"),
  "task-gneezy-potters": task("gneezy-potters"),
  "varied-gains": { questions: 70, lowest: 1, subjects: 140, model: STANDARD },
  "varied-mixed": { questions: 50, lowest: -100, subjects: 100, model: CPT },
  "varied-short": { questions: 12, lowest: 1, subjects: 300, model: STANDARD },
  "varied-few": { questions: 60, lowest: 1, subjects: 5, model: STANDARD },
  // Nothing has been tuned to the cases from here on. Keep it so.
  "varied-losses": { questions: 24, lowest: -150, subjects: 60, model: CPT },
  "varied-vague": { questions: 35, lowest: 1, subjects: 200, model: BLAND, centred: true },
  "varied-three": { questions: 18, lowest: -60, subjects: 3, model: CPT },
  "varied-equivalents": { questions: 25, lowest: 1, subjects: 100, model: STANDARD, pairsOnly: false, centred: true },
};

/** The options of a model that every build knows. */
export const modelOptions = ({ preset, utility, weighting, tremble }) => [
  ...["--preset", preset, "--utility", utility, "--weighting", weighting],
  ...(tremble ? ["--tremble"] : []),
];

/** Lotteries of one to four prizes that hardly repeat: pairs with similar means, or single lotteries to value. */
function variedBattery({ questions, lowest, pairsOnly = true }) {
  let state = 20_011 * questions;
  const below = (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
  const lottery = (size) => {
    const cuts = [0, ...Array.from({ length: size - 1 }, () => 1 + below(19)).sort((a, b) => a - b), 20];
    return [0, 1, 2, 3].map((k) => (k < size ? [(cuts[k + 1] - cuts[k]) / 20, lowest + below(200)] : [0, 0]));
  };
  const mean = (outcomes) => outcomes.reduce((total, [chance, prize]) => total + chance * prize, 0);
  const pair = () => {
    const [left, right] = [lottery(1 + below(4)), lottery(2 + below(3))];
    return Math.abs(mean(left) - mean(right)) < 15 ? [left, right] : pair();
  };
  const sides = pairsOnly ? ["L", "R"] : [""];
  const header = sides.flatMap((side) => [1, 2, 3, 4].map((k) => `prob${k}${side},prize${k}${side}`));
  const rows = Array.from({ length: questions }, () => (pairsOnly ? pair() : lottery(2 + below(3))));
  return `${[header, ...rows].join("\n")}\n`;
}

/** The case's table: found in one of the `data` folders, or simulated into `kept` unless it is there already. */
export function choicesOf(name, data, kept) {
  const study = CASES[name];
  if (study.file) return data.map((folder) => join(folder, study.file)).find(existsSync);
  const [folder, battery] = [join(kept, name), join(kept, `${name}.csv`)];
  if (!existsSync(folder)) {
    mkdirSync(kept, { recursive: true });
    if (!study.task) writeFileSync(battery, variedBattery(study));
    const options = [...modelOptions(study.model), "--subjects", study.subjects, "--out", folder];
    measure([...certeq, "simulate", study.task ?? battery, ...options]);
  }
  return join(folder, "choices.csv");
}

// The model as its definitions read, with no care for speed or range: an oracle for the kernels.
import { evaluate, normalCdf } from "@certeq/numeric/internal";
import { weightingDefinition } from "../src/formulas/weighting.ts";

const cara = (a, x) => (1 - Math.exp(-a * x)) / a;
const UTILITY = {
  crra: ({ r }, x) => x ** (1 - r) / (1 - r),
  power: ({ r }, x) => x ** r,
  cara: ({ a }, x) => cara(a, x),
  "expo-power": ({ r, a }, x) => cara(a, (x ** (1 - r) - 1) / (1 - r)),
};
const prelec = (eta, phi, p) => Math.exp(-eta * (-Math.log(p)) ** phi);
const WEIGHT = {
  none: (_, p) => p,
  prelec2: ({ eta, phi }, p) => prelec(eta, phi, p),
  "prelec-rho": ({ rho, phi }, p) => prelec((-Math.log(rho)) ** (1 - phi), phi, p),
  prelec1: ({ phi }, p) => prelec(1, phi, p),
  power: ({ gamma }, p) => p ** gamma,
  "inverse-s": ({ gamma }, p) => p ** gamma / (p ** gamma + (1 - p) ** gamma) ** (1 / gamma),
  lattimore: ({ delta, gamma }, p) => (delta * p ** gamma) / (delta * p ** gamma + (1 - p) ** gamma),
};

export function textbook(model, preferences) {
  const losses = model.preset === "cpt";
  const forLosses = Object.fromEntries(
    Object.keys(preferences).map((name) => [name, preferences[`${name}_loss`] ?? preferences[name]]),
  );
  const fromZero = (args, x) => UTILITY[model.utility](args, x) - UTILITY[model.utility](args, 0);
  const utility = (x) => {
    if (!losses) return UTILITY[model.utility](preferences, x);
    return x >= 0 ? fromZero(preferences, x) : -preferences.loss_aversion * fromZero(forLosses, -x);
  };
  // A function that has no independent statement above is held to its own definition.
  const inside =
    WEIGHT[model.weighting] ?? ((args, p) => evaluate(weightingDefinition(model.weighting), { ...args, p }));
  const weight = (args, p) => (p < 1e-12 ? 0 : p > 1 - 1e-12 ? 1 : inside(args, p));
  const mass = (lottery, keep) => lottery.reduce((total, [x, p]) => total + (keep(x) ? p : 0), 0);
  const prizesOf = (lottery) => [...new Set(lottery.filter(([, p]) => p > 0).map(([x]) => x))];
  const decisionWeight = (lottery, x) =>
    losses && x < 0
      ? weight(
          forLosses,
          mass(lottery, (y) => y <= x),
        ) -
        weight(
          forLosses,
          mass(lottery, (y) => y < x),
        )
      : weight(
          preferences,
          mass(lottery, (y) => y >= x),
        ) -
        weight(
          preferences,
          mass(lottery, (y) => y > x),
        );
  const value = (lottery) => prizesOf(lottery).reduce((total, x) => total + decisionWeight(lottery, x) * utility(x), 0);
  const certaintyEquivalent = (lottery) => {
    let [low, high] = [Math.min(...prizesOf(lottery)), Math.max(...prizesOf(lottery))];
    const target = value(lottery);
    for (let step = 0; step < 60; step++) {
      const middle = (low + high) / 2;
      if (utility(middle) < target) low = middle;
      else high = middle;
    }
    return low;
  };
  const index = (pair, menu = [pair.left, pair.right]) => {
    const shift = losses ? 0 : (pair.endowment ?? 0);
    const [left, right] = [pair.left, pair.right].map((lottery) => lottery.map(([x, p]) => [x + shift, p]));
    const prizes = prizesOf(menu.flat()).map((x) => x + shift);
    const precision = preferences.lambda ?? 1 / preferences.mu;
    if (prizes.length === 1) return 0;
    if (model.scale === "ce") return (certaintyEquivalent(left) - certaintyEquivalent(right)) * precision;
    const scale = model.scale === "none" ? 1 : utility(Math.max(...prizes)) - utility(Math.min(...prizes));
    return ((value(left) - value(right)) / scale) * precision;
  };
  const chance = (z) => {
    const tremble = preferences.tremble ?? 0;
    return tremble / 2 + (1 - tremble) * (model.link === "logit" ? 1 / (1 + Math.exp(-z)) : normalCdf(z));
  };
  /** The probability of each answer to a menu or a price list. */
  const chances = ({ options, rows, endowment }) => {
    const shares = (weights) => weights.map((weight) => weight / weights.reduce((a, b) => a + b));
    if (rows) {
      const lefts = rows.map((row) => chance(index({ ...row, endowment })));
      const pattern = (count) => lefts.reduce((product, p, row) => product * (row < count ? p : 1 - p), 1);
      return shares([...lefts.keys(), rows.length].map(pattern));
    }
    const { tremble = 0 } = preferences;
    const steady = shares(options.map((left) => Math.exp(index({ left, right: options[0], endowment }, options))));
    return steady.map((share) => tremble / options.length + (1 - tremble) * share);
  };
  /** The law of a stated certainty equivalent. */
  const statedValue = ({ lottery, endowment = 0 }) => {
    const [shift, prizes] = [losses ? 0 : endowment, prizesOf(lottery)];
    const mean = certaintyEquivalent(lottery.map(([x, p]) => [x + shift, p])) - shift;
    return { mean, sd: preferences.xi * (Math.max(...prizes) - Math.min(...prizes)) };
  };
  const logProbability = (row) => {
    if (row.left) return Math.log(chance((2 * row.choseLeft - 1) * index(row)));
    if (!row.lottery) return Math.log(chances(row)[row.chosen ?? row.leftCount]);
    const { mean, sd } = statedValue(row);
    if ("ce" in row) return -0.5 * ((row.ce - mean) / sd) ** 2 - Math.log(sd * Math.sqrt(2 * Math.PI));
    const [low, high] = [row.ceLow, row.ceHigh].map((bound) => (bound - mean) / sd);
    return Math.log(low > 0 ? normalCdf(-low) - normalCdf(-high) : normalCdf(high) - normalCdf(low));
  };
  return { index, certaintyEquivalent, chance, chances, statedValue, logProbability };
}

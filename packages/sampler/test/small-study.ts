import { modelOf } from "@certeq/model/internal";
import { linear, Random } from "@certeq/numeric/internal";
import { battery, drawStudy } from "./simulated.ts";

export const BRIEFLY = { chains: 2, warmup: 50, draws: 400 };
export const rowOf = ({ summary }, name) => summary.find(({ variable }) => variable === name);
export const normal = (mean, share = 1) => ({
  share,
  mean,
  sd: mean.map(() => 0.2),
  cor: linear.identity(mean.length),
});

export function study(settings, population, subjects, pairs = battery(40)) {
  const whole = { shared: {}, neutralShare: 0, effects: population.varying.map(() => []), ...population };
  return drawStudy(settings, whole, pairs, subjects, new Random(3));
}

export const model = modelOf({ weighting: "prelec1" });
export const plain = { varying: ["r", "phi", "mu"], components: [normal([0.3, -0.5, -2.8])] };
export const { choices, rows } = study({ model }, plain, 12);

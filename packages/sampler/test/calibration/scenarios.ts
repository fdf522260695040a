import { modelOf } from "@certeq/model";

const small = modelOf({ weighting: "prelec1" });

/** Settings of `fit` for eight subjects. Together they use every kind of population and every family of prior. */
export const SCENARIOS = {
  "the standard preset": { model: modelOf() },
  "an independent population with every other family of prior": {
    model: modelOf({ preset: "bland", weighting: "power", link: "probit" }),
    prior: {
      cor: "independent",
      mean: { r: { normal: [-0.5, 0.5] }, gamma: { normal: [0, 0.5] }, lambda: { normal: [2, 0.5] } },
      sd: { r: { "inverse-gamma": [3, 0.3] }, gamma: { "half-cauchy": 0.05 }, lambda: { "log-normal": [-1, 0.5] } },
    },
  },
  losses: { model: modelOf({ preset: "cpt" }) },
  "a tremble, with shared and fixed parameters": {
    model: modelOf({ tremble: true, fixed: { eta: 1 } }),
    shared: ["phi", "tremble"],
  },
  covariates: { model: small, covariates: { first: [0, 1, 0, 1, 0, 1, 0, 1], second: [0, 0, 0, 1, 1, 1, 1, 1] } },
  types: { model: small, types: true },
  components: { model: modelOf({ weighting: "none" }), components: 2 },
  occasions: { model: small, within: ["sitting"], terms: ["drug"] },
  "occasions, types, components, a shared parameter and a covariate of subjects": {
    model: small,
    within: ["sitting"],
    covariates: { treated: [0, 0, 1, 0, 1, 1, 0, 1] },
    terms: ["treated", "drug"],
    types: true,
    components: 2,
    shared: ["mu"],
  },
};

import { defineWeighting, ex, modelOf } from "@certeq/model";
import { typicalPairs } from "../src/index.ts";

export const bland = modelOf({ preset: "bland" });

/** Some random pairs of a triangle. */
export const somePairs = (count: number, prizes = [5, 15, 30], from = 0) =>
  typicalPairs({ pairs: 1, prizes }).slice(from, from + count);

const ownWeighting = defineWeighting(
  "tilt",
  [{ name: "tilt", transform: "log", centre: 0, neutral: 1 }],
  (p, { tilt }) => ex.div(ex.mul(tilt, p), ex.add(ex.mul(tilt, p), ex.sub(1, p))),
);

/** Between them they take every path through the rows and the information. */
export const MODELS = [
  { name: "bland", model: bland, prizes: [[0, 15, 30]] },
  { name: "a tremble and a probit", model: modelOf({ tremble: true, link: "probit" }), prizes: [[5, 15, 30, 60]] },
  {
    name: "losses",
    model: modelOf({ preset: "cpt", separate: ["weighting"] }),
    prizes: [
      [-20, -5, 0, 10, 30],
      [-9, -4, -1],
    ],
  },
  {
    name: "a user's weighting on the ce scale",
    model: modelOf({ weighting: ownWeighting, scale: "ce", fixed: { r: 0.4 } }),
    prizes: [
      [5, 15, 30],
      [1, 2, 4, 8],
    ],
  },
];

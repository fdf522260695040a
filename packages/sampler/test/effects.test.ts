import { choicesFrom, covariateStructure, modelOf, occasionIds } from "@certeq/model/internal";
import { expect, it } from "vitest";
import { effectsOf, typicalInGroup } from "../src/internal.ts";

const DRAWS = 100;
const pair = {
  left: [
    [0, 0.5],
    [100, 0.5],
  ],
  right: [[40, 1]],
};
const average = (values) => values.reduce((a, b) => a + b) / values.length;

/** A posterior whose draws are given by hand: `own(row)` has each subject's or occasion's natural values. */
function effectsFrom({ model, rows, terms, regressed, own, others = {}, types = false, ...settings }) {
  const choices = choicesFrom(rows.map(([sid, attributes]) => ({ sid, ...pair, choseLeft: 1, attributes })));
  const structure = { shared: [], types, components: 1, ...covariateStructure(choices, { terms }, regressed) };
  const all = [
    ...occasionIds(choices.subjects, structure).flatMap((id, row) =>
      Object.entries(own(row)).map(([name, value]) => [`${name}[${id}]`, value]),
    ),
    ...Object.entries(others),
  ];
  const columns = all.map(([, value]) =>
    Float32Array.from({ length: DRAWS }, (_, draw) => value.call?.(null, draw) ?? value),
  );
  const draws = { variables: all.map(([name]) => name), chains: 2, perChain: DRAWS / 2, columns };
  const result = effectsOf({
    model: modelOf(model),
    structure,
    subjects: choices.subjects,
    draws,
    choices,
    ...settings,
  });
  return {
    ...result,
    effect: (term, quantity) => result.effects.find((row) => row.term === term && row.quantity === quantity),
    group: (group, quantity) => result.groups.find((row) => row.group === group && row.quantity === quantity),
  };
}

it("averages each term's difference over subjects, with an interaction moving with its parts", () => {
  const cells = [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
    [1, 1],
  ];
  const logPower = (s, female, treated) => -1 + 0.1 * s + 0.2 * female + 0.3 * treated - 0.4 * female * treated;
  const { effect, group } = effectsFrom({
    model: { utility: "power", weighting: "none" },
    rows: cells.map(([female, treated], s) => [s, { female, treated }]),
    terms: ["female*treated"],
    regressed: ["r"],
    own: (s) => ({ r: Math.exp(logPower(s, ...cells[s])), mu: 0.1 }),
    others: { "effect[r,female]": 0.2, "effect[r,treated]": 0.3, "effect[r,female:treated]": -0.4 },
  });
  const closedForms = { r: (r) => r, ce: (r) => 100 * 0.5 ** (1 / r), risk_premium: (r) => 50 - 100 * 0.5 ** (1 / r) };
  for (const [name, of] of Object.entries(closedForms)) {
    const at = (female, treated) =>
      average(cells.map((own, s) => of(Math.exp(logPower(s, female ?? own[0], treated)))));
    expect(effect("treated", name).estimate).toBeCloseTo(at(undefined, 1) - at(undefined, 0), 4);
    expect(effect("female:treated", name).estimate).toBeCloseTo(at(1, 1) - at(1, 0) - at(0, 1) + at(0, 0), 4);
    expect(group("female=1,treated=1", name)).toMatchObject({ subjects: 2, estimate: expect.closeTo(at(1, 1), 4) });
  }
  expect(effect("treated", "mu")).toBeUndefined();
});

it("gives a number's slope, a category's difference from the base, the level asked for and the chance of a rise", () => {
  const sites = ["lab", "lab", "web", "field", "web", "lab"];
  const { effect } = effectsFrom({
    model: { weighting: "none" },
    rows: sites.map((site, s) => [s, { site, age: 20 + s * s }]),
    terms: ["age", "site"],
    regressed: ["r", "mu"],
    own: (s) => ({ r: 0.5, mu: (s + 1) / 8 }),
    level: 0.5,
    others: {
      ...{ "effect[r,age]": 0, "effect[r,site=field]": 0.25, "effect[r,site=web]": (draw) => (draw - 29.5) / 1000 },
      ...{ "effect[mu,age]": 0.02, "effect[mu,site=field]": 0, "effect[mu,site=web]": 0 },
    },
  });
  expect(effect("age", "mu").estimate).toBeCloseTo((0.02 * 3.5) / 8, 6);
  expect(effect("site=field", "r").estimate).toBeCloseTo(0.25, 6);
  const [estimate, low, high] = [0.02, -0.00475, 0.04475].map((value) => expect.closeTo(value, 6));
  expect(effect("site=web", "r")).toMatchObject({ estimate, low, high, p_rise: 0.7 });
});

it("leaves an expected-utility subject's weighting alone", () => {
  const { effect } = effectsFrom({
    model: { weighting: "prelec1" },
    rows: [
      ["a", { x: 0 }],
      ["b", { x: 1 }],
    ],
    terms: ["x"],
    regressed: ["phi"],
    types: true,
    own: (s) => ({ r: 0.5, phi: 0.25 * 2 ** s, mu: 0.1 }),
    others: { "effect[phi,x]": Math.LN2, "eu[a]": 1, "eu[b]": 0 },
  });
  expect(effect("x", "phi").estimate).toBeCloseTo(0.25 / 2, 6);
});

it("values each occasion, with the gain that offsets a loss", () => {
  const { occasions, group } = effectsFrom({
    model: { preset: "cpt", tremble: false },
    rows: [
      ["a", { drug: "on" }],
      ["a", { drug: "off" }],
      ["b", { drug: "off" }],
    ],
    terms: ["drug"],
    regressed: ["loss_aversion"],
    own: (o) => ({ r: 0.5, phi: 1, loss_aversion: [2, 3, 100][o], mu: 0.1 }),
    others: { "effect[loss_aversion,drug=on]": Math.log(1.5) },
    lottery: [
      [-10, 0.5],
      [10, 0.5],
    ],
  });
  expect(occasions.map(({ sid, occasion }) => `${sid} ${occasion}`)).toEqual(["a drug=off", "a drug=on", "b drug=off"]);
  // The gain is 10 loss_aversion^(1 / r), up to 50 times the loss.
  const gains = occasions.map(({ quantities }) => quantities.offsetting_gain.estimate);
  expect(gains).toEqual([40, 90, 500].map((gain) => expect.closeTo(gain, 6)));
  expect(occasions[0].quantities.ce.estimate).toBeCloseTo(-10 / 16, 8);
  expect([group("drug=off", "r").subjects, group("drug=on", "r").subjects]).toEqual([2, 1]);
});

it("gives no effect on a quantity that the terms cannot change, at any curvature", () => {
  const { effect, occasions } = effectsFrom({
    model: { preset: "cpt", tremble: false, fixed: { loss_aversion: 1 } },
    rows: [
      ["a", { x: 0 }],
      ["b", { x: 1 }],
    ],
    terms: ["x"],
    regressed: ["r"],
    own: () => ({ r: (draw) => 0.2 + 0.3 * draw, phi: 0.7, mu: 0.1 }),
    others: { "effect[r,x]": 0.5 },
    lottery: [
      [-10, 0.5],
      [30, 0.5],
    ],
  });
  expect(occasions[0].quantities.offsetting_gain.estimate).toBeCloseTo(10, 9);
  expect([effect("x", "offsetting_gain"), effect("x", "ce").p_rise]).toEqual([undefined, 1]);
});

it("puts a group's typical subject at the population's mean, moved by the group's centred terms", () => {
  const choices = choicesFrom(
    [0, 1, 1, 1].map((drug, sid) => ({ sid: `${sid}`, ...pair, choseLeft: 1, attributes: { drug } })),
  );
  const structure = {
    shared: [],
    types: false,
    components: 1,
    ...covariateStructure(choices, { terms: ["drug"] }, ["mu"]),
  };
  const values = { "mean[r]": 0.5, "mean[mu]": -2, "effect[mu,drug]": 1 };
  const draws = {
    variables: Object.keys(values),
    chains: 1,
    perChain: 1,
    columns: Object.values(values).map((value) => Float32Array.of(value)),
  };
  const inGroup = typicalInGroup(
    { model: modelOf({ weighting: "none" }), structure, subjects: choices.subjects, draws },
    [0],
  );
  expect(inGroup("drug=0")).toEqual([[0.5], [expect.closeTo(Math.exp(-2.75), 9)]]);
  expect(inGroup("drug=1")).toEqual([[0.5], [expect.closeTo(Math.exp(-1.75), 9)]]);
});

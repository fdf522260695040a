import { describe, expect, test } from "vitest";
import {
  certaintyEquivalents,
  choiceIndices,
  fisherInformation,
  logProbabilitiesOfLeft,
  modelOf,
} from "../src/internal.ts";
import { expectClose } from "./helpers.ts";
import values from "./values.json" with { type: "json" };

const pairs = values.pairs.map(([left, right]) => ({ left, right }));

describe.each(values.cases)("against 50-digit values at $parameters", (expected) => {
  const { parameters } = expected;

  test("choice indices and certainty equivalents", () => {
    expectClose(choiceIndices(modelOf(), pairs, parameters), expected.index, 1e-11);
    expectClose(certaintyEquivalents(modelOf(), values.pairs.flat(), parameters), expected.certaintyEquivalents, 1e-11);
  });

  test.each(["logit", "probit"])("%s log-probabilities and information", (link) => {
    const logs = logProbabilitiesOfLeft(modelOf({ link }), pairs, parameters);
    for (const [k, log] of expected.logLeft[link].entries())
      expect(Math.abs(logs[k] - log)).toBeLessThanOrEqual(1e-10 * Math.abs(log));
    expectClose(fisherInformation(modelOf({ link }), pairs, parameters), expected.information[link], 1e-9);
  });
});

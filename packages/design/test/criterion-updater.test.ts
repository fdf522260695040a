import { linear, Random, tabulate } from "@certeq/numeric/internal";
import { describe, expect, it } from "vitest";
import { assumptionsOf } from "../src/criterion/compare.ts";
import { criterionOf } from "../src/criterion/criterion.ts";
import { criterionValues } from "../src/criterion/value.ts";
import { resolvedGoals } from "../src/goals/goal.ts";
import { priorDraws } from "../src/prior.ts";
import { CriterionUpdater } from "../src/search/criterion-updater.ts";
import { GridCandidates } from "../src/space/grid-candidates.ts";
import { spaceOf } from "../src/space/space.ts";
import { MODELS, somePairs } from "./helpers.ts";

describe.each(MODELS.map((own, k) => ({ ...own, average: k % 2 ? "mean" : "root" })))(
  "under $name",
  ({ model, prizes, average }) => {
    it("rank-one updates on grid rows agree with the criterion of whole batteries in double precision", () => {
      const { grid, sample } = spaceOf({ pairs: 40, prizes, endowment: 2 });
      const assumptions = assumptionsOf({ model, average }, sample);
      const draws = priorDraws(model, assumptions.population, sample, 16, 1, "test");
      const criterion = criterionOf(assumptions, resolvedGoals(["ce", "mse", "d"], model, sample), sample, draws);
      const weights = [0.3, 1, 0.5];
      const keep = somePairs(3, [1.5, 7, 9]);
      const candidateSet = new GridCandidates(grid);
      const random = new Random(1);
      const codes = tabulate(60, () => new Int32Array(candidateSet.codeLength)).filter((code) =>
        candidateSet.propose(code, random, false),
      );
      const [battery, others] = [codes.slice(0, 40), codes.slice(40)];
      const exact = (own) =>
        linear.dot(
          weights,
          criterionValues(criterion, [...keep, ...own.map((code) => candidateSet.decode(code))]).map(
            ({ value }) => value,
          ),
        );

      const updater = new CriterionUpdater({ ...criterion, weights }, candidateSet, keep, 43);
      updater.reset(battery);
      const whole = exact(battery);
      expect(Math.abs(updater.factorise() - whole)).toBeLessThan(1e-3 * (1 + Math.abs(whole)));
      const expectClose = (change, own) =>
        expect(Math.abs(change - (exact(own) - whole))).toBeLessThan(2e-3 * Math.abs(change) + 1e-5);
      for (const [k, change] of updater.changes(others, others.length, 1).entries())
        expectClose(change, [...battery, others[k]]);
      for (const [k, change] of updater.changes(battery, 10, -1).entries())
        expectClose(change, battery.toSpliced(k, 1));
    });
  },
);

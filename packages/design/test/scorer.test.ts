import { linear, Random, tabulate } from "@certeq/numeric/internal";
import { describe, expect, it } from "vitest";
import { studyOf } from "../src/criterion/compare.ts";
import { criterionOf } from "../src/criterion/criterion.ts";
import { scoreBattery } from "../src/criterion/score.ts";
import { aimsOf } from "../src/goals/goal.ts";
import { priorDraws } from "../src/prior.ts";
import { Scorer } from "../src/search/scorer.ts";
import { GridMenu } from "../src/space/grid-menu.ts";
import { spaceOf } from "../src/space/space.ts";
import { MODELS, somePairs } from "./helpers.ts";

describe.each(MODELS.map((own, k) => ({ ...own, average: k % 2 ? "mean" : "root" })))(
  "under $name",
  ({ model, prizes, average }) => {
    it("rank-one updates on grid rows agree with scoring whole batteries in double precision", () => {
      const { grid, sample } = spaceOf({ pairs: 40, prizes, endowment: 2 });
      const study = studyOf({ model, average }, sample);
      const draws = priorDraws(model, study.population, sample, 16, 1, "test");
      const criterion = criterionOf(study, aimsOf(["ce", "mse", "d"], model, sample), sample, draws);
      const weights = [0.3, 1, 0.5];
      const keep = somePairs(3, [1.5, 7, 9]);
      const menu = new GridMenu(grid);
      const random = new Random(1);
      const codes = tabulate(60, () => new Int32Array(menu.codeLength)).filter((code) =>
        menu.propose(code, random, false),
      );
      const [battery, others] = [codes.slice(0, 40), codes.slice(40)];
      const exact = (own) =>
        linear.dot(
          weights,
          scoreBattery(criterion, [...keep, ...own.map((code) => menu.decode(code))]).map(({ value }) => value),
        );

      const scorer = new Scorer({ ...criterion, weights }, menu, keep, 43);
      scorer.reset(battery);
      const whole = exact(battery);
      expect(Math.abs(scorer.factorise() - whole)).toBeLessThan(1e-3 * (1 + Math.abs(whole)));
      const expectClose = (change, own) =>
        expect(Math.abs(change - (exact(own) - whole))).toBeLessThan(2e-3 * Math.abs(change) + 1e-5);
      for (const [k, change] of scorer.changes(others, others.length, 1).entries())
        expectClose(change, [...battery, others[k]]);
      for (const [k, change] of scorer.changes(battery, 10, -1).entries()) expectClose(change, battery.toSpliced(k, 1));
    });
  },
);

import { describe, expect, it } from "vitest";
import { findingAndVerdict, mainFinding } from "../src/effects/finding.ts";
import { groupingsOf } from "../src/effects/groups.ts";
import { html } from "../src/page/index.ts";

const quantities = [
  { name: "eta", meaning: "pessimism", derived: false },
  { name: "ce", meaning: "certainty equivalent of an even chance of 10 or 50", derived: true },
  { name: "risk_premium", meaning: "", derived: true },
];
const about = (estimate: number, se = 0.5) => ({ estimate, se, low: estimate - 2 * se, high: estimate + 2 * se });
const reported = (effects, labels = [], premium = 4) => ({
  ...{ level: 0.95, intervals: "confidence", quantities, effects },
  groups: ["all", ...labels].flatMap((group) => [
    { group, quantity: "eta", ...about(1) },
    { group, quantity: "ce", ...about(30 - premium) },
    { group, quantity: "risk_premium", ...about(premium) },
  ]),
});
const onPremium = (term: string, estimate: number) => ({ term, quantity: "risk_premium", ...about(estimate) });

describe("the finding", () => {
  it("turns the interval of a fall, names the base category, and adds the parameters that clearly change", () => {
    const effects = [{ term: "arm=drug", quantity: "eta", ...about(0.3, 0.1) }, onPremium("arm=drug", -3)];
    expect(mainFinding(reported(effects, ["arm=placebo", "arm=drug"]), "")).toBe(
      "the risk premium of an even chance of 10 or 50 is lower with arm=drug than with arm=placebo, by 3.00 (95% confidence interval 2.00 to 4.00). Among the parameters, pessimism η is higher.",
    );
  });

  it("claims no effect whose interval holds 0, and none that is not determined", () => {
    expect(mainFinding(reported([onPremium("age", 0.4)]), "")).toMatch(
      /^there is no clear effect of age .* for each unit of age, by 0.40 .*−0.60 to 1.40/,
    );
    expect(mainFinding(reported([{ ...onPremium("age", 9), determined: false }]), "")).toMatch(/is not determined\.$/);
  });

  it.each([
    [4, /is risk averse: .* is 26.00 .* 4.00 below/],
    [-4, /is risk seeking: .* 4.00 above/],
    [0.2, /is not clearly different from risk neutral/],
  ])("without covariates, reads a risk premium of %d", (premium, expected) => {
    expect(mainFinding(reported([], [], premium), "the agent")).toMatch(expected);
  });

  it("leads only if the verdict is sound, and so is that of any fit that was read", () => {
    const findings = [{ tone: "warning", headline: "Take care.", details: [] }];
    const first = (verdict, remarks = []) =>
      html`${findingAndVerdict({ checks: { verdict }, findings, remarks, main: "it rose." })}`.markup;
    expect(first("sound")).toMatch(/^<p class="finding">It rose.*Take care/);
    expect(first("unsupported")).toMatch(/^<p class="notice warning">.*Taken at face value, it rose/);
    expect(first("sound", ["The fit did not converge: do not rely on these results."])).toMatch(
      /^<p class="notice warning">.*face value/,
    );
  });
});

it("tells groupings apart when categories hold commas and equals signs", () => {
  const labels = ["age=<=30", "age=31, or more", "f=0", "f=1", "age=<=30,f=0", "age=31, or more,f=0"];
  expect(groupingsOf(reported([], labels))).toEqual([
    { covariates: ["age"], labels: labels.slice(0, 2) },
    { covariates: ["f"], labels: labels.slice(2, 4) },
    { covariates: ["age", "f"], labels: labels.slice(4) },
  ]);
});

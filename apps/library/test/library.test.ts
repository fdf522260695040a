import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { example } from "../../../test/support/cli.ts";
import {
  choicesFrom,
  compare,
  drawsOf,
  fit,
  InputError,
  mle,
  readFit,
  report,
  save,
  simulate,
  welfare,
} from "../src/index.ts";

const folder = mkdtempSync(join(tmpdir(), "certeq-test-"));
afterAll(() => rmSync(folder, { recursive: true }));

const QUICK = { weighting: "none", ess: 50 };
const study = await simulate(example("battery.csv"), {
  subjects: 12,
  offers: example("offers.csv"),
  weighting: "none",
});
const fresh = await fit(study, QUICK);
const out = join(folder, "fit");
await save(fresh, { out });

describe("a fit", () => {
  it("is the same when it is read from its folder", async () => {
    const stored = await readFit(out);
    expect(stored).toEqual(fresh);
    expect(await report(stored)).toBe(await report(fresh));
  });

  it("gives estimates that follow from its draws", () => {
    const draws = drawsOf(fresh, "r[7]");
    const { parameters } = fresh.estimates.subjects.find(({ sid }) => sid === "7");
    expect(parameters.r.mean).toBeCloseTo(draws.reduce((sum, r) => sum + r, 0) / draws.length, 10);
  });

  it("serves alike as a value and as a path", async () => {
    expect(await welfare(study.decisions, { fit: out })).toEqual(await welfare(study.decisions, { fit: fresh }));
    const [first, second] = (await compare([out, fresh])).fits.map(({ row }) => row.elpd_loo);
    expect(first).toBe(second);
  });

  it("gives subjects drawn from it ids of their own, however often that is repeated", async () => {
    const drawn = await simulate(example("battery.csv"), { subjects: 12, prior: fresh, offers: example("offers.csv") });
    expect(drawn.truth.map(({ sid }) => sid).slice(0, 2)).toEqual(["sim-1", "sim-2"]);
    await expect(welfare(drawn.decisions, { fit: fresh })).rejects.toThrow(/none of the ids/);
    const again = await simulate(example("battery.csv"), { subjects: 1, prior: await fit(drawn, QUICK) });
    expect(again.choices.subjects).toEqual(["sim-sim-1"]);
  });
});

describe("the library refuses what the command does, and names settings", () => {
  const dominated = choicesFrom([1, 2, 3, 4].map((k) => ({ sid: "a", left: [[k, 1]], right: [[9, 1]], choseLeft: 1 })));

  it.each([
    ["swapped sides in fit", () => fit(dominated), /probably swapped.*`allowDominated: true`/s],
    ["swapped sides in mle", () => mle(dominated), /probably swapped/],
    ["the same choices as their own prior", () => fit(study, { prior: fresh }), /count twice/],
    ["a weight with no earlier fit", () => fit(study, { priorWeight: 0.5 }), /`priorWeight`.*`prior`/],
    ["a setting out of bounds", () => fit(study, { chains: 0 }), /^`chains`: /],
    ["a change to a fit's model", () => welfare(study.decisions, { fit: fresh, link: "probit" }), /`link` differs/],
    ["a folder that holds a result", () => save(fresh, { out }), /`force/],
  ])("%s", async (_, call, message) => {
    const error = await call().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
    expect(error.message).not.toMatch(/ --[a-z]/);
  });
});

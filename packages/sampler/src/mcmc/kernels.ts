import { codeSpec, logLikelihoodCode, scoringCode } from "@certeq/model/internal";
import type { Int, Kernel, KernelBody } from "@certeq/numeric/internal";
import { climb } from "./climb.ts";
import type { Shape } from "./memory.ts";
import { addPrior, carrySubjects, holdSubjects, keepCarried, preparePopulation } from "./population-kernels.ts";
import type { Problem } from "./problem.ts";
import { Scene } from "./scene.ts";
import { stepSubjects } from "./step-subjects.ts";
import { drawComponents, refreshLikelihoods, tallySubjects } from "./subject-kernels.ts";
import { recordDraw } from "./variables.ts";

export type KernelName =
  | "prepare"
  | "addPrior"
  | "hold"
  | "carry"
  | "keepCarried"
  | "step"
  | "refresh"
  | "drawComponents"
  | "tally"
  | "climb"
  | "record";

export function kernelsOf({ hierarchy, tables }: Problem, shape: Shape): Record<KernelName, KernelBody> {
  const spec = codeSpec(hierarchy.model, tables);
  const plain =
    (write: (scene: Scene) => void) =>
    (k: Kernel): void =>
      write(new Scene(k, shape));
  const likelihood =
    (depth: 0 | 1 | 2) =>
    (k: Kernel, table: Int): void => {
      const scene = new Scene(k, shape);
      const input = { table, scratch: scene.at("scratch"), theta: scene.at("theta") };
      k.storeAll(
        scene.at("likelihood"),
        depth === 0 ? [logLikelihoodCode(k, spec, input)] : scoringCode(k, spec, input, depth === 2),
      );
    };
  const called = { logLikelihood: likelihood(0), score: likelihood(1), information: likelihood(2) };
  return {
    ...called,
    prepare: plain(preparePopulation),
    addPrior: plain(addPrior),
    hold: (k, isStart) => holdSubjects(new Scene(k, shape), isStart),
    carry: (k, isStart) => carrySubjects(new Scene(k, shape), isStart),
    keepCarried: plain(keepCarried),
    step: (k, repeats, isTraining) => stepSubjects(new Scene(k, shape), repeats, isTraining),
    refresh: plain(refreshLikelihoods),
    drawComponents: plain(hierarchy.components > 1 ? drawComponents : () => {}),
    climb: (k, isScattered) => climb(new Scene(k, shape), isScattered),
    tally: plain(tallySubjects),
    record: plain(recordDraw),
  };
}

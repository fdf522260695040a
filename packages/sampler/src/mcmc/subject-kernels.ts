// Kernels that go through the subjects once, while the population stands still.
import { type Expr, ex, packLower, tabulate } from "@certeq/numeric/internal";
import { choose } from "./conditional.ts";
import { logSumExp } from "./coordinates.ts";
import { merged } from "./problem.ts";
import type { Scene } from "./scene.ts";

const { abs, add, exp, ifLess, sub } = ex;

/** Stores each subject's log-likelihood, after their parameters were set from outside. */
export function refreshLikelihoods(scene: Scene): void {
  scene.eachSubject((subject) => {
    const { value } = scene.likelihood("logLikelihood", subject, scene.theta(subject), scene.membership(subject).type);
    scene.k.store(subject.state, scene.shape.subject.logLikelihood, value);
  });
}

/** Draws each subject's component given their parameters. */
export function drawComponents(scene: Scene): void {
  scene.eachSubject((subject) => {
    const logs = scene.logDensityByComponent(subject, scene.theta(subject), scene.membership(subject).type);
    const shares = logs.map((own) => exp(sub(own, logSumExp(logs))));
    const [u] = scene.k.uniforms(scene.at("streams"), 1);
    const passed = tabulate(logs.length - 1, (c) => ifLess(u, add(...shares.slice(0, c + 1)), 0, 1));
    scene.k.store(subject.state, scene.shape.subject.component, add(...passed));
  });
}

/** Adds the present draw to the sums from which warm-up fits the stand-ins. */
export function tallySubjects(scene: Scene): void {
  const { k, shape } = scene;
  scene.eachSubject((subject) => {
    const [own, { type }] = [scene.theta(subject), scene.membership(subject)];
    const { value, score, information } = scene.likelihood("information", subject, own, type);
    const terms = [1, ...merged(shape.roles, own, scene.population.shared), ...score, ...packLower(information)];
    const health = add(abs(value), ...score.map(abs), ...information.map((row, i) => row[i]));
    for (let t = 0; t < shape.typeCount; t++) {
      const counted = (term: Expr): Expr =>
        choose(
          type,
          tabulate(shape.typeCount, (other) => (other === t ? ifLess(health, Infinity, term, 0) : 0)),
        );
      k.addAll(subject.tallies, terms.map(counted), t * shape.tally.size);
    }
  });
}

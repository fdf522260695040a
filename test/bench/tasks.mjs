// The default fit of 300 simulated subjects on each standard task, with its verdict.
//   npm run build && node test/bench/tasks.mjs [TASK...]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { certeq, measure, scratch } from "./measure.mjs";

const TASKS = ["holt-laury", "eckel-grossman", "bomb", "gneezy-potters"];

for (const task of process.argv.length > 2 ? process.argv.slice(2) : TASKS) {
  const [study, fitted, pooled] = ["study", "fit", "ml"].map((name) => join(scratch, `${task}-${name}`));
  measure([...certeq, "simulate", task, "--subjects", 300, "--out", study]);
  const estimate = (...words) => measure([...certeq, ...words, join(study, "choices.csv"), "--threads", 1]);
  const { cpu, memory } = estimate("fit", "--out", fitted);
  const { checks, details } = JSON.parse(readFileSync(join(fitted, "fit.json"), "utf8"));
  console.log(
    JSON.stringify({
      task,
      cpu,
      memory,
      iterations: details.sampling.iterations,
      verdict: checks.verdict,
      held: checks.held.map(({ part }) => part),
      notDetermined: [...checks.undetermined, ...checks.unmoved],
      pooledMleCpu: estimate("mle", "--pooled", "--out", pooled).cpu,
    }),
  );
}

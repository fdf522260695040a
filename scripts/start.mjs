// With arguments, runs that certeq command from the caller's folder. With none, runs the example study.
import { spawnSync } from "node:child_process";
import { root } from "./pnpm.mjs";

const EXAMPLE = [
  "design --goal mse --pairs 60 --prizes 5,12,20 --estimator bayes --starts 1 --out out/design",
  "evaluate out/design/battery.csv examples/battery.csv --replications 2000 --out out/evaluate",
  "simulate out/design/battery.csv --subjects 40 --offers examples/offers.csv --out out/study",
  "fit out/study/choices.csv --out out/fit",
  "welfare out/study/decisions.csv --fit out/fit --withdraw-after 6 --out out/welfare",
];

function certeq(args, cwd) {
  const { status } = spawnSync(process.execPath, [`${root}dist/certeq.js`, ...args], { cwd, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

// Ctrl-C reaches the command too; wait for it to stop cleanly.
process.on("SIGINT", () => {});

const args = process.argv.slice(2);
if (args.length > 0) {
  // npm runs scripts from the checkout, and keeps the caller's folder in INIT_CWD.
  certeq(args, process.env.INIT_CWD);
} else {
  for (const step of EXAMPLE) {
    console.log(`\n$ certeq ${step}`);
    certeq([...step.split(" "), "--force"], root);
  }
}

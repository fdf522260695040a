import type { Declaration } from "../cli/command.ts";
import { check } from "./check.ts";
import { cancel, status, worker } from "./cluster.ts";
import { compare } from "./compare.ts";
import { design } from "./design.ts";
import { evaluate } from "./evaluate.ts";
import { exportCommand } from "./export.ts";
import { fit } from "./fit.ts";
import { mle } from "./mle.ts";
import { reduce, sensitivity } from "./refits.ts";
import { simulate } from "./simulate.ts";
import { sweep } from "./sweep.ts";
import { welfare } from "./welfare.ts";

/** In the order of a study, which is the order in `--help`. */
export const commands: readonly Declaration[] = [
  design,
  evaluate,
  sweep,
  simulate,
  check,
  fit,
  mle,
  compare,
  welfare,
  reduce,
  sensitivity,
  exportCommand,
  worker,
  status,
  cancel,
];

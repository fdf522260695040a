import type { MleResult } from "@certeq/mle";
import type { Posterior } from "@certeq/model/internal";
import type { RunOptions } from "@certeq/task";
import type { Decisions } from "./decisions.ts";
import { byMl, byPosterior } from "./preferences.ts";
import type { WelfareResult } from "./result.ts";
import { welfare } from "./welfare.ts";

export interface AgainstMl {
  /** At each converged ML estimate. */
  readonly plugIn: WelfareResult;
  /** Over normal draws about those estimates, with intervals at the estimates' level. */
  readonly normal: WelfareResult;
  /** Over the posterior. Each decision's `inside` is the share of its surplus within the ML interval. */
  readonly posterior: WelfareResult;
}

export interface AgainstMlSettings {
  readonly decisions: Decisions;
  readonly posterior: Posterior;
  /** Of the same model, from the same choices. */
  readonly ml: MleResult;
  readonly discount?: number;
  readonly newSubjects?: boolean;
}

/** The same decisions evaluated by maximum likelihood and by the posterior. */
export async function welfareAgainstMl(settings: AgainstMlSettings, options: RunOptions = {}): Promise<AgainstMl> {
  const { posterior, ml, ...common } = settings;
  const [plugIn, normal] = await Promise.all([
    welfare({ ...common, judge: byMl(ml) }, options),
    welfare({ ...common, judge: byMl(ml, { normal: true }), level: ml.level }, options),
  ]);
  const bounds = new Map(
    normal.subjects.map(({ sid, decisions }) => [
      sid,
      Float64Array.from(decisions.flatMap(({ surplus }) => [surplus.low, surplus.high])),
    ]),
  );
  const judge = byPosterior(posterior, { seed: ml.seed });
  return {
    plugIn,
    normal,
    posterior: await welfare({ ...common, judge, boundsOf: (sid) => bounds.get(sid) }, options),
  };
}

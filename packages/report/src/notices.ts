// The verdict and a result's remarks, as they stand at the top of a report.
import { withFlags } from "@certeq/task/internal";
import type { Content } from "./page/html.ts";
import { notice, paragraph } from "./page/index.ts";
import { type Finding, isUnreliable } from "./verdict.ts";

export const findingNotices = (findings: readonly Finding[]): Content =>
  findings.map(({ tone, headline, details }) => {
    const text = withFlags(details.join(" "));
    return tone === "note" ? paragraph(`${headline} ${text}`) : notice(tone, headline, text);
  });

/** A result's remarks, for the top of its report. An inherited verdict that is not sound stands out from the rest. */
export function remarksBlock(remarks: readonly string[] = []): Content {
  const others = remarks.filter((remark) => !isUnreliable(remark));
  return [
    remarks.flatMap((remark) => (others.includes(remark) ? [] : [notice("warning", remark)])),
    others.length > 0 && paragraph(withFlags(others.join(" "))),
  ];
}

export interface Remarked {
  readonly remarks?: readonly string[];
}

// Groups and terms in words.
import type { EffectEstimates } from "@certeq/model/internal";

/** The labels of the groups, as in "female=1", without that of the whole study. */
export const groupLabels = ({ groups }: EffectEstimates): string[] =>
  [...new Set(groups.map(({ group }) => group))].slice(1);

export interface Grouping {
  /** The covariates whose values make the groups. */
  readonly covariates: readonly string[];
  readonly labels: readonly string[];
}

/** Each way to divide the study: by one covariate, or by several that interact. */
export function groupingsOf(estimates: EffectEstimates): Grouping[] {
  const labels = groupLabels(estimates);
  // Names and categories may hold commas and equals signs, so labels are searched for known names, and never split.
  const names = [...new Set(labels.map((label) => label.slice(0, label.indexOf("=", 1))))];
  const groupings = new Map<string, { covariates: string[]; labels: string[] }>();
  for (const label of labels) {
    const covariates = names.filter((name) => `,${label}`.includes(`,${name}=`));
    const known = groupings.get(String(covariates)) ?? { covariates, labels: [] };
    known.labels.push(label);
    groupings.set(String(covariates), known);
  }
  return [...groupings.values()];
}

/** What a term's effect compares, to follow "higher" or "lower". */
export function comparisonOf(estimates: EffectEstimates, term: string): string {
  const own = groupingsOf(estimates).filter(({ covariates }) => covariates.length === 1);
  const categories = own.find(({ labels }) => labels.includes(term));
  if (categories) return `with ${term} than with ${categories.labels[0]}`;
  if (own.some(({ labels }) => String(labels) === `${term}=0,${term}=1`)) return `with ${term}=1 than with ${term}=0`;
  return term.includes(":") ? `through the interaction ${term}` : `for each unit of ${term}`;
}

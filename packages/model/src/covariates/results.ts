// What a fit and maximum likelihood both report of covariates.

/** Something to report for a set of preferences: a parameter on its natural scale, or a derived quantity. */
export interface Quantity {
  /** A parameter's name, or "ce", "risk_premium" or "offsetting_gain". */
  readonly name: string;
  readonly meaning: string;
  readonly derived: boolean;
}

/** From a fit: the posterior mean and sd, and a central interval. From maximum likelihood: the delta method. */
export interface IntervalEstimate {
  readonly estimate: number;
  readonly se: number;
  readonly low: number;
  readonly high: number;
}

/** A row of effects.csv: the average difference that a term makes to a quantity. */
export interface EffectRow extends IntervalEstimate {
  readonly term: string;
  readonly quantity: string;
  /** From maximum likelihood: two-sided. */
  readonly p?: number;
  /** From a fit: the posterior chance that the difference is positive. */
  readonly p_rise?: number;
  /** False if the questions cannot inform the quantity, or the answers hardly moved the effect's prior. */
  readonly determined?: boolean;
}

/** A row of groups.csv: a quantity in one group, or in the whole study. */
export interface GroupRow extends IntervalEstimate {
  /** "all", or as in "female=1" and "female=1,drug=on". */
  readonly group: string;
  readonly subjects: number;
  readonly quantity: string;
  /** False if the questions cannot inform the quantity. */
  readonly determined?: boolean;
}

export interface EffectEstimates {
  /** The probability that each interval holds. */
  readonly level: number;
  readonly quantities: readonly Quantity[];
  readonly effects: readonly EffectRow[];
  readonly groups: readonly GroupRow[];
}

// The unit of evidence is the case. Repeats of a prompt mostly agree, so they only refine that case's own share.

const Z_95 = 1.959964;
/** Differences are counted in sixtieths, which is exact for up to six repeats. */
const STEPS = 60;

export interface Rate {
  /** From 0 to 1, as are the ends of its 95% interval. */
  value: number;
  low: number;
  high: number;
  caseCount: number;
}

export function mean(values: number[]): number {
  return values.reduce((total, value) => total + value, 0) / values.length;
}

/**
 * The mean of the cases' shares, with Wilson's interval for that many cases. A share varies no more than a single
 * answer does, so the interval errs on the wide side.
 */
export function rateOf(shares: number[]): Rate | undefined {
  const caseCount = shares.length;
  if (caseCount === 0) return undefined;
  const value = mean(shares);
  const pull = Z_95 ** 2 / caseCount;
  const centre = (value + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * value * (1 - value) + pull ** 2 / 4) / (1 + pull);
  // At either end the interval meets the value, which floating point can miss by a hair.
  const low = value === 0 ? 0 : centre - reach;
  const high = value === 1 ? 1 : centre + reach;
  return { value, low, high, caseCount };
}

/**
 * How often these differences, one for each case, would add up to so much in either direction if each were as likely
 * to have the other sign. This is the exact paired permutation test; with one repeat, McNemar's.
 */
export function chanceOf(differences: number[]): number {
  const steps = differences.map((value) => Math.sign(value) * Math.round(Math.abs(value) * STEPS));
  const sizes = steps.map(Math.abs).filter((size) => size > 0);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const gained = steps.reduce((sum, step) => sum + Math.max(step, 0), 0);

  // For each sum up to the smaller side, the chance that the cases which fall on that side add up to it.
  const chances = new Float64Array(Math.min(gained, total - gained) + 1);
  chances[0] = 1;
  for (const size of sizes) {
    for (let sum = chances.length - 1; sum >= 0; sum--)
      chances[sum] = ((chances[sum] ?? 0) + (sum >= size ? (chances[sum - size] ?? 0) : 0)) / 2;
  }
  return Math.min(1, 2 * chances.reduce((sum, chance) => sum + chance, 0));
}

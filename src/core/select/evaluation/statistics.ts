const RESAMPLES = 2000;

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The value that `share` of all values do not exceed. */
export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * values.length) - 1)] ?? 0;
}

/** The share of the wanted tools that were found. */
export function recall(found: readonly string[], wanted: readonly string[]): number {
  return wanted.filter((id) => found.includes(id)).length / wanted.length;
}

/** 1 when the wanted tools lead the first `depth` places; less the further down they are. */
export function ndcg(found: readonly string[], wanted: readonly string[], depth: number): number {
  const gain = (ids: readonly string[]) =>
    ids.slice(0, depth).reduce((sum, id, place) => sum + (wanted.includes(id) ? 1 / Math.log2(place + 2) : 0), 0);
  return gain(found) / gain(wanted);
}

/** A 95% bootstrap interval for the mean. The seed is fixed, so the same values give the same interval. */
export function confidenceInterval(values: readonly number[]): [low: number, high: number] {
  let state = 1;
  const means = Array.from({ length: RESAMPLES }, () => {
    let sum = 0;
    for (let i = 0; i < values.length; i++) {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      sum += values[Math.floor((state / 2 ** 32) * values.length)] as number;
    }
    return sum / values.length;
  });
  return [quantile(means, 0.025), quantile(means, 0.975)];
}

/** The area under the ROC curve: how often one of `high` is above one of `low`. A tie counts half. */
export function areaUnderCurve(high: readonly number[], low: readonly number[]): number {
  return mean(high.map((a) => mean(low.map((b) => (a === b ? 0.5 : Number(a > b))))));
}

/** The normal quantile of a 95% interval. */
const Z = 1.959964;

export type Interval = [low: number, high: number];

/** Wilson's 95% interval for a share. Unlike a bootstrap, it has a width when every case went the same way. */
export function shareInterval(hits: number, count: number): Interval {
  const centre = (hits + Z ** 2 / 2) / (count + Z ** 2);
  const margin = (Z * Math.sqrt((hits * (count - hits)) / count + Z ** 2 / 4)) / (count + Z ** 2);
  return [Math.max(0, centre - margin), Math.min(1, centre + margin)];
}

/** Agresti and Min's 95% interval for the difference of two shares on the same cases: half a case joins each cell. */
export function pairedInterval(won: number, lost: number, pairs: number): Interval {
  const count = pairs + 2;
  const centre = (won - lost) / count;
  const margin = (Z * Math.sqrt(won + lost + 1 - (won - lost) ** 2 / count)) / count;
  return [Math.max(-1, centre - margin), Math.min(1, centre + margin)];
}

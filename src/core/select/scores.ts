/** One number for each tool, at the tool's position in the selector's list. */
export type Scores = Float32Array;

export function highest(scores: Scores): number {
  let best = 0;
  for (let i = 0; i < scores.length; i++) if ((scores[i] as number) > best) best = scores[i] as number;
  return best;
}

/** Scales in place, so that the best score is `top`. */
export function scaleTo(scores: Scores, top: number): Scores {
  const factor = top / (highest(scores) || 1);
  for (let i = 0; i < scores.length; i++) scores[i] = (scores[i] as number) * factor;
  return scores;
}

/** Adds `more`, times `weight`, to `scores` in place. */
export function addTo(scores: Scores, more: Scores, weight = 1): Scores {
  for (let i = 0; i < scores.length; i++) scores[i] = (scores[i] as number) + weight * (more[i] as number);
  return scores;
}

/** Multiplies in place. With factors of 0 and 1, it leaves only some tools. */
export function multiplyBy(scores: Scores, factors: Scores): Scores {
  for (let i = 0; i < scores.length; i++) scores[i] = (scores[i] as number) * (factors[i] as number);
  return scores;
}

/** The positions of the `count` best scores above zero, best first. Of equals, the earlier comes first. */
export function bestPositions(scores: Scores, count: number): number[] {
  const byScore = (a: number, b: number) => (scores[b] as number) - (scores[a] as number) || a - b;
  let [best, bar]: [number[], number] = [[], 0];
  for (let i = 0; i < scores.length; i++) {
    if ((scores[i] as number) <= bar || best.push(i) < 2 * count) continue;
    best = best.sort(byScore).slice(0, count);
    bar = scores[best.at(-1) as number] as number;
  }
  return best.sort(byScore).slice(0, count);
}

/** Edits (insert, delete, replace, swap neighbours) from `a` to `b`, or `limit + 1` once they exceed `limit`. */
export function editDistance(a: string, b: string, limit: number): number {
  if (Math.abs(a.length - b.length) > limit) return limit + 1;
  let twoBack: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  const cell = (row: number[], j: number) => row[j] ?? Number.POSITIVE_INFINITY;
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    let least = i;
    for (let j = 1; j <= b.length; j++) {
      const replace = cell(previous, j - 1) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? cell(twoBack, j - 2) + 1 : replace;
      const best = Math.min(cell(previous, j) + 1, cell(row, j - 1) + 1, replace, swap);
      row.push(best);
      least = Math.min(least, best);
    }
    if (least > limit) return limit + 1;
    [twoBack, previous] = [previous, row];
  }
  return Math.min(cell(previous, b.length), limit + 1);
}

/** Letter case and separators are the commonest slips, so they cost nothing. */
export function looseName(name: string): string {
  return name.toLowerCase().replace(/[-_. ]/g, "");
}

/** The candidate that `word` is most likely a misspelling of. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  const loose = looseName(word);
  let limit = loose.length < 4 ? 0 : loose.length < 8 ? 1 : loose.length < 16 ? 2 : 3;
  let best: string | undefined;
  for (const candidate of candidates) {
    const distance = editDistance(loose, looseName(candidate), limit);
    if (distance > limit) continue;
    if (distance === 0) return candidate;
    [best, limit] = [candidate, distance - 1];
  }
  return best;
}

/** Like `closest`, for use in a loop: it gives up once it has looked at so many candidates that the wait would show. */
export function rationedClosest(): (word: string, candidates: ReadonlySet<string>) => string | undefined {
  let allowance = 500_000;
  return (word, candidates) => {
    allowance -= candidates.size;
    return allowance < 0 ? undefined : closest(word, candidates);
  };
}

export function didYouMean(word: string, candidates: Iterable<string>): string | undefined {
  const match = closest(word, candidates);
  return match === undefined ? undefined : `Did you mean "${match}"?`;
}

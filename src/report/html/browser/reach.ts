/** What is one step or more from `starts`, the nearest first. They themselves are left out, also in a cycle. */
export function reachable<T>(starts: readonly T[], stepsFrom: (node: T) => readonly T[]): T[] {
  const found = new Set(starts);
  const { size } = found;
  for (const node of found) for (const next of stepsFrom(node)) found.add(next);
  return [...found].slice(size);
}

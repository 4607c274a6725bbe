import { NO_RANK, type RankOf } from "./vocabulary.js";

/** A candidate merge is one number, `rank * POSITIONS + start`, so the least is the lowest rank, leftmost. */
const POSITIONS = 2 ** 32;

/**
 * Where each token ends that byte-pair encoding makes of one piece. The candidates wait in a heap: rescanning them
 * after each merge, as is usual, takes seconds on one very long word.
 */
export function tokenEnds(bytes: Uint8Array, rankOf: RankOf): number[] {
  const { length } = bytes;
  // The parts form a linked list, each known by the byte that it starts at.
  const next: number[] = [];
  const previous: number[] = [];
  const pairRanks: number[] = [];
  for (let i = 0; i < length; i++) {
    next.push(i + 1);
    previous.push(i - 1);
    pairRanks.push(NO_RANK);
  }
  const heap: number[] = [];
  const offer = (start: number) => {
    const second = next[start] as number;
    const rank = second < length ? rankOf(bytes, start, next[second] as number) : NO_RANK;
    pairRanks[start] = rank;
    if (rank !== NO_RANK) push(heap, rank * POSITIONS + start);
  };
  for (let i = 0; i < length; i++) offer(i);

  while (heap.length > 0) {
    const candidate = pop(heap);
    const rank = Math.floor(candidate / POSITIONS);
    const start = (candidate - rank * POSITIONS) | 0;
    // An earlier merge may have changed one side of this pair.
    if (pairRanks[start] !== rank) continue;
    const absorbed = next[start] as number;
    const after = next[absorbed] as number;
    pairRanks[absorbed] = NO_RANK;
    next[start] = after;
    if (after < length) previous[after] = start;
    offer(start);
    if (start > 0) offer(previous[start] as number);
  }
  const ends: number[] = [];
  for (let at = 0; at < length; at = next[at] as number) ends.push(next[at] as number);
  return ends;
}

function push(heap: number[], value: number): void {
  let at = heap.length;
  for (; at > 0 && (heap[(at - 1) >> 1] as number) > value; at = (at - 1) >> 1)
    heap[at] = heap[(at - 1) >> 1] as number;
  heap[at] = value;
}

function pop(heap: number[]): number {
  const least = heap[0] as number;
  const last = heap.pop() as number;
  if (heap.length === 0) return least;
  let at = 0;
  for (let child = 1; child < heap.length; child = 2 * at + 1) {
    if (child + 1 < heap.length && (heap[child + 1] as number) < (heap[child] as number)) child++;
    if ((heap[child] as number) >= last) break;
    heap[at] = heap[child] as number;
    at = child;
  }
  heap[at] = last;
  return least;
}

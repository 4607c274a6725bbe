import type { Tokenizer } from "./tokenizer.js";

const OTHER = 0;
const ALPHANUMERIC = 1;
const JOINER = 2;

/** For each byte of UTF-8. An apostrophe may join a word, and a byte of a longer character may be part of one. */
const KINDS = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  if (byte > 0x7f || character === "'") return JOINER;
  return /[A-Za-z\d]/.test(character) ? ALPHANUMERIC : OTHER;
});

const SLOT_BITS = 18;
const MOST_RUNS = 2 ** (SLOT_BITS - 1);
const STORE_BYTES = 2 ** 22;
const LONGEST_KEPT = 2 ** 12;
/** Texts are encoded a part at a time, so that a huge one needs no huge buffer. */
const WINDOW_BYTES = 2 ** 16;

const encoder = new TextEncoder();

/** One encoding's count of each run that is kept; zero until it is asked for. */
export interface Column {
  tokenize: Tokenizer;
  counts: Int32Array;
}

/**
 * Counts text by its runs, such as ` issue` and `":{"type`. A run ends where ASCII letters or digits do. No piece of
 * either encoding goes on past such a place or looks back over it, so the runs' counts add up exactly. A build's
 * bundles and prompts are megabytes made of the same few thousand runs, and each is tokenized once.
 */
export class Runs {
  readonly #columns: Column[] = [];
  /** Open addressing. A slot holds a run's number, from 1. Run `n` is in the store from `ends[n - 1]` to `ends[n]`. */
  readonly #slots = new Int32Array(2 ** SLOT_BITS);
  readonly #ends = new Int32Array(MOST_RUNS + 1);
  readonly #store = new Uint8Array(STORE_BYTES);
  readonly #window = new Uint8Array(WINDOW_BYTES);
  #size = 0;

  addColumn(tokenize: Tokenizer): Column {
    const column = { tokenize, counts: new Int32Array(MOST_RUNS + 1) };
    this.#columns.push(column);
    return column;
  }

  /** The counts of `text` in two encodings, which cost no more than one. */
  count(text: string, first: Column, second: Column): [number, number] {
    const totals: [number, number] = [0, 0];
    for (let from = 0; from < text.length; ) {
      const to = seamAfter(text, from + WINDOW_BYTES / 4);
      const part = text.slice(from, to);
      const fits = part.length * 3 <= WINDOW_BYTES;
      const bytes = fits ? this.#window : encoder.encode(part);
      this.#add(bytes, fits ? encoder.encodeInto(part, bytes).written : bytes.length, first, second, totals);
      from = to;
    }
    return totals;
  }

  #add(bytes: Uint8Array, length: number, first: Column, second: Column, totals: [number, number]): void {
    const firstCounts = first.counts;
    const secondCounts = second.counts;
    let firstTotal = 0;
    let secondTotal = 0;
    for (let start = 0, end = 0; start < length; start = end) {
      let hash = 0;
      for (let previous = OTHER; end < length; end++) {
        const byte = bytes[end] as number;
        const kind = KINDS[byte] as number;
        if (previous === ALPHANUMERIC && kind === OTHER) break;
        hash = (Math.imul(hash, 31) + byte) | 0;
        previous = kind;
      }
      const run = this.#numberOf(bytes, start, end, hash);
      firstTotal += firstCounts[run] || tokenize(first, run, bytes, start, end);
      if (second !== first) secondTotal += secondCounts[run] || tokenize(second, run, bytes, start, end);
    }
    totals[0] += firstTotal;
    totals[1] += second === first ? firstTotal : secondTotal;
  }

  /** Zero for a run that is not kept. */
  #numberOf(bytes: Uint8Array, start: number, end: number, hash: number): number {
    const slots = this.#slots;
    const ends = this.#ends;
    const store = this.#store;
    // Probing stops early, so that text whose runs all collide is only slower by a constant.
    const home = Math.imul(hash, 0x9e3779b1) >>> (32 - SLOT_BITS);
    for (let probe = 0; probe < 16; probe++) {
      const run = slots[home ^ probe] as number;
      if (run === 0) return this.#keep(bytes.subarray(start, end), home ^ probe);
      let at = ends[run - 1] as number;
      if ((ends[run] as number) - at !== end - start) continue;
      let i = start;
      while (i < end && store[at++] === bytes[i]) i++;
      if (i === end) return run;
    }
    return 0;
  }

  #keep(run: Uint8Array, slot: number): number {
    if (run.length > LONGEST_KEPT) return 0;
    const used = this.#ends[this.#size] as number;
    if (this.#size === MOST_RUNS || used + run.length > STORE_BYTES) {
      this.#size = 0;
      for (const table of [this.#slots, ...this.#columns.map(({ counts }) => counts)]) table.fill(0);
      return 0;
    }
    this.#store.set(run, used);
    this.#ends[++this.#size] = used + run.length;
    this.#slots[slot] = this.#size;
    return this.#size;
  }
}

function tokenize(column: Column, run: number, bytes: Uint8Array, start: number, end: number): number {
  const tokens = column.tokenize(bytes.subarray(start, end));
  if (run !== 0) column.counts[run] = tokens;
  return tokens;
}

const SEAM = /[A-Za-z\d][^A-Za-z\d'\x80-\uffff]/g;

/** The first place past `offset` where a run ends. */
export function seamAfter(text: string, offset: number): number {
  if (offset >= text.length) return text.length;
  SEAM.lastIndex = offset;
  return SEAM.test(text) ? SEAM.lastIndex - 1 : text.length;
}

/** The first and the last place inside `text` where a run ends; the same place twice if there are not two. */
export function innerSeams(text: string): [number, number] {
  const first = seamAfter(text, 0);
  const kindAt = (offset: number) => KINDS[text.charCodeAt(offset)] ?? JOINER;
  let last = text.length - 1;
  while (last > first && !(kindAt(last - 1) === ALPHANUMERIC && kindAt(last) === OTHER)) last--;
  return [first, Math.max(first, last)];
}

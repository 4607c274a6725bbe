import { getOwn } from "../../../core/model/index.js";
import { visibleJson } from "./visible.js";

const MAX_CELLS = 4_000_000;

export interface Run {
  text: string;
  /** The other side does not have it. */
  differs: boolean;
}

export interface Line {
  depth: number;
  runs: Run[];
}

/** The same place in two values. A side that has nothing there has no line. */
export type Row = [left: Line | undefined, right: Line | undefined];

/** One side's value at a place, with the punctuation around it. */
interface Member {
  label: string;
  value: unknown;
  comma: string;
}

type Branch = Record<string, unknown>;

/** Two values as lines of JSON, with each member beside its counterpart. The keys are in the order of `left`. */
export function alignedJson(left: unknown, right: unknown): Row[] {
  const whole = (value: unknown) => ({ label: "", value, comma: "" });
  return rowsOf(whole(left), whole(right), 0);
}

function rowsOf(left: Member | undefined, right: Member | undefined, depth: number): Row[] {
  if (left && right && shapeOf(left.value) !== shapeOf(right.value)) {
    return [...rowsOf(left, undefined, depth), ...rowsOf(undefined, right, depth)];
  }
  const differs = !(left && right);
  const run = (text: string) => ({ text, differs });
  const row = (write: (own: Member, other?: Member) => Run[]): Row => [
    left && { depth, runs: write(left, right) },
    right && { depth, runs: write(right, left) },
  ];
  const shape = shapeOf((left ?? right)?.value);
  if (shape === "line") {
    const words = (own: Member, other?: Member) =>
      other ? comparedWords(oneLine(own.value), oneLine(other.value)) : [run(oneLine(own.value))];
    return [row((own, other) => [run(own.label), ...words(own, other), run(own.comma)])];
  }

  const [ours, theirs] = [left?.value as Branch | undefined, right?.value as Branch | undefined];
  const keys = [...new Set([...Object.keys(ours ?? {}), ...Object.keys(theirs ?? {})])];
  const membersOf = (branch: Branch | undefined) => {
    const last = keys.findLast((key) => getOwn(branch, key) !== undefined);
    return keys.map((key): Member | undefined => {
      const value = getOwn(branch, key);
      const label = shape === "[]" ? "" : `${visibleJson(key)}: `;
      return value === undefined ? undefined : { label, value, comma: key === last ? "" : "," };
    });
  };
  const counterparts = membersOf(theirs);
  return [
    row(({ label }) => [run(`${label}${shape[0]}`)]),
    ...membersOf(ours).flatMap((member, index) => rowsOf(member, counterparts[index], depth + 1)),
    row(({ comma }) => [run(`${shape[1]}${comma}`)]),
  ];
}

/** A list of plain values takes one line, as a plain value does. */
function shapeOf(value: unknown): "line" | "[]" | "{}" {
  const isBranch = (node: unknown) => typeof node === "object" && node !== null;
  if (Array.isArray(value)) return value.some(isBranch) ? "[]" : "line";
  return isBranch(value) ? "{}" : "line";
}

function oneLine(value: unknown): string {
  return Array.isArray(value) ? `[${value.map(visibleJson).join(", ")}]` : visibleJson(value);
}

/** `text` in runs that say whether they are in its longest common subsequence of words with `other`. */
export function comparedWords(text: string, other: string): Run[] {
  const wordsOf = (whole: string) => whole.match(/ *(?:\\.|[\p{L}\p{M}\p{N}_]+|.)/gsu) ?? [];
  const words = wordsOf(text);
  const [ours, theirs] = [words.map((word) => word.trim()), wordsOf(other).map((word) => word.trim())];
  const width = theirs.length + 1;
  if (text === other || ours.length * width > MAX_CELLS) return [{ text, differs: text !== other }];

  const lengths = new Uint32Array((ours.length + 1) * width);
  const commonFrom = (i: number, j: number) => lengths[i * width + j] ?? 0;
  for (let i = ours.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--) {
      lengths[i * width + j] =
        ours[i] === theirs[j] ? commonFrom(i + 1, j + 1) + 1 : Math.max(commonFrom(i + 1, j), commonFrom(i, j + 1));
    }
  }

  const runs: Run[] = [];
  let j = 0;
  for (const [i, word] of words.entries()) {
    while (j < theirs.length && ours[i] !== theirs[j] && commonFrom(i, j + 1) > commonFrom(i + 1, j)) j++;
    const differs = ours[i] !== theirs[j];
    if (!differs) j++;
    const last = runs.at(-1);
    if (last?.differs === differs) last.text += word;
    else runs.push({ text: word, differs });
  }
  return runs;
}

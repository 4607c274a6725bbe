import { Slice } from "../../core/model/index.js";

/** Text that need not be made if the bytes for its key are at hand. */
export interface KeyedPiece {
  key: string;
  make(): string;
}

const ITEMS_IN_A_PIECE = 32;
/** In a bundle or a report, the long lists are no deeper than this. */
const DEEPEST_SPLIT = 4;

/** The text of a JSON file, in pieces. A list of slices stands for the list of all their items, and none may be empty. */
export function* jsonPieces(value: unknown): Generator<string | KeyedPiece> {
  yield* piecesAt(value, 0);
  yield "\n";
}

function* piecesAt(value: unknown, depth: number): Generator<string | KeyedPiece> {
  const indent = `\n${"  ".repeat(depth)}`;
  if (isLongList(value)) {
    yield* itemPieces(value[0] instanceof Slice ? (value as Slice<unknown[]>[]) : [Slice.given(value)], depth);
    yield `${indent}]`;
  } else if (holdsLongList(value, DEEPEST_SPLIT - depth)) {
    const [open, close] = Array.isArray(value) ? "[]" : "{}";
    const members = Object.entries(value).filter(([, member]) => member !== undefined || open === "[");
    for (const [index, [key, member]] of members.entries()) {
      yield `${index === 0 ? open : ","}${indent}  ${open === "{" ? `${JSON.stringify(key)}: ` : ""}`;
      yield* piecesAt(member ?? null, depth + 1);
    }
    yield indent + close;
  } else yield indented(value, depth);
}

/** A list without its end. A slice has the same place in it for as long as it has the same key. */
function* itemPieces(slices: readonly Slice<unknown[]>[], depth: number): Generator<string | KeyedPiece> {
  const textOf = (items: unknown[], isFirst: boolean) =>
    (isFirst ? "[" : ",") + indented(items, depth).slice(1, -"\n]".length - 2 * depth);
  for (const [at, slice] of slices.entries()) {
    if (slice.key !== undefined) {
      yield { key: slice.key, make: () => textOf(slice.value, at === 0) };
      continue;
    }
    for (let from = 0; from < slice.value.length; from += ITEMS_IN_A_PIECE)
      yield textOf(slice.value.slice(from, from + ITEMS_IN_A_PIECE), at + from === 0);
  }
}

function isLongList(value: unknown): value is unknown[] {
  return Array.isArray(value) && (value.length > ITEMS_IN_A_PIECE || value[0] instanceof Slice);
}

function holdsLongList(value: unknown, levels: number): value is object {
  if (levels === 0 || typeof value !== "object" || value === null) return false;
  return Object.values(value).some((member) => isLongList(member) || holdsLongList(member, levels - 1));
}

/** `JSON.stringify` indents a value that is wrapped in lists, several times as fast as any later pass could. */
function indented(value: unknown, depth: number): string {
  let wrapped = value;
  for (let level = 0; level < depth; level++) wrapped = [wrapped];
  const text = JSON.stringify(wrapped, null, 2);
  return text.slice(depth * (depth + 3), text.length - depth * (depth + 1));
}

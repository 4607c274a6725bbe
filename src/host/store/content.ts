import { closeSync, openSync, readFileSync, readSync } from "node:fs";

/** A file's bytes, in pieces. A large build's files would not fit in memory, so they may be made anew for each reader. */
export type Content = Iterable<Buffer> & {
  /** The file that holds them now, if one does. */
  path?: string;
};

const ITEMS_IN_A_PIECE = 32;
/** In a bundle or a report, the long lists are no deeper than this. */
const DEEPEST_SPLIT = 4;

/** The same bytes as `jsonBytes`, for plain data. */
export function jsonContent(value: unknown): Content {
  return {
    *[Symbol.iterator]() {
      for (const piece of jsonPieces(value, 0)) yield Buffer.from(piece);
      yield Buffer.from("\n");
    },
  };
}

export function textContent(text: string): Content {
  return {
    *[Symbol.iterator]() {
      yield Buffer.from(text);
    },
  };
}

export function fileContent(path: string): Content {
  return {
    path,
    *[Symbol.iterator]() {
      yield readFileSync(path);
    },
  };
}

function* jsonPieces(value: unknown, depth: number): Generator<string> {
  const indent = `\n${"  ".repeat(depth)}`;
  if (isLongList(value)) {
    for (let from = 0; from < value.length; from += ITEMS_IN_A_PIECE) {
      yield from === 0 ? "[" : ",";
      yield indented(value.slice(from, from + ITEMS_IN_A_PIECE), depth).slice(1, -indent.length - 1);
    }
    yield `${indent}]`;
  } else if (holdsLongList(value, DEEPEST_SPLIT - depth)) {
    const [open, close] = Array.isArray(value) ? "[]" : "{}";
    const members = Object.entries(value).filter(([, member]) => member !== undefined || open === "[");
    for (const [index, [key, member]] of members.entries()) {
      yield `${index === 0 ? open : ","}${indent}  ${open === "{" ? `${JSON.stringify(key)}: ` : ""}`;
      yield* jsonPieces(member ?? null, depth + 1);
    }
    yield indent + close;
  } else yield indented(value, depth);
}

const isLongList = (value: unknown): value is unknown[] => Array.isArray(value) && value.length > ITEMS_IN_A_PIECE;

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

/** Reads only as far as the first difference. A checkout on Windows may have turned line feeds into CRLF, which is none. */
export function fileHolds(path: string, content: Content): boolean {
  if (content.path === path) return true;
  const file = openSync(path, "r");
  try {
    for (const piece of content) {
      const present = Buffer.allocUnsafe(piece.length);
      const length = readSync(file, present);
      if (length === piece.length && present.equals(piece)) continue;
      const hasCrLf = present.subarray(0, length).includes("\r") || piece.includes("\r");
      return hasCrLf && withLineFeeds([readFileSync(path)]) === withLineFeeds(content);
    }
    return readSync(file, Buffer.alloc(1)) === 0;
  } finally {
    closeSync(file);
  }
}

const withLineFeeds = (content: Content) =>
  Buffer.concat([...content])
    .toString("latin1")
    .replaceAll("\r\n", "\n");

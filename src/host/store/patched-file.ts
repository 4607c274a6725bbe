import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import type { ResultCache } from "../../core/model/index.js";
import { disk } from "../files/index.js";
import { type Content, utf8Bytes } from "./content.js";
import { jsonPieces, type KeyedPiece } from "./json-pieces.js";
import { stampFrom } from "./stamp.js";

/** Where the pieces that have keys stand in a file. */
type Layout = [key: string, [start: number, length: number]][];

/**
 * `jsonContent` for the next version of the file at `path`. A piece that has not changed is copied from the present
 * version, provided that a build wrote that and nothing has touched it since.
 */
export class PatchedFile implements Content {
  readonly #path: string;
  readonly #value: unknown;
  readonly #cache: ResultCache;
  #made: { layout: Layout; size: number } | undefined;

  constructor(path: string, value: unknown, cache: ResultCache) {
    this.#path = path;
    this.#value = value;
    this.#cache = cache;
  }

  *[Symbol.iterator](): Generator<Buffer> {
    const file = disk.stat(this.#path)?.isDirectory === false ? openSync(this.#path, "r") : undefined;
    try {
      const bytesOf = file === undefined ? made : this.#copierFrom(file);
      const layout: Layout = [];
      let size = 0;
      for (const piece of jsonPieces(this.#value)) {
        const bytes = typeof piece === "string" ? utf8Bytes(piece) : bytesOf(piece);
        if (typeof piece !== "string") layout.push([piece.key, [size, bytes.length]]);
        size += bytes.length;
        yield bytes;
      }
      this.#made = { layout, size };
    } finally {
      if (file !== undefined) closeSync(file);
    }
  }

  /** For when the file holds this content. It may do so with other line endings, and then the layout is not its own. */
  remember(): void {
    const stats = statSync(this.#path, { bigint: true });
    const key = this.#keyOf(stampFrom(stats));
    if (this.#made?.size === Number(stats.size) && !this.#cache.get(key)) this.#cache.set(key, this.#made.layout);
  }

  #keyOf(stamp: string): string {
    return `layout ${this.#path} ${stamp}`;
  }

  #copierFrom(file: number): (piece: KeyedPiece) => Buffer {
    const stamp = stampFrom(fstatSync(file, { bigint: true }));
    const places = new Map(this.#cache.get(this.#keyOf(stamp)) as Layout | undefined);
    return (piece) => {
      const place = places.get(piece.key);
      if (!place) return made(piece);
      const [start, length] = place;
      const bytes = Buffer.allocUnsafe(length);
      return readSync(file, bytes, 0, length, start) === length ? bytes : made(piece);
    };
  }
}

const made = (piece: KeyedPiece) => utf8Bytes(piece.make());

import { readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { type ResultCache, sha256Hex } from "../../core/model/index.js";
import { appendBytes, rawLines } from "../store/index.js";
import { BUILD_ID } from "../version.js";
import { Batch } from "./batch.js";
import { unlessDiskFails } from "./folder.js";

const MOST_BYTES = 256 * 2 ** 20;
const MOST_FILES = 200;
/** Results that a build does not use may be another branch's, so they go only when they far outweigh the rest. */
const MOST_UNUSED_FOR_EACH_USED = 4;
const OWN_FILE = /^[\da-f]{32}\.txt$/;

/** The results of the last build in this process. As they are the same objects, they bring what was memoized for them. */
export interface BuildMemory {
  results?: ReadonlyMap<string, unknown>;
}

/**
 * A build's results, kept between builds if it has a `folder`. Each project has a file for each build of toolreg. Builds
 * only append batches to it or delete it, so they can share it.
 */
export class BuildCache implements ResultCache {
  /** What this build has used or added. */
  readonly #results = new Map<string, unknown>();
  readonly #folder: string | undefined;
  readonly #name: string;
  readonly #memory: BuildMemory;
  readonly #batches: Batch[] = [];
  readonly #batchOf = new Map<string, Batch>();
  #added: string[] = [];

  constructor(folder: string | undefined, project: string, memory: BuildMemory = {}) {
    this.#folder = folder && BUILD_ID ? join(folder, "builds") : undefined;
    this.#memory = memory;
    // The rules for prose rest on Unicode's tables, which come with Node.
    this.#name = `${sha256Hex(`${BUILD_ID} ${process.version} ${project}`).slice(0, 32)}.txt`;
    this.#onDisk((path) => {
      for (const line of rawLines(path)) {
        const batch = new Batch(line);
        this.#batches.push(batch);
        for (const key of batch.keys) this.#batchOf.set(key, batch);
      }
    });
  }

  get(key: string): unknown {
    const known = this.#results.get(key);
    if (known !== undefined) return known;
    const batch = this.#batchOf.get(key);
    if (!batch) return undefined;
    batch.isUsed = true;
    const earlier = this.#memory.results?.get(key);
    const value = earlier === undefined ? batch.get(key) : earlier;
    if (value !== undefined) this.#results.set(key, value);
    return value;
  }

  set(key: string, value: unknown): void {
    this.#results.set(key, value);
    this.#added.push(key);
  }

  save(): void {
    this.#onDisk((path, folder) => {
      this.#memory.results = this.#results;
      if (this.#added.length === 0) return utimesSync(path, new Date(), new Date());
      const bytesOf = (isUsed: boolean) =>
        this.#batches.reduce((sum, batch) => sum + (batch.isUsed === isUsed ? batch.bytes : 0), 0);
      const isWasteful = bytesOf(false) > MOST_UNUSED_FOR_EACH_USED * bytesOf(true);
      if (isWasteful) rmSync(path, { force: true });
      appendBytes(path, Batch.linesOf(isWasteful ? this.#results.keys() : this.#added, this.#results));
      removeOldest(folder);
    });
    this.#added = [];
  }

  #onDisk(work: (path: string, folder: string) => void): void {
    const folder = this.#folder;
    if (folder !== undefined) unlessDiskFails(() => work(join(folder, this.#name), folder));
  }
}

function removeOldest(folder: string): void {
  const files = readdirSync(folder)
    .filter((name) => OWN_FILE.test(name))
    .map((name) => ({ path: join(folder, name), stats: statSync(join(folder, name)) }))
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let bytes = 0;
  for (const [index, { path, stats }] of files.entries()) {
    if (index >= MOST_FILES || bytes + stats.size > MOST_BYTES) rmSync(path, { force: true });
    else bytes += stats.size;
  }
}

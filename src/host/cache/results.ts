import { readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { type ResultCache, sha256Hex } from "../../core/model/index.js";
import { appendLines, readLines } from "../store/index.js";
import { BUILD_ID } from "../version.js";
import { unlessDiskFails } from "./folder.js";

const MOST_BYTES = 256 * 2 ** 20;
const MOST_FILES = 200;
const RESULTS_IN_A_LINE = 500;
/** Results that a build does not use may be another branch's, so they go only when they far outnumber the rest. */
const MOST_UNUSED_FOR_EACH_USED = 3;
const DIGEST_LENGTH = 64;
const OWN_FILE = /^[\da-f]{32}\.txt$/;

type Entry = [key: string, value: unknown];

/**
 * A build's results, kept between builds if it has a `folder`. Each project has a file for each build of toolreg. Builds
 * only append to it or delete it, so they can share it, and a line that does not match its digest is passed over.
 */
export class BuildCache implements ResultCache {
  readonly #folder: string | undefined;
  readonly #name: string;
  readonly #unused = new Map<string, unknown>();
  readonly #used = new Map<string, unknown>();
  #added: Entry[] = [];

  constructor(folder: string | undefined, project: string) {
    this.#folder = folder && BUILD_ID ? join(folder, "builds") : undefined;
    // The rules for prose rest on Unicode's tables, which come with Node.
    this.#name = `${sha256Hex(`${BUILD_ID} ${process.version} ${project}`).slice(0, 32)}.txt`;
    this.#onDisk((path) => {
      for (const line of readLines(path)) {
        const json = line.slice(DIGEST_LENGTH + 1);
        if (sha256Hex(json) !== line.slice(0, DIGEST_LENGTH)) continue;
        for (const [key, value] of JSON.parse(json) as Entry[]) this.#unused.set(key, value);
      }
    });
  }

  get(key: string): unknown {
    const value = this.#used.get(key) ?? this.#unused.get(key);
    if (this.#unused.delete(key)) this.#used.set(key, value);
    return value;
  }

  set(key: string, value: unknown): void {
    this.#unused.delete(key);
    this.#used.set(key, value);
    this.#added.push([key, value]);
  }

  save(): void {
    this.#onDisk((path, folder) => {
      if (this.#added.length === 0) return utimesSync(path, new Date(), new Date());
      const isWasteful = this.#unused.size > MOST_UNUSED_FOR_EACH_USED * this.#used.size;
      if (isWasteful) rmSync(path, { force: true });
      const entries = isWasteful ? [...this.#used] : this.#added;
      for (let from = 0; from < entries.length; from += RESULTS_IN_A_LINE) {
        const json = JSON.stringify(entries.slice(from, from + RESULTS_IN_A_LINE));
        appendLines(path, [`${sha256Hex(json)} ${json}`]);
      }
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
    bytes += stats.size;
    if (index >= MOST_FILES || bytes > MOST_BYTES) rmSync(path, { force: true });
  }
}

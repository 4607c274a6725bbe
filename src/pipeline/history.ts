import { join, relative } from "node:path";
import type { Manifest, ResultCache, Versioning } from "../core/model/index.js";
import { compareVersions, type Diagnostic, diagnostic, isPreRelease } from "../core/model/index.js";
import {
  archivedVersions,
  archivePath,
  MANIFEST_FILE,
  readOutput,
  readStored,
  type StoredManifest,
  stampOf,
} from "../host/store/index.js";

/** The versions in an output folder. Each is read when it is first needed, and a damaged one is reported. */
export class History {
  readonly out: string;
  /** Oldest first. */
  readonly versions: string[];
  /** Only `build --release` adds a version, and only the archives are committed. */
  readonly isReleaseOnly: boolean;
  readonly diagnostics: Diagnostic[] = [];
  readonly #cwd: string;
  readonly #read = new Map<string, StoredManifest | undefined>();
  readonly #cache: ResultCache | undefined;
  #copy: boolean | undefined;

  constructor(out: string, cwd: string, versioning: Versioning, cache?: ResultCache) {
    this.#cache = cache;
    this.isReleaseOnly = versioning === "release";
    this.out = out;
    this.#cwd = cwd;
    this.versions = archivedVersions(out);
  }

  /** The manifest in the folder, if toolreg wrote it. */
  get built(): Manifest | undefined {
    return this.#manifestAt(MANIFEST_FILE);
  }

  /** The same, if it counts as a version. One that git ignores may be left from another branch. */
  get builtVersion(): Manifest | undefined {
    const { built } = this;
    return built && !this.isReleaseOnly && !isPreRelease(built.version) ? built : undefined;
  }

  /** The last version: the manifest in the folder, or else the newest archive. */
  get latest(): Manifest | undefined {
    return this.builtVersion ?? this.archived(this.versions.at(-1));
  }

  /** The manifest in the folder, if toolreg did not write it. */
  get foreign(): Buffer | undefined {
    const stored = this.#stored(MANIFEST_FILE);
    return stored?.kind === "foreign" ? stored.bytes : undefined;
  }

  archived(version: string | undefined): Manifest | undefined {
    if (version === undefined || !this.versions.includes(version)) return undefined;
    const { built } = this;
    return built?.version === version && this.#isCopyOf(built) ? built : this.#manifestAt(archivePath(version));
  }

  /** The archive just below `version`. */
  before(version: string): Manifest | undefined {
    return this.archived(this.versions.findLast((other) => compareVersions(other, version) < 0));
  }

  /** How diagnostics name a file in the folder. */
  nameOf(path: string): string {
    return relative(this.#cwd, join(this.out, path)).replaceAll("\\", "/");
  }

  /** Notes that a build has just written these, so that later ones need not check their digests. */
  vouchFor(paths: readonly string[]): void {
    for (const path of paths) if (path.endsWith(MANIFEST_FILE)) this.#cache?.set(this.#keyOf(path), true);
  }

  #keyOf(path: string): string {
    return `${join(this.out, path)} ${stampOf(this.out, path)}`;
  }

  /** Saves checking the same digests twice, which for a large catalog takes seconds. */
  #isCopyOf({ version }: Manifest): boolean {
    this.#copy ??= haveSameBytes(this.out, MANIFEST_FILE, archivePath(version));
    return this.#copy;
  }

  #manifestAt(path: string): Manifest | undefined {
    const stored = this.#stored(path);
    return stored?.kind === "built" ? stored.manifest : undefined;
  }

  #stored(path: string): StoredManifest | undefined {
    if (this.#read.has(path)) return this.#read.get(path);
    const stored = readStored(this.out, path, this.#cache?.get(this.#keyOf(path)) === true);
    this.#read.set(path, stored);
    const isArchive = path !== MANIFEST_FILE;
    const problem =
      stored?.kind === "corrupt"
        ? stored.problem
        : isArchive && stored?.kind === "foreign" && "toolreg did not write it";
    if (problem) this.#reportDamage(path, problem);
    return stored;
  }

  #reportDamage(path: string, problem: string): void {
    const newest = this.versions.at(-1);
    const wayOut =
      path !== MANIFEST_FILE
        ? "delete it to give that version up"
        : `delete it to ${newest ? `go on from the archived ${newest}` : "start numbering afresh"}`;
    this.diagnostics.push(
      diagnostic("corrupt-output", `This manifest from an earlier build cannot be used: ${problem}.`, {
        file: this.nameOf(path),
        fix: `Restore it from version control, or ${wayOut}.`,
      }),
    );
  }
}

function haveSameBytes(out: string, a: string, b: string): boolean {
  const [first, second] = [readOutput(out, a), readOutput(out, b)];
  return first !== undefined && second !== undefined && first.equals(second);
}

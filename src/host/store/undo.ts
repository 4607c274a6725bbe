import { copyFileSync, linkSync, lstatSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { rename } from "./atomic.js";
import { removeEmptyFolders } from "./lock.js";

/** Changes to the files in `root` that can be taken back. What they replace is kept in `staging` until then. */
export class UndoableChanges {
  readonly #root: string;
  readonly #staging: string;
  readonly #steps: (() => void)[] = [];

  constructor(root: string, staging: string) {
    this.#root = root;
    this.#staging = staging;
  }

  /** A reader sees the old file or the new one, and never neither. */
  put(staged: string, path: string): void {
    const isNew = !lstatSync(path, { throwIfNoEntry: false });
    const kept = this.#nextName();
    if (isNew) {
      this.#steps.push(() => removeEmptyFolders(dirname(path), this.#root));
      mkdirSync(dirname(path), { recursive: true });
    } else keepCopy(path, kept);
    rename(staged, path);
    this.#steps.push(() => (isNew ? rmSync(path) : rename(kept, path)));
  }

  remove(path: string): void {
    const kept = this.#nextName();
    rename(path, kept);
    this.#steps.push(() => {
      mkdirSync(dirname(path), { recursive: true });
      rename(kept, path);
    });
    removeEmptyFolders(dirname(path), this.#root);
  }

  /** Stops at a step that fails, which leaves what a build that was killed there would have left. */
  undo(): boolean {
    try {
      for (const step of this.#steps.toReversed()) step();
      return true;
    } catch {
      return false;
    }
  }

  #nextName(): string {
    return join(this.#staging, `old-${this.#steps.length}`);
  }
}

function keepCopy(path: string, kept: string): void {
  try {
    linkSync(path, kept);
  } catch {
    // Some file systems have no hard links.
    copyFileSync(path, kept);
  }
}

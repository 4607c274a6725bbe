import { chmodSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { sha256Hex } from "../../core/model/index.js";
import { disk } from "../files/index.js";
import { jsonBytes, writeAtomically } from "./atomic.js";
import { withOutputFolder } from "./lock.js";

/** A JSON value in the user's own configuration folder, which nobody else can read. */
export class PrivateFile<T> {
  readonly path: string;
  readonly #folder: string;

  constructor(key: string) {
    const { XDG_CONFIG_HOME, APPDATA } = process.env;
    this.#folder = join(XDG_CONFIG_HOME || APPDATA || join(homedir(), ".config"), "toolreg", "logins");
    this.path = join(this.#folder, `${sha256Hex(key).slice(0, 32)}.json`);
  }

  /** Nothing if the file is missing or damaged. */
  read(): T | undefined {
    try {
      return disk.stat(this.path) && (JSON.parse(readFileSync(this.path, "utf8")) ?? undefined);
    } catch {
      return undefined;
    }
  }

  write(value: T): void {
    mkdirSync(this.#folder, { recursive: true });
    chmodSync(this.#folder, 0o700);
    writeAtomically(this.path, jsonBytes(value), { mode: 0o600 });
  }

  /** Whether there was a file. */
  remove(): boolean {
    const existed = disk.stat(this.path) !== undefined;
    rmSync(this.path, { force: true });
    return existed;
  }

  /** Other processes wait until `work` is done. */
  exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
    return withOutputFolder(this.#folder, work);
  }
}

import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { sha256Hex } from "../../core/model/index.js";
import { appendLines, readLines } from "../store/index.js";
import { unlessDiskFails } from "./folder.js";

/** Edited descriptions leave their old vectors behind. A file that has grown past this starts afresh. */
const LARGEST_FILE = 256 * 2 ** 20;
const ENTRY = /^([0-9a-f]{64}) (\S+) \.$/;

/**
 * One model's vectors, by the digest of the text that was embedded. The file is only appended to, so processes can
 * share it. It is only a cache: where it cannot be read or written, the texts are embedded again.
 */
export class VectorCache {
  readonly #path: string;
  readonly #encoded = new Map<string, string>();
  #unsaved: string[] = [];

  /** `model` is any text that differs between models. */
  constructor(folder: string, model: string) {
    this.#path = join(folder, `${sha256Hex(model).slice(0, 16)}.txt`);
    unlessDiskFails(() => {
      if (statSync(this.#path).size > LARGEST_FILE) rmSync(this.#path);
      for (const line of readLines(this.#path)) {
        const [, digest, encoded] = ENTRY.exec(line) ?? [];
        if (digest && encoded) this.#encoded.set(digest, encoded);
      }
    });
  }

  /** Nothing for an entry that is absent, or is not a vector of that many numbers. */
  get(text: string, dimensions: number): Float32Array | undefined {
    const bytes = Uint8Array.from(Buffer.from(this.#encoded.get(sha256Hex(text)) ?? "", "base64"));
    return bytes.length === dimensions * Float32Array.BYTES_PER_ELEMENT ? new Float32Array(bytes.buffer) : undefined;
  }

  set(text: string, vector: Float32Array): void {
    const digest = sha256Hex(text);
    const encoded = Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength).toString("base64");
    this.#encoded.set(digest, encoded);
    // The full stop shows that the line was written to its end.
    this.#unsaved.push(`${digest} ${encoded} .`);
  }

  save(): void {
    if (this.#unsaved.length > 0) unlessDiskFails(() => appendLines(this.#path, this.#unsaved));
    this.#unsaved = [];
  }
}

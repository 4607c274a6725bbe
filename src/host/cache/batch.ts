import { sha256Hex } from "../../core/model/index.js";
import { utf8Bytes } from "../store/index.js";

const DIGEST_LENGTH = 64;
/** A build adds results phase by phase, so small batches let the next one skip the phases that it has no use for. */
const CHARACTERS_IN_A_BATCH = 2 ** 16;

/**
 * One line of a cache file: a digest of the rest, a list of keys, a tab, and a list of values. The values are checked
 * and parsed when one is first asked for. A damaged line has none.
 */
export class Batch {
  readonly keys: readonly string[];
  readonly bytes: number;
  isUsed = false;
  readonly #line: Buffer;
  #values: Map<string, unknown> | undefined;

  constructor(line: Buffer) {
    this.#line = line;
    this.bytes = line.length;
    this.keys = listIn(line.subarray(DIGEST_LENGTH, line.indexOf("\t"))) as string[];
  }

  static *linesOf(keys: Iterable<string>, results: ReadonlyMap<string, unknown>): Generator<Buffer> {
    let [names, values, characters] = [[] as string[], [] as string[], 0];
    for (const key of keys) {
      const value = JSON.stringify(results.get(key));
      names.push(key);
      values.push(value);
      characters += key.length + value.length;
      if (characters < CHARACTERS_IN_A_BATCH) continue;
      yield lineOf(names, values);
      [names, values, characters] = [[], [], 0];
    }
    if (names.length > 0) yield lineOf(names, values);
  }

  get(key: string): unknown {
    this.#values ??= this.#read();
    return this.#values.get(key);
  }

  #read(): Map<string, unknown> {
    const line = this.#line;
    const isWhole = sha256Hex(line.subarray(DIGEST_LENGTH + 1)) === line.toString("latin1", 0, DIGEST_LENGTH);
    const values = isWhole ? listIn(line.subarray(line.indexOf("\t"))) : [];
    return new Map(this.keys.map((key, at) => [key, values[at]]));
  }
}

function lineOf(keys: readonly string[], values: readonly string[]): Buffer {
  const line = utf8Bytes(`${" ".repeat(DIGEST_LENGTH)} ${JSON.stringify(keys)}\t[${values.join(",")}]\n`);
  line.write(sha256Hex(line.subarray(DIGEST_LENGTH + 1, -1)));
  return line;
}

function listIn(json: Buffer): unknown[] {
  try {
    const value: unknown = JSON.parse(json.toString());
    return Array.isArray(value) ? value : [];
  } catch {
    return [];
  }
}

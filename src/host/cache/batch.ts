import { sha256Hex } from "../../core/model/index.js";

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

  static *linesOf(keys: Iterable<string>, results: ReadonlyMap<string, unknown>): Generator<string> {
    const batch = { keys: [] as string[], values: "" };
    const takeLine = () => {
      const text = `${JSON.stringify(batch.keys.splice(0))}\t[${batch.values.slice(1)}]`;
      batch.values = "";
      return `${sha256Hex(text)} ${text}`;
    };
    for (const key of keys) {
      batch.values += `,${JSON.stringify(results.get(key))}`;
      if (batch.values.length + key.length * batch.keys.push(key) > CHARACTERS_IN_A_BATCH) yield takeLine();
    }
    if (batch.keys.length > 0) yield takeLine();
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

function listIn(json: Buffer): unknown[] {
  try {
    const value: unknown = JSON.parse(json.toString());
    return Array.isArray(value) ? value : [];
  } catch {
    return [];
  }
}

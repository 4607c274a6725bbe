import { plural, ToolregError } from "../model/index.js";
import type { Embedder } from "./types.js";

type Purpose = Parameters<Embedder>[1]["purpose"];

/** Few enough for the hosted embedding APIs. */
const DEFAULT_BATCH = 96;
const FIX = "Return one list of numbers for each text, all of one length.";

/** Calls the user's embedder in batches, checks what it returns, and gives vectors of length 1. */
export async function embedAll(embedder: Embedder, texts: string[], purpose: Purpose): Promise<Float32Array[]> {
  const batchSize = Math.max(1, Math.floor(embedder.batchSize ?? DEFAULT_BATCH) || DEFAULT_BATCH);
  const vectors: Float32Array[] = [];
  for (let start = 0; start < texts.length; start += batchSize) {
    const batch = texts.slice(start, start + batchSize);
    const reply: unknown = await embedder(batch, { purpose });
    if (!Array.isArray(reply) || reply.length !== batch.length) {
      const got = Array.isArray(reply) ? plural(reply.length, "vector") : "no list of vectors";
      throw new ToolregError(`The embedder returned ${got} for ${plural(batch.length, "text")}.`, FIX);
    }
    for (const values of reply) {
      const vector = Float32Array.from(values ?? []);
      if (vector.length === 0 || !vector.every(Number.isFinite)) {
        throw new ToolregError("The embedder returned something that is not a list of finite numbers.", FIX);
      }
      vectors.push(unit(vector));
    }
  }
  return vectors;
}

export function dot(a: Float32Array, b: Float32Array): number {
  if (a.length !== b.length) {
    throw new ToolregError(`The embedder returned vectors of ${b.length} and of ${a.length} numbers.`, FIX);
  }
  // Two sums, so that one addition need not wait for the last.
  let even = 0;
  let odd = 0;
  const { length } = a;
  for (let i = 1; i < length; i += 2) {
    even += (a[i - 1] as number) * (b[i - 1] as number);
    odd += (a[i] as number) * (b[i] as number);
  }
  return even + odd + (length % 2 === 1 ? (a[length - 1] as number) * (b[length - 1] as number) : 0);
}

/** Scales in place. */
export function unit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let i = 0; i < vector.length; i++) vector[i] = (vector[i] as number) / length;
  return vector;
}

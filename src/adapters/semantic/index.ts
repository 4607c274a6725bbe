import { join, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { formatNumber } from "../../core/model/index.js";
import type { Embedder } from "../../core/select/index.js";
import { defaultCacheFolder, VectorCache } from "../../host/cache/index.js";
import { type EmbedOne, loadModel } from "./model.js";

export type { Embedder };

const DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2";
/** An interrupted run loses no more vectors than this. */
const SAVE_EVERY = 100;

export interface LocalEmbedderOptions {
  /** A name on the Hugging Face Hub, or a folder. The default is Xenova/all-MiniLM-L6-v2. */
  model?: string;
  /** Holds downloaded models and the vectors of tools. The default is TOOLREG_CACHE, or else ~/.cache/toolreg. */
  cacheDir?: string;
  /** Where relative folders start, and the project in which @huggingface/transformers is looked for. */
  cwd?: string;
  /** Told what is going on, as in "Embedding tools: 120 of 4,076". */
  onProgress?: (status: string) => void;
}

interface Loaded {
  embed: EmbedOne;
  cache: VectorCache;
  dimensions: number;
}

/** An embedder that runs on this machine. The model is loaded, and at first downloaded, when it is first needed. */
export function localEmbedder(options: LocalEmbedderOptions = {}): Embedder {
  let loading: Promise<Loaded> | undefined;
  const embedder: Embedder = async (texts, context) => {
    loading ??= load(options).catch((error) => {
      loading = undefined;
      throw error;
    });
    const { embed, cache, dimensions } = await loading;
    const purpose = context?.purpose ?? "goal";
    const vectors: Float32Array[] = [];
    // One text at a time is as fast on a CPU, and in a batch of 8-bit sums each vector would depend on its neighbours.
    for (const text of texts) {
      const cached = purpose === "goal" ? undefined : cache.get(text, dimensions);
      const vector = cached ?? (await embed(text));
      vectors.push(vector);
      if (cached || purpose === "goal") continue;
      cache.set(text, vector);
      if (vectors.length % SAVE_EVERY === 0) cache.save();
      const count = `${formatNumber(vectors.length)} of ${formatNumber(texts.length)}`;
      options.onProgress?.(`Embedding ${purpose === "tool" ? "tools" : "the history"}: ${count}`);
      // The model runs on this thread, so a server would otherwise answer nobody until the last tool is done.
      await setImmediate();
    }
    cache.save();
    return vectors;
  };
  embedder.batchSize = Number.POSITIVE_INFINITY;
  return embedder;
}

async function load(options: LocalEmbedderOptions): Promise<Loaded> {
  const { model = DEFAULT_MODEL, cacheDir = defaultCacheFolder(), cwd = process.cwd(), onProgress } = options;
  const folder = resolve(cwd, cacheDir);
  const embed = await loadModel({ model, cwd, downloads: join(folder, "models"), onProgress });
  // The weights behind a name or a folder can change. What the model makes of a fixed text tells them apart.
  const probe = await embed("Which tool fits this goal?");
  return { embed, cache: new VectorCache(join(folder, "vectors"), probe.join()), dimensions: probe.length };
}

// The script of the thread that a `PrefetchingCache` starts. It makes `compact`, the level that costs most.
import { workerData } from "node:worker_threads";
import { draftOf } from "../../core/compress/index.js";
import { type ResultCache, type Tool, withCache } from "../../core/model/index.js";
import type { PrefetchJob } from "./prefetch.js";

const RESULTS_IN_A_MESSAGE = 32;

const { manifest, wanted, port } = workerData as PrefetchJob;
const results = new Map<string, unknown>();
const unsent: [string, unknown][] = [];
const send = () => port.postMessage(JSON.stringify(unsent.splice(0)));

const cache: ResultCache = {
  get: (key) => results.get(key),
  set(key, value) {
    results.set(key, value);
    if (unsent.push([key, value]) === RESULTS_IN_A_MESSAGE) send();
  },
};

// The build starts from the first tool, so the two meet without doing a tool twice.
withCache(cache, () => {
  for (const index of wanted.toReversed()) draftOf(manifest, manifest.tools[index] as Tool, "compact");
});
send();

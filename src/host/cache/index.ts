export { defaultCacheFolder } from "./folder.js";
export { PrefetchingCache } from "./prefetch.js";
export { BuildCache, type BuildMemory } from "./results.js";
export { VectorCache } from "./vectors.js";

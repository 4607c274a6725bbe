export { defaultCacheFolder } from "./folder.js";
export { PrefetchingCache } from "./prefetch.js";
export { BuildCache } from "./results.js";
export { VectorCache } from "./vectors.js";

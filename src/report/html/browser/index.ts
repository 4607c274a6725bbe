export { type Helpers, startCatalog } from "./catalog.js";
export { comparedJson, comparedWords } from "./compare.js";
export { createEntry } from "./entry.js";
export { createSearch } from "./search.js";
export type { Listing } from "./types.js";
export { visible } from "./visible.js";

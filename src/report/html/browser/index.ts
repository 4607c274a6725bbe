export type { Listing } from "./types.js";
export { visible } from "./visible.js";

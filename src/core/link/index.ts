export type { Linked } from "./link.js";

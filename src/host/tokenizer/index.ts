export { type Abridged, addTokens, joinAbridged } from "./abridged.js";
export { type Counters, type ExactCounts, loadCounter, loadCounters } from "./count.js";

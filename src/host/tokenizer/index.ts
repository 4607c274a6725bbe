export { type Counters, type Encoding, type ExactCounts, loadCounter, loadCounters } from "./count.js";

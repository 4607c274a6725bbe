export { type Counters, type ExactCounts, loadCounter, loadCounters } from "./count.js";

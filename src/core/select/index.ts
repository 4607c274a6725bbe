export { type Miss, type StrategyScore, scoreStrategies } from "./evaluation/index.js";
export { checkedEvent, eventProblem } from "./event.js";
export { LruCache } from "./lru-cache.js";
export { Selector } from "./selector.js";
export type * from "./types.js";

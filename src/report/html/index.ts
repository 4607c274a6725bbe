export { type Archive, describeTools, type Report, shareableDiff, summariseUsage } from "./data/index.js";

export { isMultiple } from "../decimal.js";
export * from "./assertions.js";
export { TextRules } from "./text-rules.js";
export { explainUnion, type Fault } from "./unions.js";

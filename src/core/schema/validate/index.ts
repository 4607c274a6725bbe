export * from "./assertions.js";
export { explainUnion, type Fault } from "./unions.js";

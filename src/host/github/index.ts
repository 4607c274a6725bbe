export { findBase } from "./base.js";
export { Checkout } from "./checkout.js";
export { keepComment } from "./comment.js";
export { addToSummary, currentRun, setOutputs, type WorkflowRun } from "./runner.js";

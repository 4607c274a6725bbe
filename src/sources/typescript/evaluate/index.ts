export { constructorCalls, inheritanceChain, instantiate, staticsOf } from "./classes.js";
export { calledElsewhere, changing, isCertain, runsOf, turnsOf } from "./flow.js";
export { enter } from "./functions.js";
export { Interpreter } from "./interpreter.js";
export { enumObject, expressionSlot, keyOf, listLiteral, listMembers, objectLiteral } from "./literals.js";
export { findSharedWrites } from "./shared-writes.js";

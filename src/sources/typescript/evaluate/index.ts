export { constructorOf, inheritanceChain, instantiate, staticsOf } from "./classes.js";
export { iteratedBy } from "./flow.js";
export { enter } from "./functions.js";
export { Interpreter } from "./interpreter.js";
export { enumObject, expressionSlot, keyOf, listLiteral, objectLiteral } from "./literals.js";

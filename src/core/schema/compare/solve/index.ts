export { propertyRules } from "./objects.js";
export { Solver, VALUE_TYPES } from "./solver.js";
export { denied } from "./theory.js";

export { TOOL_WORDS } from "./calls.js";
export * from "./classes.js";
export { fromJson, toJson } from "./json.js";
export { Machine } from "./machine.js";
export { type Module, Modules } from "./modules.js";
export { Scope } from "./scope.js";
export { cleandoc, dedent, indentOf } from "./text.js";
export { emptyTrace, type Trace } from "./trace.js";
export * from "./values.js";

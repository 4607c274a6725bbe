export { type Bundle, makeBundle, type Renaming } from "./bundle.js";
export { type CallError, type ModelCall, type ResolvedCall, resolveCall } from "./resolve.js";

export { Access } from "./access.js";
export { SERVE_LIMITS } from "./limits.js";
export { describe, InvalidInput, LiveRegistry } from "./live-registry.js";

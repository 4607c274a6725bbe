export { Access } from "./access.js";
export { SERVE_LIMITS } from "./limits.js";
export { describe, InvalidInput, type LiveOptions, LiveRegistry } from "./live-registry.js";
export type { McpService } from "./mcp-service.js";

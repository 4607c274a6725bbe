export type { McpServer } from "./server.js";

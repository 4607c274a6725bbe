export { API_NAMES, type ApiName, type Conversation, type ToolCall, type Turn } from "./apis.js";
export { ModelClient, type ModelOptions, type Reply } from "./client.js";
export { RequestFailure } from "./http.js";

export { clientConfig } from "./client-config.js";
export { openapi } from "./openapi.js";
export { python } from "./python.js";
export { typescript } from "./typescript.js";

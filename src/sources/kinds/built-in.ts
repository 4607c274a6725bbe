export { clientConfig } from "./client-config.js";
export { dify } from "./dify.js";
export { openapi } from "./openapi.js";
export { python } from "./python.js";
export { toolbox } from "./toolbox.js";
export { typescript } from "./typescript.js";
export { utcp } from "./utcp.js";
export { vscode } from "./vscode.js";

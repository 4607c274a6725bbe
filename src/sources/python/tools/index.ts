export { callSites, declaresTool, frameworkOf, TOOL_DECORATOR, toolListOf } from "./calls.js";
export { defaultInstanceOf, instanceSite, mayBeNamed } from "./classes.js";
export { declare, type Reading } from "./declare.js";
export { FASTMCP_BEHAVIOURS, type FastMcpBehaviour } from "./fastmcp.js";
export { literalSites } from "./literals.js";
export { markedSites } from "./markers.js";
export { FORMS, optionOf, type Site } from "./site.js";

export { callSites } from "./calls.js";
export { type Candidate, Candidates } from "./candidates.js";
export { defaultInstanceOf, instanceSite } from "./classes.js";
export { compositionFindings } from "./composition.js";
export { declare } from "./declare.js";
export { unreadImports } from "./imported.js";
export { literalSites } from "./literals.js";
export { markedSites } from "./markers.js";

export { ModuleGraph } from "./graph.js";
export { type Export, type Imported, importedBy, Module, placeOf, quote, type Site, textSite } from "./module.js";
export { calleeName, Usage } from "./usage.js";

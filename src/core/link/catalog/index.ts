export { type CatalogPart, readCatalogDocument } from "./document.js";
export type { CatalogInput, ParseText } from "./input.js";
export { readArgumentList, readSchemaMap } from "./parameters.js";
export { readSampleCall } from "./sample-call.js";

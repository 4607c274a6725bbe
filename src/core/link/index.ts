export {
  type CatalogInput,
  type CatalogPart,
  type ParseText,
  readArgumentList,
  readCatalogDocument,
  readSampleCall,
  readSchemaMap,
} from "./catalog/index.js";
export { type Linked, link } from "./link.js";

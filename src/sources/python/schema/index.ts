export { jsonSchemaOf, SchemaBuilder } from "./builder.js";
export { isRecordClass } from "./classes.js";
export { isFactoryClass, recordOf } from "./factories.js";
export { originOf, unwrap } from "./hints.js";
export { libraryName } from "./library.js";
export { readSignature } from "./signature.js";

export { type Doc, type DocTag, findTag, indexDocs, type ParamTag, paramTags, reflow, splitType } from "./jsdoc.js";
export { HANDLER_KEYS, isHandler, NAME_KEYS, OUTPUT_KEYS, SCHEMA_KEYS, SURE_SCHEMA_KEYS } from "./keys.js";
export { literalJson, looseJson, parseExpression } from "./loose-json.js";
export { tooDeepAt } from "./nesting.js";
export * from "./nodes.js";
export { type Parsed, parseSnippet, parseSource } from "./parse.js";
export { type Binding, isGetterTable, Scopes, targetsOf, type Write } from "./scopes.js";

export { type Doc, type DocTag, findTag, indexDocs, type ParamTag, paramTags, reflow, splitType } from "./jsdoc.js";
export { literalJson, looseJson, parseExpression } from "./loose-json.js";
export { tooDeepAt } from "./nesting.js";
export * from "./nodes.js";
export { type Parsed, parseSnippet, parseSource } from "./parse.js";
export { type Binding, isGetterTable, Scopes, targetsOf, type Write } from "./scopes.js";

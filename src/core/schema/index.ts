export { type Break, compareSchemas, findBreaks } from "./compare/index.js";
export { ASSERTIONS, CONTENT_KEYWORDS, FORMAT_LIMITS, IN_PLACE, KEYWORDS_OF_TYPE } from "./keywords.js";
export { alsoRequire, isAssertion, normaliseSchema, type SchemaProblem, splitFragment } from "./normalise/index.js";
export { matchesPattern, patternProblem } from "./pattern.js";
export { countRefs, definitionName, refTo, resolveRef } from "./refs.js";
export { sampleValue } from "./sample.js";
export { accepts, type Violation, validate } from "./validate.js";
export { forEachSubschema, isSchema, mapSubschemas, rewriteSchema, walkSchema } from "./walk.js";

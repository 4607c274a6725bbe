export * from "./ast.js";
export { type ParsedModule, parsePython } from "./parse.js";
export { parseExpression } from "./statements.js";
export { type Tokens, tokensOf, usesOf } from "./tokens.js";

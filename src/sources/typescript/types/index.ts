export { ANY } from "./builtins.js";
export { CommentTypes, joinDocs } from "./comments.js";
export { SchemaWriter } from "./emit.js";
export { arrayOf, isUndefined, type Member, objectType, optionsOf, type Type, unionOf } from "./model.js";
export { findType } from "./names.js";
export { asObject, typeOfValue } from "./operators.js";
export { TypeReader } from "./reader.js";
export { badTag, misspelt, VALUE_TAGS } from "./tags.js";

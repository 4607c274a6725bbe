import { error, warning } from "./severity.js";

export const SCHEMA_CODES = {
  "invalid-schema": error("A schema is not valid JSON Schema, or a `pattern` is no regular expression."),
  "unresolved-ref": error("A `$ref` leads nowhere."),
  "remote-ref": error("A `$ref` points at another document, which is never fetched."),
  "ref-loop": error("A `$ref` leads back to itself without going into a property or an item."),
  "unsupported-schema": error("A schema uses a dialect or a feature whose meaning toolreg cannot keep."),
  "missing-schema": warning("A tool has no schema, or `{}`."),
  "shorthand-schema": warning("A bare map of parameters was read as `properties`."),
  "repaired-schema": warning("A slip in a schema was read as what it plainly meant."),
  "ignored-ref-sibling": warning("The declared draft ignores keywords beside a `$ref`, so they were removed."),
  "broken-definition": warning("A definition that nothing uses has an error, and was left out."),
};

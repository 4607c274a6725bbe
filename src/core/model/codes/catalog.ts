import { error, note, warning } from "./severity.js";

export const CATALOG_CODES = {
  "no-tools": error("The input has no tools. An empty `tools:` is only a warning."),
  "unsupported-format": error("A file's `format_version` needs a newer toolreg."),
  "invalid-value": error("A value does not fit the catalog's schema."),
  "missing-id": error("A tool in a list has no name."),
  "invalid-id": error("An id is empty or has a control character."),
  "misplaced-tool": error("A tool sits beside `tools:` or inside another tool, through wrong indentation."),
  "conflicting-keys": error("Two spellings of a key differ. Only a warning, unless the key is the id or the schema."),
  "duplicate-tool": error("Two declarations have one id."),
  "schema-conflict": error("The catalog and a source disagree about a schema. A warning if that is unproven."),
  "misspelt-key": warning("An unknown key is close to a known one."),
  "unknown-key": note("Keys that are not toolreg's were kept in `metadata` or, outside a tool, ignored."),
  "unread-schema": warning(
    "A tool seems to have parameters that toolreg could not read, such as under an unknown key.",
  ),
  "skipped-entry": warning("A provider's built-in tool, such as web search, was left out."),
  "edited-manifest": warning("A manifest's digest is wrong. It is read as a catalog, and never served."),
  "missing-source": error("A source does not exist."),
  "unmatched-pattern": warning("A source or an `exclude` matches nothing."),
  "missing-module": error("With `module_roots`, a tool's `module` is not there."),
  "missing-class": error("With `module_roots`, the module does not define or import the tool's `class`."),
  "unknown-rule": warning("A setting under `rules` names no code, or tries to turn an error down."),
};

import { CATALOG_KINDS, SCHEMA_EDITS, TOOL_KINDS } from "../../dist/core/diff/kinds.js";
import { code, codeList, page, table } from "./markdown.mjs";

const kindsTable = (kinds) =>
  table(
    ["Kind", "Severity", "What happened"],
    Object.entries(kinds).map(([kind, [severity, description]]) => [code(kind), severity, description]),
  );

export const changeKindsPage = () =>
  page(
    "Kinds of change",
    "Each change that [`diff`](../diff.md) finds has one of these kinds. The catalog's `gate` takes them as keys.",
    "## Changes to a schema",
    "The severity depends on the calls or results that the change rules out, not on the kind.",
    table(
      ["Kind, for an argument and for a result", "What happened"],
      Object.entries(SCHEMA_EDITS).map(([edit, text]) => [codeList([`parameter-${edit}`, `output-${edit}`]), text]),
    ),
    "## Changes to a tool",
    kindsTable(TOOL_KINDS),
    "## Changes to the catalog",
    kindsTable(CATALOG_KINDS),
  );

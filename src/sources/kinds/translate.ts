import type { Json, Path } from "../../core/model/index.js";
import { type CatalogPart, readCatalogDocument } from "../catalog/index.js";
import type { DataDocument, Part } from "../workspace/index.js";
import type { SourceContext } from "./kind.js";

/** A tool of another format, under a catalog's keys. */
export interface Translated {
  /** Where it was written. */
  part: Part;
  fields: Record<string, unknown>;
  /** Where each field was written, if under another key. For a list of parameters, where each of them was. */
  origins?: Record<string, Part | Part[]>;
}

/** Checks translated tools as a catalog's, with each finding at its place in the original document. */
export function declareTranslated(
  document: DataDocument,
  tools: Translated[],
  { workspace }: SourceContext,
): CatalogPart {
  const original = ([index, field, ...inside]: Path): Path => {
    const { part, origins } = tools[Number(index)] ?? {};
    const origin = origins?.[String(field)];
    if (Array.isArray(origin)) return [...((origin[Number(inside[0])] ?? part)?.path ?? []), ...inside.slice(1)];
    return origin
      ? [...origin.path, ...inside]
      : [...(part?.path ?? []), ...(field === undefined ? [] : [field]), ...inside];
  };
  const value: Json = JSON.parse(JSON.stringify(tools.map(({ fields }) => fields)));
  const locate: DataDocument["locate"] = (path, part) => document.locate(original(path), part);
  return readCatalogDocument(
    { file: document.file, value, locate, spanAt: (path) => document.spanAt(original(path)) },
    workspace,
  );
}

/** A value for a parameter of this type. YAML makes a number of `1.10`, which a string must keep as it was typed. */
export function literalOf(part: Part, type: unknown): Json | undefined {
  const isUnquoted = typeof part.value === "number" || typeof part.value === "boolean";
  return type === "string" && isUnquoted ? part.text : (part.value ?? undefined);
}

/** Nothing if it is absent, or no boolean, which is reported. */
export function flagOf({ exists, flag, key, value, place }: Part, context: SourceContext): boolean | undefined {
  if (exists && flag === undefined) {
    const message = `"${key}" must be true or false, not ${JSON.stringify(value)}.`;
    context.report("invalid-value", message, { ...place, fix: "Write true or false here." });
  }
  return flag;
}

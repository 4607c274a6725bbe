import { groupBy, isRecord, type Json, type JsonObject, LIMITS, type Path, tooManyTools } from "../../model/index.js";
import type { Conformer } from "./conform.js";
import { establishedKey, TOOL_SCHEMA } from "./format.js";
import { hostedTools, readCustomTool } from "./providers.js";
import { findKey, hasId, isSurelyTool, mayBeTool } from "./shape.js";

/** One tool as it was written, out of any provider's wrapping. */
export interface Entry {
  written: JsonObject;
  path: Path;
  /** Its key, in a map of tools. */
  key?: string;
  /** The OpenAI namespace that it is in. */
  namespace?: string;
  /** Another tool of the list has its name, so its namespace goes before its id. */
  isQualified?: boolean;
}

/** The entries of a map or a list of tools. */
export function entriesOf(tools: Json | undefined, path: Path, conformer: Conformer): Entry[] {
  if (tools === null || tools === undefined) return [];
  if (hasTooMany(tools, path, conformer)) return [];
  if (Array.isArray(tools)) return qualified(tools.flatMap((item, index) => unwrap(item, [...path, index], conformer)));
  if (!isRecord(tools)) {
    conformer.invalid(
      path,
      '"tools" must be a map or a list of tools.',
      "To read tools from a file, list it under `sources`.",
    );
    return [];
  }
  if (Array.isArray(tools[findKey(tools, "functiondeclarations") ?? ""])) return unwrap(tools, path, conformer);
  return withoutUnindented(tools, path, conformer).flatMap(([key, value]) =>
    keyedEntry(key, value, [...path, key], conformer),
  );
}

function qualified(entries: Entry[]): Entry[] {
  if (entries.every(({ namespace }) => namespace === undefined)) return entries;
  const byName = groupBy(entries, ({ written }) => written.name);
  return entries.map((entry) => {
    const namesakes = byName.get(entry.written.name) ?? [];
    const isShared = entry.namespace !== undefined && namesakes.some(({ namespace }) => namespace !== entry.namespace);
    return isShared ? { ...entry, isQualified: true } : entry;
  });
}

/** A tool's fields that are level with its id would be read as tools named `description` and `schema`. */
function withoutUnindented(tools: JsonObject, path: Path, conformer: Conformer): [string, Json][] {
  let emptyId: string | undefined;
  return Object.entries(tools).filter(([key, value]) => {
    if (emptyId === undefined || establishedKey(TOOL_SCHEMA, key) === undefined || isSurelyTool(value)) {
      emptyId = value === null ? key : undefined;
      return true;
    }
    const message = `"${key}" is level with the id "${emptyId}", so it would be read as a tool of its own.`;
    conformer.report("misplaced-tool", message, [...path, key], {
      tool: emptyId,
      fix: `Indent it under "${emptyId}".`,
    });
    return false;
  });
}

/** Asked before any entry is read, since each would take room, and a broken one a diagnostic too. */
export function hasTooMany(tools: Json, path: Path, { input }: Conformer): boolean {
  const count = Array.isArray(tools) ? tools.length : isRecord(tools) ? Object.keys(tools).length : 0;
  if (count > LIMITS.tools) input.report(tooManyTools(count, input.locate(path)));
  return count > LIMITS.tools;
}

export function keyedEntry(key: string, value: Json, path: Path, conformer: Conformer): Entry[] {
  if (isRecord(value)) return [{ written: value, path, key }];
  if (value === null || typeof value === "string") return [{ written: { description: value }, path, key }];
  conformer.invalid(path, `The tool "${key}" must be a map.`, "Give it a `description` and a `schema`.");
  return [];
}

/** A list item in the shape of MCP, OpenAI, Anthropic, Gemini or Bedrock, or of a catalog. */
export function unwrap(item: Json, path: Path, conformer: Conformer): Entry[] {
  if (!isRecord(item)) {
    const fix = typeof item === "string" ? `Write it as { name: ${JSON.stringify(item)} }.` : "Remove it.";
    if (item !== null || conformer.input.strict) conformer.invalid(path, "A tool must be a map with a name.", fix);
    return [];
  }
  const { type, ...untyped } = item;
  if (type === "namespace") {
    const namespace = typeof item.name === "string" ? item.name : undefined;
    return entriesOf(item.tools, [...path, "tools"], conformer).map((entry) => ({ ...entry, namespace }));
  }
  if (type === "custom") {
    const isNested = isRecord(item.custom) && !hasId(item);
    return [
      {
        written: readCustomTool(isNested ? (item.custom as JsonObject) : untyped),
        path: isNested ? [...path, "custom"] : path,
      },
    ];
  }
  const skip = (name: string) => {
    const message = `"${name}" is a provider's own feature, not a function, and is left out.`;
    const fix = "Add it to the request beside the bundle's tools.";
    conformer.report("skipped-entry", message, path, { severity: conformer.input.strict ? "error" : undefined, fix });
    return [];
  };
  const wrapper = hasId(item) ? undefined : findKey(item, "function", "toolspec", "functiondeclarations");
  const inner = wrapper === undefined ? undefined : item[wrapper];
  if (wrapper !== undefined && isRecord(inner)) return [{ written: inner, path: [...path, wrapper] }];
  if (type === "function") return [{ written: untyped, path }];
  const hosted = hostedTools(item);
  hosted.forEach(skip);
  if (wrapper !== undefined && Array.isArray(inner)) return entriesOf(inner, [...path, wrapper], conformer);
  if (hosted.length > 0) return [];

  const [only, ...others] = Object.entries(item);
  const isSingle = only !== undefined && others.length === 0 && isRecord(only[1]) && !findKey(item, "schema");
  if (!isSingle) return [{ written: item, path }];
  return mayBeTool(only[1]) ? keyedEntry(only[0], only[1], [...path, only[0]], conformer) : skip(only[0]);
}

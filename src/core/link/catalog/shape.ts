import { closest, isRecord, type Json, type JsonObject, looseName } from "../../model/index.js";
import { establishedKey, TOOL_SCHEMA } from "./format.js";
import { TYPE_WORD } from "./parameters.js";

// Guesses about what a value is, for files that do not say.

export const ID_KEYS = ["toolid", "id", "name"];

/** The key of `record` that is one of `names` when letter case and separators are ignored. Earlier names win. */
export function findKey(record: JsonObject, ...names: string[]): string | undefined {
  const keys = Object.keys(record).filter((key) => !key.startsWith("_"));
  for (const name of names) {
    const key = keys.find((candidate) => candidate === name || looseName(candidate) === name);
    if (key !== undefined) return key;
  }
  return undefined;
}

export function hasId(value: JsonObject): boolean {
  return ID_KEYS.some((name) => typeof value[findKey(value, name) ?? ""] === "string");
}

function signs(value: JsonObject) {
  const fields = new Map(Object.entries(value).map(([key, member]) => [establishedKey(TOOL_SCHEMA, key), member]));
  return {
    described: typeof fields.get("description") === "string",
    implemented: typeof fields.get("module") === "string" || typeof (fields.get("schema") ?? undefined) === "object",
    onlyToolKeys: !fields.has(undefined),
  };
}

/** Where a tool may be: anything with one of a tool's keys, even misspelt. */
export function mayBeTool(value: Json | undefined): value is JsonObject {
  const isToolKey = (key: string) => establishedKey(TOOL_SCHEMA, key) ?? closest(key, ["description", "parameters"]);
  return isRecord(value) && Object.keys(value).some(isToolKey);
}

/** Where a tool is not expected: only what could hardly be anything else. */
export function looksLikeTool(value: Json | undefined): value is JsonObject {
  if (!isRecord(value)) return false;
  const { described, implemented, onlyToolKeys } = signs(value);
  return (described && implemented) || (onlyToolKeys && (described || implemented));
}

export function isSurelyTool(value: Json | undefined): boolean {
  if (!isRecord(value)) return false;
  const { described, implemented } = signs(value);
  return described && implemented;
}

/** A file that is one tool and nothing else. A catalog or a package.json also has a name and a description. */
export function isLoneTool(value: JsonObject): boolean {
  const { described, implemented } = signs(value);
  const isCatalog = findKey(value, "sources", "version") !== undefined || Object.values(value).some(isSurelyTool);
  return hasId(value) && (implemented || (described && !isCatalog));
}

/** A JSON Schema of an object, or a map or list of parameters. */
export function looksLikeSchema(value: Json): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (isRecord(value) && (isRecord(value.properties) || value.type === "object")) return true;
  const members = Object.values(value);
  const isTyped = (member: Json) => isRecord(member) && typeof member.type === "string" && TYPE_WORD.test(member.type);
  return members.some(isTyped) && members.every(isRecord);
}

import { isRecord, type JsonObject, looseName } from "../../model/index.js";
import { establishedKey, TOOL_SCHEMA } from "./format.js";
import { hasId, mayBeTool } from "./shape.js";

// What the providers' tool lists hold besides functions.

const HOSTED_TYPE =
  /^(tool_search|web_search|web_fetch|file_search|google_search|code_execution|code_interpreter|computer|text_editor|bash|memory|mcp)(_|$)/;

const GEMINI_FEATURE =
  /^(googlesearch(retrieval)?|googlemaps|enterprisewebsearch|retrieval|filesearch|urlcontext|codeexecution|computeruse|mcpservers)$/;

/** The names of the provider's own tools that a list item switches on. */
export function hostedTools(item: JsonObject): string[] {
  const { type } = item;
  if (typeof type !== "string") {
    return hasId(item)
      ? []
      : Object.keys(item).filter(
          (key) => item[key] !== null && GEMINI_FEATURE.test(looseName(key)) && !mayBeTool(item[key]),
        );
  }
  // A catalog's own tool may have a `type` too, but then it has both a name and something to say.
  const signs = Number(hasId(item)) + Number(mayBeTool(item));
  return /_\d{8}$/.test(type) || signs < (HOSTED_TYPE.test(type) ? 2 : 1) ? [type] : [];
}

/**
 * OpenAI's `custom` tool takes one text, which here becomes its one parameter. Anthropic uses that type for ordinary
 * functions, and they come back unchanged.
 */
export function readCustomTool(written: JsonObject): JsonObject {
  if (Object.keys(written).some((key) => (establishedKey(TOOL_SCHEMA, key) ?? "description") !== "description"))
    return written;
  const { format, ...rest } = written;
  // Chat Completions nests the grammar, and Responses does not.
  const { grammar, ...flat } = isRecord(format) ? format : ({ type: "text" } as JsonObject);
  return {
    ...rest,
    schema: { type: "object", properties: { input: { type: "string" } }, required: ["input"] },
    metadata: { free_text: { ...flat, ...(isRecord(grammar) && grammar) } },
  };
}

import { isReadOnly, type JsonObject, jsonEqual, type Tool, valueAt } from "../../core/model/index.js";
import { findBreaks } from "../../core/schema/index.js";
import { compileValue } from "../../pipeline/index.js";

export interface Drift {
  /** For the model, so it has none of the server's new words. */
  reason: string;
  /** For the operator. */
  detail?: string;
}

/** Why calls that fit `tool` may no longer be safe to send. `pinned` is what the server listed at the last sync. */
export async function driftOf(
  tool: Tool,
  pinned: JsonObject,
  live: JsonObject | undefined,
): Promise<Drift | undefined> {
  if (!live) return { reason: "its server no longer has it" };
  const claimsReadOnly = (listed: JsonObject) => valueAt(listed, ["annotations", "readOnlyHint"]) === true;
  if (isReadOnly(tool) && claimsReadOnly(pinned) && !claimsReadOnly(live)) {
    return { reason: "its server no longer marks it as read-only" };
  }
  if (jsonEqual(pinned.inputSchema, live.inputSchema)) return undefined;

  // The live schema is read as the pinned one was, with the same repairs and without the fixed arguments.
  const [name, inputSchema] = [tool.tool_id, live.inputSchema];
  const { manifest, diagnostics } = await compileValue(
    { tools: [{ name, inputSchema, fixed_arguments: tool.binding?.fixed_arguments }] },
    name,
    { lint: false },
  );
  const schema = manifest?.tools[0]?.input_schema;
  const reason = "its parameters have changed since the snapshot";
  if (!schema) return { reason, detail: diagnostics.find(({ severity }) => severity === "error")?.message };
  const [found] = findBreaks(tool.input_schema, schema);
  if (!found) return undefined;
  const detail =
    found.verdict === "breaking" ? `This call no longer works: ${JSON.stringify(found.witness)}` : found.reason;
  return { reason, detail };
}

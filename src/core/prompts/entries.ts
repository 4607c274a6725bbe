import { type CompressedTool, losslessDraft, summaryOf } from "../compress/index.js";
import { type Json, type Manifest, oneLine, type Tool } from "../model/index.js";
import { parameterOutline } from "./parameters.js";
import { signatureOf } from "./signature.js";
import { nameText } from "./type-text.js";

/** `offered` holds the ids of the tools in the prompt. No other tool may be named. */
export function fullEntry(manifest: Manifest, tool: Tool, offered: ReadonlySet<string>): string {
  const visible = (ids: readonly string[] = []) => ids.filter((id) => offered.has(id)).join(", ");
  const { description, input_schema } = losslessDraft(tool);
  const { input, expected_output } = tool.example_call ?? {};
  return [
    `#### ${tool.tool_id}${stabilityMark(tool)}`,
    description || summaryOf(manifest, tool),
    labelled("Use", tool.usage),
    labelled("Limits", tool.limitations),
    parameterOutline(input_schema),
    labelled("Returns", tool.output_type),
    labelled("Example", input),
    labelled("Example result", expected_output),
    labelled("Needs", visible(tool.dependencies)),
    labelled("Related", visible(tool.related)),
  ]
    .filter(Boolean)
    .join("\n");
}

export function signatureEntry(compact: CompressedTool): string {
  return `${signatureOf(compact)} // ${oneLine(compact.description)}${stabilityMark(compact.tool)}`;
}

export function summaryEntry(manifest: Manifest, tool: Tool): string {
  const required = (tool.input_schema.required ?? []).map(nameText).join(", ");
  const line = (...parts: string[]) => parts.filter(Boolean).map(asSentence).join(" ");
  return [
    `- ${tool.tool_id}${stabilityMark(tool)}: ${oneLine(summaryOf(manifest, tool))}`,
    line(required ? `Requires: ${required}` : "No required input", labelled("Returns", tool.output_type)),
    line(labelled("Use", tool.usage), labelled("Limits", tool.limitations)),
  ]
    .filter(Boolean)
    .join("\n  ");
}

function stabilityMark({ stability = "stable" }: Tool): string {
  return stability === "stable" ? "" : ` (${stability})`;
}

function labelled(label: string, value: Json | undefined): string {
  if (value === undefined || value === "") return "";
  return `${label}: ${typeof value === "string" ? value.trim() : JSON.stringify(value)}`;
}

function asSentence(text: string): string {
  return oneLine(text).replace(/[^.!?。！？]$/u, "$&.");
}

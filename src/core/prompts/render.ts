import { compressInSlices, toolSlices } from "../compress/index.js";
import { cachedForEach, type Manifest, type PromptMode, type Tool } from "../model/index.js";
import { fullEntry, signatureEntry, summaryEntry } from "./entries.js";
import { outline, paragraphs } from "./outline.js";
import { ownTool, toolIndex } from "./tool-index.js";

export interface PromptOptions {
  mode: PromptMode;
  /** Adds the catalog's `invocation_guide`. */
  invocationGuide?: boolean;
}

/** `tools` is what the model may see. No other tool is named, and a group with none of them counts as inactive. */
export function renderPrompt(manifest: Manifest, tools: readonly Tool[], options: PromptOptions): string {
  return frame(manifest, body(manifest, tools, options.mode), options);
}

/** Puts the catalog's own text around `parts`. A continuation follows a prompt that has said it already. */
export function frame(manifest: Manifest, parts: string[], { mode, invocationGuide }: PromptOptions): string {
  const conventions = manifest.conventions.map((convention) => `- ${convention.trim()}`).join("\n");
  const opening = mode === "continuation" ? [] : [manifest.preamble, conventions && `Conventions:\n${conventions}`];
  return paragraphs([...opening, ...parts, invocationGuide ? manifest.invocation_guide : undefined]);
}

export function rehydrationNotice(manifest: Manifest): string {
  return [
    "Your context was reset. Do not rely on what you remember of any tool's parameters.",
    `These are the tools of ${manifest.name}, version ${manifest.version}, digest ${manifest.digest}.`,
    `To check for changes later, give that digest to ${ownTool(manifest, "fetchToolManifest")}.`,
  ].join("\n");
}

function body(manifest: Manifest, tools: readonly Tool[], mode: PromptMode): string[] {
  const entriesOf = (entry: (tool: Tool) => string) =>
    cachedForEach(toolSlices(manifest, tools), mode, (some) => some.map(entry)).flat();
  switch (mode) {
    case "full": {
      const offered = new Set(tools.map((tool) => tool.tool_id));
      const entries = entriesOf((tool) => fullEntry(manifest, tool, offered));
      return listing(manifest, tools, entries, "\n\n");
    }
    case "signatures": {
      const { slices, instructions } = compressInSlices(manifest, tools, "compact");
      const entries = cachedForEach(slices, mode, (some) => some.map(signatureEntry));
      return [...listing(manifest, tools, entries.flat(), "\n"), instructions];
    }
    case "summary": {
      const entries = entriesOf((tool) => summaryEntry(manifest, tool));
      return listing(manifest, tools, entries, "\n");
    }
    case "condensed":
      return [toolIndex(manifest, tools)];
    case "continuation":
      return [`If you are unsure of a tool or its parameters, call ${ownTool(manifest, "help")}(topic). Do not guess.`];
    case "rehydration":
      return [rehydrationNotice(manifest), toolIndex(manifest, tools)];
  }
}

/** `entries` has one for each of `tools`. */
function listing(manifest: Manifest, tools: readonly Tool[], entries: readonly string[], gap: string): string[] {
  const entryOf = new Map(tools.map((tool, at) => [tool, entries[at]]));
  const parts = outline(manifest, tools).flatMap(({ group, heading, categories }) => {
    if (categories.length === 0) {
      return group.system_prompt_inactive ? [`## ${heading}`, group.system_prompt_inactive] : [];
    }
    return [
      `## ${heading}`,
      group.system_prompt_active ?? "",
      ...categories.flatMap((category) => [
        category.heading === undefined ? "" : `### ${category.heading}`,
        category.tools.map((tool) => entryOf.get(tool)).join(gap),
      ]),
    ];
  });
  return tools.length > 0 ? parts : [...parts, "No tools are available."];
}

import type { ContextValue, Manifest, SchemaObject, Tool } from "../model/index.js";
import { filterTools, getOwn, isInternal, type Json, toPointer } from "../model/index.js";
import { compareSchemas, sampleValue } from "../schema/index.js";
import type { ChangeDraft } from "./change.js";
import { contractDigest } from "./fingerprint.js";
import { differingKeys, missingFrom } from "./sets.js";
import { code, literals, opening } from "./wording.js";

/** Where one manifest offers its tools to a model. */
export class Availability {
  readonly tools: Tool[];
  readonly profiles: Map<string, Set<string>>;
  readonly #ids: Set<string>;
  readonly #needs: Map<string, string>;

  constructor(manifest: Manifest) {
    const { tools, blocked } = filterTools(manifest);
    this.tools = tools;
    this.#ids = idsOf(tools);
    this.#needs = new Map(blocked.map(({ tool_id, needs }) => [tool_id, needs]));
    this.profiles = new Map(
      Object.entries(manifest.profiles).map(([name, profile]) => [name, idsOf(filterTools(manifest, profile).tools)]),
    );
  }

  has({ tool_id }: Tool): boolean {
    return this.#ids.has(tool_id);
  }

  /** A host may call an internal tool, but nothing calls one that is switched off. */
  isCallable(tool: Tool): boolean {
    return tool.enabled !== false && !this.#needs.has(tool.tool_id);
  }

  whyNot(tool: Tool, now = ""): string {
    if (tool.enabled === false) return `is ${now}disabled`;
    const needs = this.#needs.get(tool.tool_id);
    if (needs === undefined) return `is ${now}internal, so no model sees it`;
    return `${now}needs ${code(needs)}, which is disabled`;
  }
}

function idsOf(tools: readonly Tool[]): Set<string> {
  return new Set(tools.map((tool) => tool.tool_id));
}

/** A break whose witness is any call to `tool`. */
export function lostCall(tool: Tool, draft: Omit<ChangeDraft, "severity">): ChangeDraft {
  return { ...draft, severity: "breaking", witness: anyCall(tool.input_schema), witness_kind: "ignored" };
}

/** Sampling is quick, and the comparison can also satisfy patterns and conditions. */
function anyCall(schema: SchemaObject): Json {
  const sample = sampleValue(schema);
  if (sample !== undefined) return sample;
  const found = compareSchemas(schema, false, { exact: true });
  return found.verdict === "breaking" ? found.witness : {};
}

export function toolAdded(tool: Tool, availability: Availability): ChangeDraft {
  const change = { kind: "tool-added", path: "/" } as const;
  const base = { ...change, detail: contractDigest(tool), legacy: [{ ...change, detail: tool.digest }] };
  if (!availability.has(tool))
    return { ...base, message: `New tool that ${availability.whyNot(tool)}.`, severity: "patch" };
  return { ...base, message: `New tool. ${opening(tool.summary ?? tool.description)}`.trim(), severity: "minor" };
}

export function toolRemoved(tool: Tool, successor: Tool | undefined): ChangeDraft {
  if (successor === undefined)
    return lostCall(tool, { kind: "tool-removed", path: "/", message: "The tool was removed." });
  const { tool_id } = successor;
  const message = `The tool was probably renamed to ${code(tool_id)}.`;
  return lostCall(tool, { kind: "tool-renamed", path: "/", message, renamed_to: tool_id, detail: tool_id });
}

/** Where a tool that both manifests have stopped or started being offered. */
export function availabilityChanges(old: Tool, next: Tool, before: Availability, after: Availability): ChangeDraft[] {
  const path = old.enabled === next.enabled && isInternal(old) !== isInternal(next) ? "/internal" : "/enabled";
  if ((before.has(old) && !after.has(next)) || (before.isCallable(old) && !after.isCallable(next))) {
    return [lostCall(old, { kind: "tool-disabled", path, message: `The tool ${after.whyNot(next, "now ")}.` })];
  }
  if (!after.has(next)) return [];
  if (!before.has(old))
    return [{ kind: "tool-enabled", path, message: "The tool is now available.", severity: "minor" }];

  const drafts = contextChanges(old, next);
  for (const [name, members] of after.profiles) {
    const [was, is] = [before.profiles.get(name)?.has(old.tool_id), members.has(next.tool_id)];
    if (was === undefined || was === is) continue;
    const base = {
      path: toPointer(["profiles", name]),
      message: `The tool ${is ? "joined" : "left"} profile ${code(name)}.`,
    };
    drafts.push(
      is
        ? { ...base, kind: "tool-joined-profile", severity: "minor" }
        : lostCall(old, { ...base, kind: "tool-left-profile" }),
    );
  }
  return drafts;
}

function contextChanges(old: Tool, next: Tool): ChangeDraft[] {
  // The filter compares context values as text.
  const texts = (values: ContextValue[]) => values.map(String);
  return differingKeys(old.when, next.when).map(([key, before]) => {
    const after = getOwn(next.when, key);
    const where = after ? `only where ${code(key)} is ${literals(after, "or")}` : `whatever ${code(key)} is`;
    const message = `The tool is now offered ${where}${before ? ` (was ${literals(before, "or")})` : ""}.`;
    const base = { kind: "context-changed", path: toPointer(["when", key]), message, detail: [after] } as const;
    const isNarrower = after && (!before || missingFrom(texts(after), texts(before)).length > 0);
    return isNarrower ? lostCall(old, base) : { ...base, severity: "minor" };
  });
}

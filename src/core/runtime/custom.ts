import type { Group, Manifest, Tool, ToolDefinition } from "../model/index.js";
import {
  type Diagnostic,
  diagnostic,
  didYouMean,
  helpPrefix,
  isRecord,
  LIMITS,
  listWords,
  plural,
  sealManifest,
  setOwn,
  ToolregError,
} from "../model/index.js";
import { validate } from "../schema/index.js";
import { GROUP } from "./custom-shape.js";
import { readCustomTool } from "./custom-tool.js";
import { withoutStaleCounts } from "./entry.js";
import { HELP_TOOLS } from "./help-tools.js";
import { checkedOptions, sentenceFor } from "./options.js";
import type { Scope } from "./scope.js";
import { jsonCopy } from "./trust.js";

/** A tool's fields as a manifest or a catalog spells them. Schemas may be in any dialect that a build reads. */
export interface CustomTool extends Partial<Omit<ToolDefinition, "input_schema" | "output_schema">> {
  input_schema?: object;
  output_schema?: object;
  [field: string]: unknown;
}

export interface Additions {
  tools?: readonly CustomTool[] | Record<string, CustomTool>;
  groups?: readonly (Group & { id: string })[] | Record<string, Group>;
}

/** What `registry.with` throws. It has every fault, for a form to show. */
export class InvalidToolsError extends ToolregError {
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: Diagnostic[]) {
    const lines = diagnostics.map(({ tool, message, fix }) =>
      [tool && `${tool}:`, message, fix].filter(Boolean).join(" "),
    );
    super([`The tools cannot be added (${plural(lines.length, "error")}):`, ...lines.slice(0, 20)].join("\n  "));
    this.diagnostics = diagnostics;
  }
}

const COLLECTION = { type: ["array" as const, "object" as const] };

/** The scope's manifest with more tools and groups. Its version is marked, as in `1.4.0+9f2c41d0`. */
export function withAdditions(scope: Scope, additions: Additions): Manifest {
  const given = checkedOptions("registry.with", additions, { tools: COLLECTION, groups: COLLECTION });
  const refuse = (problem: string) =>
    new InvalidToolsError([diagnostic("invalid-value", `The input is refused: ${problem}.`)]);
  const { tools: writtenTools = [], groups: writtenGroups = [] } = jsonCopy(given, refuse) as Additions;

  const { manifest } = scope;
  const read = entriesOf(writtenTools).map(([key, written]) => readCustomTool(written, key));
  const added = read.flatMap(({ tool }) => tool ?? []);
  const groups = { ...manifest.groups };
  const rejected = new Set(read.flatMap(({ tool, diagnostics }) => (tool ? [] : (diagnostics[0]?.tool ?? []))));
  const errors = [
    ...read.flatMap(({ diagnostics }) => diagnostics),
    ...entriesOf(writtenGroups).flatMap(([key, written]) => addGroup(groups, key, written)),
    ...nameProblems(manifest, added),
    ...dependencyProblems(scope, added, rejected),
  ].filter(({ severity }) => severity === "error");
  if (errors.length > 0) throw new InvalidToolsError(errors);

  const sealed = sealManifest({ ...manifest, groups }, [...manifest.tools, ...added], manifest.version);
  if (sealed.digest === manifest.digest) return manifest;
  const mark = sealed.digest.replace("sha256:", "").slice(0, 8);
  return withoutStaleCounts({ ...sealed, version: `${manifest.version.split("+")[0]}+${mark}` }, manifest);
}

function entriesOf(collection: object): [key: string | undefined, value: unknown][] {
  return Array.isArray(collection) ? collection.map((value) => [undefined, value]) : Object.entries(collection);
}

function addGroup(groups: Record<string, Group>, key: string | undefined, written: unknown): Diagnostic[] {
  const { id = key, ...group } = isRecord(written) ? written : {};
  if (!isRecord(written) || typeof id !== "string" || id === "") {
    return [diagnostic("invalid-value", "A group must be an object with an id.")];
  }
  if (Object.hasOwn(groups, id)) return [diagnostic("duplicate-key", `The group id ${JSON.stringify(id)} is taken.`)];
  setOwn(groups, id, group);
  return validate(GROUP, group).map(({ path, message }) =>
    diagnostic("invalid-value", sentenceFor({ path: ["groups", id, ...path], message })),
  );
}

function nameProblems(manifest: Manifest, added: readonly Tool[]): Diagnostic[] {
  if (manifest.tools.length + added.length > LIMITS.tools) {
    return [diagnostic("limit-exceeded", `A registry holds at most ${plural(LIMITS.tools, "tool")}.`)];
  }
  const own = Object.keys(HELP_TOOLS).map((name) => helpPrefix(manifest) + name);
  const taken = new Set([...own, ...manifest.tools.map((tool) => tool.tool_id)]);
  return added.flatMap(({ tool_id: tool }) => {
    if (taken.has(tool)) return diagnostic("duplicate-tool", "This id is taken.", { tool, fix: "Choose another." });
    taken.add(tool);
    return [];
  });
}

/** A dependency comes along with its tool, so one on a hidden tool would bring that into view. It counts as unknown. */
function dependencyProblems(scope: Scope, added: readonly Tool[], rejected: ReadonlySet<string>): Diagnostic[] {
  const known = new Set([...scope.tools, ...added].map((tool) => tool.tool_id));
  const problems = added.flatMap(({ tool_id: tool, dependencies }) =>
    dependencies.filter((id) => !known.has(id) && !rejected.has(id)).map((id) => ({ tool, id })),
  );
  const unknown = problems.map(({ tool, id }, index) => {
    const fix = index < 20 ? didYouMean(id, known) : undefined;
    return diagnostic("unknown-dependency", `There is no tool ${JSON.stringify(id)} to depend on.`, { tool, fix });
  });
  const stuck = inOrBehindCycles(added);
  if (stuck.length === 0) return unknown;
  const message = `The dependencies of ${listWords(stuck, 10)} go round in a circle.`;
  return [...unknown, diagnostic("dependency-cycle", message, { tool: stuck[0] })];
}

/** What is left after taking away, again and again, the tools that need none of the others. */
function inOrBehindCycles(tools: readonly Tool[]): string[] {
  const dependents = new Map<string, string[]>(tools.map((tool) => [tool.tool_id, []]));
  const waiting = new Map(
    tools.map((tool) => [tool.tool_id, new Set(tool.dependencies.filter((id) => dependents.has(id)))]),
  );
  for (const [id, needs] of waiting) for (const need of needs) dependents.get(need)?.push(id);
  const free = new Set([...waiting.keys()].filter((id) => waiting.get(id)?.size === 0));
  for (const id of free) {
    for (const dependent of dependents.get(id) ?? []) {
      const needs = waiting.get(dependent);
      if (needs?.delete(id) && needs.size === 0) free.add(dependent);
    }
  }
  return [...waiting.keys()].filter((id) => !free.has(id));
}

import type {
  Budgets,
  CodeInfo,
  CountTokens,
  DiagnosticDetails,
  Manifest,
  Path,
  Place,
  SchemaObject,
  Tool,
} from "../model/index.js";

/** One check, with a handler for each scale at which it looks. */
export interface Rule extends CodeInfo {
  kind: "rule";
  /** A plug-in's code starts with a name of its own, as in `acme/needs-owner`. */
  code: string;
  catalog?(context: RuleContext): void;
  tool?(tool: Tool, context: RuleContext): void;
  schema?(site: SchemaSite, context: RuleContext): void;
}

export const defineRule = (rule: Omit<Rule, "kind">): Rule => ({ ...rule, kind: "rule" });

/** One schema object in a tool's input schema. */
export interface SchemaSite {
  tool: Tool;
  node: SchemaObject;
  /** From the tool. */
  path: Path;
}

export interface RuleContext {
  manifest: Manifest;
  byId: ReadonlyMap<string, Tool>;
  ids: ReadonlySet<string>;
  /** The ids of tools that had an error before linting. They may be missing, or lack their schema. */
  faulty: ReadonlySet<string>;
  budgets: Budgets | undefined;
  /** Only there when the catalog has budgets. */
  count: CountTokens | undefined;
  /** `path` leads into `tool`, or without one into the catalog. */
  locate(tool: Tool | undefined, path: Path): Place;
  report(tool: Tool | undefined, path: Path, message: string, details?: DiagnosticDetails): void;
  /** "Did you mean …?", if a candidate is close. */
  suggest(word: string, candidates: ReadonlySet<string>): string | undefined;
}

/** Names a site for a message: `"filter.limit" of "search"`, or `"search"` at the root. */
export function nameOf({ tool, path }: SchemaSite): string {
  const names: string[] = [];
  for (let i = 1; i < path.length; i++) {
    if (path[i] === "properties" || path[i] === "$defs") names.push(String(path[++i]));
  }
  return names.length === 0 ? `"${tool.tool_id}"` : `"${names.join(".")}" of "${tool.tool_id}"`;
}

import type { Linked } from "../link/index.js";
import type { Catalog, CountTokens, Path, SchemaObject, Tool } from "../model/index.js";
import { type CacheInput, type Diagnostic, diagnostic, rationedClosest, unlessPassed } from "../model/index.js";
import { countRefs, definitionName, walkSchema } from "../schema/index.js";
import * as builtIn from "./built-in.js";
import type { Rule, RuleContext, SchemaSite } from "./rule.js";

export const RULES: readonly Rule[] = Object.values(builtIn);

/** Runs every rule. `earlier` tells which tools already have errors, whose consequences are not reported again. */
export function lint(
  linked: Linked,
  catalog: Catalog,
  earlier: Diagnostic[],
  count?: CountTokens,
  rules = RULES,
): Diagnostic[] {
  const { manifest } = linked;
  const locate: RuleContext["locate"] = (tool, path) =>
    tool ? linked.locate(tool.tool_id, path) : catalog.locate(path);
  const found: Diagnostic[] = [];
  let suggestionsSought = 0;
  const faulty = new Set(earlier.flatMap(({ severity, tool }) => (severity === "error" && tool ? tool : [])));
  const byId = new Map(manifest.tools.map((tool) => [tool.tool_id, tool]));
  const ids = new Set(byId.keys());

  const contextFor = ({ code, severity }: Rule, closest = rationedClosest()): RuleContext => ({
    manifest,
    byId,
    ids,
    faulty,
    budgets: catalog.header.build?.budgets,
    count,
    locate,
    report(tool, path, message, details) {
      found.push(diagnostic(code, message, { severity, ...locate(tool, path), tool: tool?.tool_id, ...details }));
    },
    suggest(word, candidates) {
      suggestionsSought++;
      const match = closest(word, candidates);
      return match === undefined ? undefined : `Did you mean "${match}"?`;
    },
  });
  const running = rules.map((rule) => ({ rule, context: contextFor(rule) }));
  const onSchemas = running.filter(({ rule }) => rule.schema);
  // What the built-in rules find nothing in is clean wherever it stands. A plug-in may read more than it is given.
  const areBuiltIn = running.every(({ rule }) => RULES.includes(rule) || !(rule.tool || rule.schema));
  const check = (inputs: CacheInput[], run: () => void) => {
    const before = found.length + suggestionsSought;
    if (!areBuiltIn) return run();
    unlessPassed(inputs, () => {
      run();
      // Suggestions are rationed over the whole catalog, so finding none proves nothing.
      return found.length + suggestionsSought === before;
    });
  };

  for (const { rule, context } of running) rule.catalog?.(context);
  for (const tool of manifest.tools) {
    check(["clean tool", tool.digest, faulty.has(tool.tool_id)], () => {
      for (const { rule, context } of running) rule.tool?.(tool, context);
      check(["clean schema", tool.input_schema], () =>
        forEachSite(tool, (site) => {
          for (const { rule, context } of onSchemas) rule.schema?.(site, context);
        }),
      );
    });
  }
  return found;
}

/** A definition that no call can reach is never sent to a model, so it is not worth a warning. */
function forEachSite(tool: Tool, visit: (site: SchemaSite) => void): void {
  const root = tool.input_schema;
  const reached = root.$defs && new Set([...countRefs(root).keys()].map(definitionName));
  const visitReached = (node: SchemaObject, path: Path) => {
    if (path[1] !== "$defs" || reached?.has(path[2] as string)) visit({ tool, node, path });
  };
  walkSchema(root, visitReached, ["input_schema"]);
}

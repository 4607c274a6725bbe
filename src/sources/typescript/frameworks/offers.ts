import type { CallExpression, NewExpression, Node } from "oxc-parser";
import { calleeName, type Module, type Site } from "../modules/index.js";
import { keyName } from "../syntax/index.js";
import { newDraft, type ToolDraft } from "../tools/index.js";
import {
  blame,
  type Env,
  is,
  isKnown,
  isPrimitive,
  listOf,
  type Possibility,
  possibleItems,
  possibleValues,
  siteIn,
  type Unknown,
  type Value,
} from "../values/index.js";
import type { Candidate } from "./candidate.js";
import { sitesOf } from "./contexts.js";
import { nameSlot } from "./fields.js";
import { possibleEntries } from "./lists.js";

/** A package's function that is handed whole tools: `generateText({ tools })`, `bindTools([…])` or `addTool(tool)`. */
export function offerCandidate(node: CallExpression | NewExpression, module: Module): Candidate | undefined {
  const name = calleeName(node, module) ?? "";
  const isMethod = node.callee.type === "MemberExpression" && /^(?:addTools?|bindTools)$/.test(name);
  const given = isMethod ? node.arguments[0] : node.arguments.map(toolsOption).find(Boolean);
  if (!given) return undefined;
  const read = (env: Env) => {
    if (isKnown(env.evaluator.evaluate(node.callee, env))) return [];
    const [site, value] = [siteIn(env, given), env.evaluator.evaluate(given, env)];
    if (is(value, "zod")) return [];
    const offered = possibleValues(name === "addTool" ? listOf(site, [value]) : value, site).flatMap(
      ({ value: tools, when }) =>
        namesIn(tools, site, env).map((draft) => ({ ...draft, conditions: [...when, ...draft.conditions] })),
    );
    // An empty list is still an offer, of nothing.
    return offered.length > 0 ? offered : [newDraft("", site)];
  };
  return { site: { module, node }, kind: "offer", isServed: isMethod && name !== "bindTools", read };
}

function toolsOption(options: Node): Node | undefined {
  const members = options.type === "ObjectExpression" ? options.properties : [];
  const option = members.find(
    (member) => member.type === "Property" && keyName(member.key, member.computed) === "tools",
  );
  return option?.type === "Property" ? option.value : undefined;
}

function namesIn(tools: Value, site: Site, env: Env): ToolDraft[] {
  const named = (id: string | Unknown, { value, when }: Possibility) => ({
    ...newDraft(id, site),
    origin: sitesOf(value)[0],
    conditions: when,
  });
  if (is(tools, "object")) return possibleEntries(tools, site, env).map((entry) => named(entry.key, entry));
  return possibleItems(tools, site).flatMap((item) =>
    isPrimitive(item.value) ? [] : named(toolName(item.value, site), item),
  );
}

/** In any framework's form. A provider's own tool, such as `{ type: "web_search" }`, has the empty name. */
function toolName(tool: Value, site: Site): string | Unknown {
  const args = is(tool, "unknown") ? tool.call?.args : [tool];
  if (!args) return blame(tool, site);
  if (typeof args[0] === "string") return args[0];
  const config = args.find((arg) => is(arg, "object"));
  const inner = (config?.slots.get("function") ?? config?.slots.get("toolSpec"))?.get() ?? config;
  const name = is(inner, "object") ? (nameSlot(inner) ?? inner.slots.get("id"))?.get() : undefined;
  return isKnown(name) ? (typeof name === "string" ? name : "") : blame(name, site);
}

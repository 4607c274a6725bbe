import { jsonEqual, type Manifest, type Tool } from "../model/index.js";
import { FORMAT_LIMITS, isAssertion, rewriteSchema } from "../schema/index.js";
import type { Change } from "./change.js";
import type { ChangeKind } from "./kinds.js";
import { rulesOf } from "./waiver-scope.js";

/** What schema generators write although it rules out no call that anyone makes. */
const NOISE: [keyword: string, value: unknown][] = [
  ["minimum", Number.MIN_SAFE_INTEGER],
  ["maximum", Number.MAX_SAFE_INTEGER],
  ["propertyNames", { type: "string" }],
  ["additionalProperties", true],
  ["additionalProperties", {}],
];

const isRule = (keyword: string) => keyword === "$defs" || isAssertion(keyword) || FORMAT_LIMITS.includes(keyword);

/** The tool with no more of its schemas than decides which calls it accepts. */
export function withInputRulesOnly(tool: Tool, exact: boolean): Tool {
  const input_schema = rewriteSchema(rulesOf(tool.input_schema, isRule), (node, path) => {
    for (const [keyword, value] of NOISE) if (jsonEqual(node[keyword], value)) delete node[keyword];
    // Callers send only declared properties, so it does not matter whether a generator forbids the others.
    const declaresProperties = path.length === 0 || Object.keys(node.properties ?? {}).length > 0;
    if (!exact && declaresProperties && node.additionalProperties === false) delete node.additionalProperties;
    return node;
  });
  return { ...tool, input_schema, output_schema: undefined };
}

export function withUnreadInputsOnly(manifest: Manifest): Manifest {
  const unread = manifest.unread?.filter(({ field = "enabled" }) => field === "input_schema" || field === "enabled");
  return { ...manifest, unread };
}

const ABOUT_CALLS: ChangeKind[] = [
  "tool-added",
  "tool-removed",
  "tool-renamed",
  "tool-disabled",
  "tool-enabled",
  "route-changed",
  "fixed-argument-changed",
  "unread-code-changed",
];

export function concernsCalls({ kind, severity }: Pick<Change, "kind" | "severity">): boolean {
  return severity !== "patch" && (kind.startsWith("parameter-") || ABOUT_CALLS.includes(kind));
}

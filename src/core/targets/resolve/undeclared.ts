import type { Json, JsonObject, Path, Schema, SchemaObject } from "../../model/index.js";
import { closest, getOwn, listWords, looseName } from "../../model/index.js";
import { matchesPattern, type Violation } from "../../schema/index.js";
import type { WireKeys } from "./keys.js";
import { type CallSchema, declares, memberSchemas, requires } from "./schema.js";

/**
 * What to do with an argument that the schema neither declares nor says that it takes. A tool ignores such an argument,
 * so `dry_run` for `dryRun` would do for real what was meant as a trial.
 */
export type UnknownArguments = "near-miss" | "refuse" | "allow";

const MAX_FOUND = 20;

export function undeclaredArguments(
  schema: CallSchema,
  call: JsonObject,
  policy: UnknownArguments,
  keys: WireKeys,
): Violation[] {
  const found: Violation[] = [];
  const visit = (value: Json, schemas: Schema[], path: Path) => {
    if (typeof value !== "object" || value === null || schemas.length === 0) return;
    const nodes = schema.nodes(schemas, value);
    for (const [step, member] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      if (found.length >= MAX_FOUND) return;
      const isUnknown = typeof step === "string" && member !== undefined && !takes(nodes, step);
      const advice = isUnknown ? adviceOn(step, value as JsonObject, nodes, path) : undefined;
      if (advice)
        found.push({ path: [...path, step], keyword: "properties", message: `is not a known property. ${advice}` });
      else if (typeof member === "object") visit(member, memberSchemas(nodes, step), [...path, step]);
    }
  };

  const adviceOn = (key: string, object: JsonObject, nodes: SchemaObject[], path: Path) => {
    const asSent = (name: string) => String(keys.wirePath([...path, name]).at(-1));
    const known = [...new Set(nodes.flatMap(namesIn))];
    const meant = nearest(key, known.filter((name) => getOwn(object, name) === undefined).map(asSent));
    if (meant !== undefined) return `Did you mean "${meant}"?`;
    // A nested object that declares nothing is there to hold any keys.
    if (policy !== "refuse" || (known.length === 0 && path.length > 0)) return undefined;
    return known.length > 0 ? `Use only ${listWords(known.map(asSent), 30)}` : "Send no arguments";
  };

  if (policy !== "allow") visit(call, [schema.root], []);
  return found;
}

function namesIn({ properties = {}, required = [] }: SchemaObject): string[] {
  return [...Object.keys(properties).filter((name) => properties[name] !== false), ...required];
}

function takes(nodes: readonly SchemaObject[], key: string): boolean {
  const takesOthers = (node: SchemaObject) =>
    (node.additionalProperties ?? node.unevaluatedProperties ?? node.propertyNames) ||
    Object.keys(node.patternProperties ?? {}).some((pattern) => matchesPattern(pattern, key));
  return declares(nodes, key) || requires(nodes, key) || nodes.some(takesOthers);
}

/** `closest` allows a short word no edit, but `tag` for `tags` and `ids` for `id` are common slips. */
function nearest(key: string, names: string[]): string | undefined {
  const singular = (name: string) => looseName(name).replace(/s$/, "");
  return closest(key, names) ?? names.find((name) => singular(name) === singular(key) || closest(name, [key]));
}

import type { Site } from "../modules/index.js";
import type { Unknown, ZodValue } from "../values/index.js";
import type { ZodVersion } from "./library.js";

/**
 * What a replayed schema lacks, kept beside the real object. It thus follows the schema through `.shape`, `.extend`
 * and `.pick`, and a tool is only told of the parts that it ends up with.
 */
const problems = new WeakMap<object, Unknown[]>();
const sites = new WeakMap<object, Site>();

export function problemsOf(schema: object): readonly Unknown[] {
  return problems.get(schema) ?? [];
}

export function attachProblems(schema: object, added: readonly Unknown[]): void {
  if (added.length > 0) problems.set(schema, [...new Set([...problemsOf(schema), ...added])]);
}

/** Where the schema was built. */
export function siteOfSchema(schema: object): Site | undefined {
  return sites.get(schema);
}

export function zodValue(schema: object, version: ZodVersion, site: Site): ZodValue {
  if (!sites.has(schema)) sites.set(schema, site);
  return { kind: "zod", site, version, schema };
}

export function inexpressible(site: Site, reason = "has no JSON Schema form"): Unknown {
  return { kind: "unknown", site, reason, warning: "inexpressible-refinement", inputs: [] };
}

import type { Binding, CatalogHeader, Manifest, Schema, SchemaObject, Tool } from "../core/model/index.js";
import { append, compareText, FIRST_VERSION, isRecord, releaseOf, withoutUndefined } from "../core/model/index.js";
import { countRefs, definitionName, refTo, walkSchema } from "../core/schema/index.js";

/** What a catalog says beside its content, and a manifest does not hold. */
export type CatalogSettings = Pick<CatalogHeader, "build" | "rules" | "gate" | "accepted_changes">;

/** The catalog that builds to `manifest`, in the usual spellings and with nothing at its default. */
export function catalogOf(manifest: Manifest, settings: CatalogSettings = {}): object {
  const { name, version, preamble, invocation_guide, conventions, categories, groups, topics, profiles } = manifest;
  const shared = sharedDefinitions(manifest.tools);
  const header = withoutEmpty({
    name,
    version: releaseOf(version) === FIRST_VERSION ? undefined : releaseOf(version),
    ...{ preamble, invocation_guide, conventions, categories, groups, topics, profiles },
    build: { versioning: "release", ...manifest.build, ...settings.build },
    rules: settings.rules,
    gate: settings.gate,
    accepted_changes: settings.accepted_changes,
  });
  const tools = Object.fromEntries(manifest.tools.map((tool) => [tool.tool_id, entryOf(tool, shared)]));
  const $defs = Object.fromEntries([...shared].sort(([a], [b]) => compareText(a, b)));
  return { ...header, tools, ...withoutEmpty({ $defs }) };
}

function entryOf(tool: Tool, shared: Map<string, Schema>): object {
  const { tool_id, digest, tokens, input_schema, output_schema, output_type, example_call, binding, ...rest } = tool;
  const { description, dependencies, title, ...others } = rest;
  return withoutUndefined({
    ...withoutEmpty({ title, description: description || undefined, ...others, dependencies }),
    output_format: output_type,
    schema: withoutShared(input_schema, shared),
    output_schema: output_schema && withoutShared(output_schema, shared),
    sample_call: example_call,
    ...bindingFields(binding),
  });
}

/** A catalog has keys of its own for a binding to code. */
function bindingFields(binding: Binding = {}): object {
  const isCode = ([key, value]: [string, unknown]) =>
    /^(module|class|function)$/.test(key) && typeof value === "string";
  return Object.entries(binding).every(isCode) ? binding : { binding };
}

function withoutEmpty(fields: object): object {
  const isEmpty = (value: unknown) => (isRecord(value) || Array.isArray(value)) && Object.keys(value).length === 0;
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined && !isEmpty(value)));
}

/** The definitions that several schemas use, and that mean the same in all of them. They are written once. */
function sharedDefinitions(tools: readonly Tool[]): Map<string, Schema> {
  const seen = new Map<string, { schema: Schema; text: string; users: number }>();
  const local = new Set<string | undefined>([undefined]);
  for (const root of tools.flatMap(({ input_schema, output_schema }) => [input_schema, output_schema ?? {}])) {
    const used = root.$defs && countRefs(root);
    for (const [name, schema] of Object.entries(root.$defs ?? {})) {
      const text = JSON.stringify(schema);
      const first = seen.get(name) ?? { schema, text, users: 0 };
      if (used?.has(refTo(name))) first.users++;
      if (first.text !== text) local.add(name);
      seen.set(name, first);
    }
  }
  // What refers to a tool's own root, or to a definition that stays with the tool, has to stay too.
  const referrers = new Map<string | undefined, string[]>();
  for (const [name, { schema, users }] of seen) {
    if (users < 2) local.add(name);
    walkSchema(schema, ({ $ref }) => {
      if ($ref !== undefined) append(referrers, definitionName($ref), name);
    });
  }
  for (const name of local) for (const referrer of referrers.get(name) ?? []) local.add(referrer);
  return new Map([...seen].filter(([name]) => !local.has(name)).map(([name, { schema }]) => [name, schema]));
}

/** A build copies a shared definition only into the schemas that reach it, so an unused one stays where it is. */
function withoutShared(schema: SchemaObject, shared: Map<string, Schema>): SchemaObject {
  if (!schema.$defs) return schema;
  const used = countRefs(schema);
  const own = Object.entries(schema.$defs).filter(([name]) => !(shared.has(name) && used.has(refTo(name))));
  return withoutUndefined({ ...schema, $defs: own.length > 0 ? Object.fromEntries(own) : undefined });
}

import type { DeclaredFields, SchemaObject, Tool } from "../model/index.js";
import {
  cached,
  compactCopy,
  type Diagnostic,
  diagnostic,
  hasErrors,
  isForAppsOnly,
  toolDigest,
  withoutUndefined,
  withSchemaDigests,
} from "../model/index.js";
import { schemaConflict } from "./conflict.js";
import { applyFixedArguments } from "./fixed-arguments.js";
import { withFlags } from "./flags.js";
import type { MergedTool } from "./merge.js";
import type { SchemaField, SchemaLinker } from "./schemas.js";

export interface Surroundings {
  schemas: SchemaLinker;
  /** Another tool, from a source, whose id `id` may be a slip for. */
  importedLike(id: string): string | undefined;
}

/** A tool whose schema is missing or has errors gets one without parameters, so that the rest is still checked. */
export function linkTool(merged: MergedTool, { schemas, importedLike }: Surroundings, found: Diagnostic[]): Tool {
  const { id, fields, locate, entry, gaps = [] } = merged;
  for (const gap of gaps) if (entry?.fields[gap.field] === undefined) found.push({ ...gap.diagnostic, tool: id });

  const isEmpty = Object.keys(fields.input_schema ?? {}).every((keyword) => keyword === "$schema");
  if (isEmpty && !gaps.some((gap) => gap.field === "input_schema" && gap.diagnostic.code !== "unread-schema")) {
    const message = `"${id}" has ${fields.input_schema ? "an empty" : "no"} schema, so a model is told of no parameters.`;
    const meant = fields.description === undefined ? importedLike(id) : undefined;
    const fix = meant
      ? `Did you mean to add to the imported tool "${meant}"?`
      : "Add a `schema`. For a tool without parameters, write { type: object, properties: {} }.";
    found.push(diagnostic("missing-schema", message, { ...locate(["input_schema"]), tool: id, fix }));
  }
  const agreed = agreedSchema(merged, "input_schema", schemas, found);
  const input = agreed ?? { type: "object", properties: {} };
  const { example_call: sample, fixed_arguments } = fields;
  const called = { ...fields };
  if (sample) called.example_call = { ...sample, input: withFlags(input, sample.input) };
  if (fixed_arguments) called.fixed_arguments = withFlags(input, fixed_arguments);
  const fixed = applyFixedArguments({ id, fields: called, locate }, input, found);
  const output = agreedSchema(merged, "output_schema", schemas, found);
  const definition = inCanonicalForm(id, fixed.fields, fixed.schema, output);
  const digest = cached(["digest", withSchemaDigests(definition)], () => toolDigest(definition));
  return Object.assign(definition, { digest });
}

function agreedSchema(merged: MergedTool, field: SchemaField, schemas: SchemaLinker, found: Diagnostic[]) {
  const schema = schemas.link(merged, field, found);
  const { source, entry } = merged;
  const gaps = source?.gaps?.flatMap((gap) => (gap.field === field ? gap.diagnostic : [])) ?? [];
  // Where the source's schema could not be read, the catalog's is the way out and has nothing to agree with.
  if (!schema || !entry?.fields[field] || !source || hasErrors(gaps)) return schema;
  const other = schemas.link(source, field, []);
  const saysSomething = other && Object.keys(source.fields[field] ?? {}).some((keyword) => keyword !== "$schema");
  const theirs = saysSomething && { declaration: source, schema: other, isLoose: gaps.length > 0 };
  const conflict = theirs && schemaConflict(field, { declaration: entry, schema }, theirs);
  if (conflict) found.push(conflict);
  return schema;
}

/** One order of keys, and no field at its default, so that tools which mean the same are the same bytes. */
function inCanonicalForm(id: string, fields: DeclaredFields, input: SchemaObject, output: SchemaObject | undefined) {
  const list = (items: string[] = []) => (items.length > 0 ? [...new Set(items)] : undefined);
  const map = <T extends object>(record: T | undefined) => (Object.keys(record ?? {}).length > 0 ? record : undefined);
  return withoutUndefined({
    tool_id: id,
    title: fields.title || undefined,
    description: compactCopy(fields.description ?? ""),
    summary: fields.summary || undefined,
    usage: fields.usage || undefined,
    limitations: fields.limitations || undefined,
    input_schema: input,
    output_schema: output,
    input_format: fields.input_format || undefined,
    output_type: fields.output_type || undefined,
    category: fields.category || undefined,
    group: fields.group || undefined,
    tags: list(fields.tags),
    dependencies: list(fields.dependencies) ?? [],
    related: list(fields.related),
    goals: list(fields.goals),
    when: map(fields.when),
    core: fields.core || undefined,
    internal: isForAppsOnly(fields) ? fields.internal : fields.internal || undefined,
    enabled: fields.enabled === false ? false : undefined,
    stability: fields.stability === "stable" ? undefined : fields.stability,
    level: fields.level,
    example_call: fields.example_call,
    annotations: map(fields.annotations),
    metadata: map(fields.metadata),
    binding: map(fields.binding),
  });
}

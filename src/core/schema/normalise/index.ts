import { CODES, isRecord, type SchemaObject, toPointer } from "../../model/index.js";
import { Conversion, report } from "./convert.js";
import { type Definition, leadingTo, loopingReferences, reachableFrom } from "./definitions.js";
import type { SchemaProblem } from "./problem.js";

export { splitFragment } from "./document.js";
export { alsoRequire, isAssertion } from "./keywords.js";

export type { SchemaProblem };

export interface Normalised {
  schema: SchemaObject;
  problems: SchemaProblem[];
}

/**
 * Brings a schema of any supported dialect into normal form (see `Schema`). Malformed keyword values are left for
 * the meta-schema to find. `sharedDefs` are copied in where a reference reaches them.
 */
export function normaliseSchema(
  authored: unknown,
  { sharedDefs = {} }: { sharedDefs?: Record<string, unknown> } = {},
): Normalised {
  if (typeof authored === "boolean") return { schema: authored ? {} : { not: {} }, problems: [] };
  if (!isRecord(authored)) {
    return { schema: {}, problems: [{ code: "invalid-schema", message: "A schema must be an object.", path: [] }] };
  }
  const { root, definitions } = new Conversion(authored, sharedDefs);
  for (const [definition, { path }] of loopingReferences(definitions)) {
    report(definition, path, {
      code: "ref-loop",
      message: "This reference leads back to itself without going into a property or an item, so no check would end.",
      fix: "Let the recursion pass through `properties` or `items`.",
    });
  }

  const used = reachableFrom(root);
  const unused = [...definitions].filter((definition) => !used.has(definition));
  const dropped = leadingTo(unused.filter(firstError), unused);
  const kept = [...definitions].filter((definition) => definition !== root && !dropped.has(definition));
  const problems = [...[...used].flatMap(({ problems }) => problems), ...[...dropped].map(explainDropped)];
  return { schema: assemble(root, kept), problems: distinct(problems) };
}

function firstError({ problems }: Definition): SchemaProblem | undefined {
  return problems.find(({ code }) => CODES[code].severity === "error");
}

function explainDropped(definition: Definition): SchemaProblem {
  const { message = "It refers to a broken definition.", path } = firstError(definition) ?? {};
  return {
    code: "broken-definition",
    message: `The unused definition "${definition.name}" was left out. ${message}`,
    path: path ?? definition.reachedAt ?? definition.path,
    fix: "Repair it or delete it.",
  };
}

/** Puts the definitions where the author had them. */
function assemble(root: Definition, definitions: Definition[]): SchemaObject {
  const schema = root.schema as SchemaObject;
  if (definitions.length === 0) return schema;
  // An OpenAPI-style `components` block was only there to be referred to.
  if (definitions.some(({ path }) => path[0] === "components")) delete schema.components;
  const authoredKeys = Object.keys(root.document.root);
  const position = authoredKeys.findIndex((key) => key === "$defs" || key === "definitions");
  const following = position < 0 ? [] : authoredKeys.slice(position);
  const entries = Object.entries(schema);
  const at = entries.findIndex(([key]) => following.includes(key));
  const $defs = Object.fromEntries(definitions.map(({ name, schema }) => [name, schema]));
  return Object.fromEntries(entries.toSpliced(at < 0 ? entries.length : at, 0, ["$defs", $defs]));
}

/** A schema that a pointer leads to is converted twice: where it stands, and as a definition. */
function distinct(problems: SchemaProblem[]): SchemaProblem[] {
  return [...new Map(problems.map((problem) => [`${toPointer(problem.path)} ${problem.message}`, problem])).values()];
}

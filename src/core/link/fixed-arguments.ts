import type { Declaration, DeclaredFields, Diagnostic, JsonObject, Schema, SchemaObject } from "../model/index.js";
import { asObject, diagnostic, didYouMean, getOwn, mapValues, memoize, withoutUndefined } from "../model/index.js";
import {
  accepts,
  alsoRequire,
  countRefs,
  definitionName,
  forEachSubschema,
  IN_PLACE,
  isAssertion,
  mapSubschemas,
  refTo,
  resolveRef,
  rewriteSchema,
  validate,
} from "../schema/index.js";

// A fixed argument leaves the schema here, so nothing downstream can show it to a model. Its value goes to the binding,
// from which `resolveCall` fills it in.

/** The tool's fields and schema with its `fixed_arguments` applied. */
export function applyFixedArguments(
  { id, fields, locate }: Declaration,
  schema: SchemaObject,
  found: Diagnostic[],
): { fields: DeclaredFields; schema: SchemaObject } {
  const fixed = fields.fixed_arguments ?? {};
  const names = Object.keys(fixed);
  if (names.length === 0) return { fields, schema };
  const report = (
    path: string[],
    message: string,
    fix: string,
    code: "invalid-value" | "misspelt-key" = "invalid-value",
  ) => found.push(diagnostic(code, message, { ...locate(["fixed_arguments", ...path]), tool: id, fix }));

  const declared = parameterNames(schema);
  if (names.every((name) => !declared.has(name) && !didYouMean(name, declared))) {
    // Older catalogs may use the key for data of their own.
    const message = `"fixed_arguments" names no parameter of "${id}", so it has no effect; it is kept in the tool's metadata.`;
    report([], message, "Name parameters that the schema declares.", "misspelt-key");
    return { fields: { ...fields, metadata: { fixed_arguments: fixed, ...fields.metadata } }, schema };
  }
  for (const name of names.filter((one) => !declared.has(one))) {
    report([name], `"${id}" has no parameter "${name}" to fix.`, didYouMean(name, declared) ?? "Remove it.");
  }
  const rest = withValues(schema, fixed);
  if (rest === false) {
    const violation = validate(schema, fixed).find(({ path }) => names.includes(String(path[0])));
    const cause = violation ? `: "${violation.path.join(".")}" ${violation.message.replace(/[.?]$/, "")}` : "";
    report(
      violation ? [String(violation.path[0])] : [],
      `No call to "${id}" can pass with its fixed arguments${cause}.`,
      "Correct the value.",
    );
    return { fields, schema };
  }
  const { binding, example_call } = fields;
  const changed = {
    binding: { ...binding, fixed_arguments: { ...binding?.fixed_arguments, ...fixed } },
    example_call: example_call && { ...example_call, input: without(example_call.input, names) },
  };
  return { fields: { ...fields, ...changed }, schema: asObject(rest) };
}

function without<T>(record: Record<string, T>, names: readonly string[]): Record<string, T> {
  return Object.fromEntries(Object.entries(record).filter(([name]) => !names.includes(name)));
}

function parameterNames(root: SchemaObject): Set<string> {
  const nodes = new Set<Schema>([root]);
  const names = new Set<string>();
  for (const node of nodes) {
    if (typeof node === "boolean") continue;
    for (const name of [...Object.keys(node.properties ?? {}), ...(node.required ?? [])]) names.add(name);
    if (node.$ref !== undefined) nodes.add(resolveRef(root, node.$ref) ?? true);
    forEachSubschema(node, (child, keyword) => IN_PLACE.has(keyword) && nodes.add(child));
  }
  return names;
}

/** The schema that takes a call exactly when `original` takes that call together with `fixed`. */
export function withValues(original: SchemaObject, fixed: JsonObject): Schema {
  const root = withoutRootReferences(original);
  const specialise = (schema: Schema): Schema => (typeof schema === "boolean" ? schema : specialiseObject(schema));
  const specialiseObject = memoize((node: SchemaObject): Schema => {
    const { properties, patternProperties, additionalProperties, propertyNames, maxProperties, $ref, ...others } = node;
    const aboutMembers = { properties, patternProperties, additionalProperties, propertyNames, maxProperties };
    if (!accepts(root, fixed, withoutUndefined(aboutMembers))) return false;
    const { $ref: _, ...rest } = mapSubschemas(node, (child, keyword) =>
      IN_PLACE.has(keyword) ? specialise(child) : child,
    );
    const own = withoutNames(rest, fixed);
    if ($ref === undefined) return simplified(own);
    // The definition may also describe nested values, which keep the parameter, so it is copied here.
    const target = specialise(resolveRef(root, $ref) ?? true);
    const isBare =
      typeof target === "object" && !Object.keys(others).some((keyword) => isAssertion(keyword) && keyword !== "type");
    return simplified(isBare ? { ...target, ...own } : alsoRequire(own, target));
  });
  const result = specialise(root);
  return typeof result === "boolean" ? result : withoutOrphans(result, root);
}

function withoutNames(original: SchemaObject, fixed: JsonObject): SchemaObject {
  const names = Object.keys(fixed);
  const free = (list: string[]) => list.filter((name) => !names.includes(name));
  const { properties, required = [], dependentRequired, dependentSchemas, minProperties, maxProperties } = original;
  const needed = free([...new Set([...required, ...names.flatMap((name) => getOwn(dependentRequired, name) ?? [])])]);
  const filled = <T extends object>(value: T | undefined) => (Object.keys(value ?? {}).length > 0 ? value : undefined);
  const node = withoutUndefined({
    ...original,
    properties: properties && without(properties, names),
    required: filled(needed),
    dependentRequired: filled(mapValues(without(dependentRequired ?? {}, names), free)),
    dependentSchemas: filled(without(dependentSchemas ?? {}, names)),
    minProperties: minProperties && Math.max(0, minProperties - names.length),
    maxProperties: maxProperties && maxProperties - names.length,
    examples: original.examples?.map((call) =>
      call && typeof call === "object" ? without(call as JsonObject, names) : call,
    ),
  });
  return names
    .flatMap<Schema>((name) => getOwn(dependentSchemas, name) ?? [])
    .reduce(alsoRequire, node as SchemaObject);
}

const isVacuous = (schema: Schema | undefined) =>
  schema === true ||
  (typeof schema === "object" &&
    Object.entries(schema).every(
      ([keyword, value]) => keyword === "properties" && Object.keys(value as object).length === 0,
    ));

/** Takes out the branches and conditions that the fixed values have decided. */
function simplified(original: SchemaObject): Schema {
  let node = { ...original };
  if (node.if === false || isVacuous(node.if)) {
    const { if: condition, then = true, else: otherwise = true, ...rest } = node;
    node = alsoRequire(rest, condition === false ? otherwise : then);
  }
  if (node.allOf?.includes(false) || isVacuous(node.not)) return false;
  if (node.not === false) delete node.not;
  node.allOf &&= node.allOf.filter((part) => !isVacuous(part));
  if (!node.allOf?.length) delete node.allOf;
  for (const keyword of ["anyOf", "oneOf"] as const) {
    const branches = node[keyword]?.filter((branch) => branch !== false);
    if (branches?.length === 0) return false;
    if (branches) node[keyword] = branches;
  }
  return node;
}

/** In a recursive schema, nested values go on pointing at the whole of it. */
function withoutRootReferences(root: SchemaObject): SchemaObject {
  if (!countRefs(root).has("#")) return root;
  let name = "Nested";
  while (getOwn(root.$defs, name) !== undefined) name += "_";
  const { $defs, ...body } = rewriteSchema(root, (node) => (node.$ref === "#" ? { ...node, $ref: refTo(name) } : node));
  return { ...body, $defs: { ...$defs, [name]: body } };
}

/** A definition that was copied and is no longer used would still show the parameter. */
function withoutOrphans(schema: SchemaObject, original: SchemaObject): SchemaObject {
  const used = countRefs(schema);
  const orphans = [...countRefs(original).keys()].flatMap((ref) => (used.has(ref) ? [] : (definitionName(ref) ?? [])));
  const { $defs = {}, ...body } = schema;
  // An unused definition may point at an orphan, so only those in use stay.
  const kept = Object.entries($defs).filter(([name]) => used.has(refTo(name)));
  return orphans.length === 0 ? schema : kept.length > 0 ? { ...body, $defs: Object.fromEntries(kept) } : body;
}

import { type Diagnostic, isRecord, type JsonObject, type Path } from "../../../core/model/index.js";
import { readArgumentList, readSchemaMap } from "../../catalog/index.js";
import { fieldsOf, lastName, type Machine, toJson, type Value } from "../evaluate/index.js";
import { dynamicSchema, dynamicValue, type Finding, unknownSchema } from "../findings.js";
import { isFactoryClass, libraryName, originOf, recordOf, SchemaBuilder } from "../schema/index.js";
import { quote, type Span } from "../syntax/index.js";

/** Keywords without which a schema still names every parameter and its type. */
const DETAILS =
  /^(description|title|default|examples?|enum|pattern|format|(min|max)(imum|Length|Items)|exclusiveM(in|ax)imum)$/;

/** Not to be used if one of the findings is an error. */
export interface ReadSchema {
  schema: Record<string, unknown>;
  findings: Finding[];
  locate(path: Path): Span;
}

/** A schema that is given as data, as a model, or as a dict of types. */
export function readGivenSchema(machine: Machine, given: Value, injected?: Iterable<string>): ReadSchema {
  // Bedrock wraps it.
  const value = (given.kind === "dict" && given.entries.size === 1 && given.entries.get("json")?.value) || given;
  const origin = originOf(value);
  const builder = new SchemaBuilder(machine, injected);
  const scope = machine.modules.scopeOf(value.at);
  if (origin.kind === "class" || isFactoryClass(origin) || lastName(origin) === "BaseModel") {
    const fields = origin.kind === "class" ? fieldsOf(origin) : undefined;
    const locate = ([, name]: Path) => fields?.get(String(name))?.name ?? value.at;
    return { schema: builder.rootOf({ type: value, scope }), findings: builder.findings, locate };
  }
  const entries = value.kind === "dict" && !value.unknownPart ? [...value.entries] : [];
  if (entries.length === 0 || !entries.every(([, entry]) => isType(entry.value))) return readData(value);
  const members = entries.map(([name, entry]) => ({ name, hint: { type: entry.value, scope } }));
  const schema = builder.finish(recordOf(builder, members));
  return { schema, findings: builder.findings, locate: ([, ...path]) => spanAt(value, path) };
}

function isType(value: Value): boolean {
  const origin = originOf(value);
  return origin.kind === "class" || origin.kind === "union" || libraryName(origin) !== undefined;
}

function readData(value: Value): ReadSchema {
  const noticed = new Set<Diagnostic>();
  const { value: json, blocker } = toJson(value, {
    visit: (dict) => {
      for (const finding of dict.findings ?? []) noticed.add(finding);
    },
    mayOmit(key, parent, unseen, whole) {
      const isDetail = DETAILS.test(key) && !/^(properties|\$defs|definitions)$/.test(parent ?? "properties");
      if (isDetail) noticed.add(dynamicValue(`value of "${key}"`, unseen, whole));
      return isDetail;
    },
  });
  const findings = [...noticed];
  const refuse = () => findings.push(dynamicSchema(`${quote(value.at)} is not a schema`, value));
  const read = Array.isArray(json) ? readArgumentList(json, refuse) : isRecord(json) ? readSchemaMap(json) : undefined;
  if (blocker) findings.push(unknownSchema(blocker));
  else if (!read) refuse();
  const schema = read?.schema ?? {};
  if (read?.shorthand) freeNullable(schema);
  return { schema, findings, locate: (path) => spanAt(value, read?.written(path) ?? []) };
}

/** In a map of parameters, as smolagents has it, `nullable` is how one is made optional. */
function freeNullable(schema: JsonObject): void {
  const properties = schema.properties as Record<string, JsonObject>;
  if (Array.isArray(schema.required))
    schema.required = schema.required.filter((name) => properties[String(name)]?.nullable !== true);
}

function spanAt(root: Value, path: Path): Span {
  let [value, span] = [root, root.at];
  for (const step of path) {
    const entry = value.kind === "dict" ? value.entries.get(String(step)) : undefined;
    const next = entry?.value ?? (value.kind === "sequence" ? value.items[Number(step)] : undefined);
    if (!next) break;
    [value, span] = [next, (entry?.key ?? next).at];
  }
  return span;
}

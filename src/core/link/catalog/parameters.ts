import { isRecord, type Json, type JsonObject, type Path, setOwn } from "../../model/index.js";
import { asFlag } from "../flags.js";

/** A tool's `schema` as JSON Schema, with the way back from a path in it to what was written. */
export interface ReadSchema {
  schema: JsonObject;
  written(path: Path): Path;
  /** The parameters that were written straight under `schema`. */
  shorthand?: string[];
}

export const TYPE_WORD = /^(string|str|integer|int|number|float|boolean|bool|array|list|object|dict|any)$/i;

const isText = (value: Json) => typeof value === "string" && !TYPE_WORD.test(value);
const isSchemaMap = (value: Json) =>
  isRecord(value) && Object.values(value).every((child) => typeof child !== "string");

/** Many parameters are named like keywords, so a key counts as one only when its value fits. */
const ROOT_KEYWORDS = new Map<string, (value: Json) => boolean>([
  ["type", (value) => !isRecord(value)],
  ["title", isText],
  ["description", isText],
  ["properties", isSchemaMap],
  ["definitions", isSchemaMap],
  ["dependencies", isSchemaMap],
  ...["patternProperties", "additionalProperties", "unevaluatedProperties", "propertyNames", "dependentRequired"]
    .concat("dependentSchemas", "not", "if", "then", "else", "discriminator")
    .map((keyword) => [keyword, () => true] as const),
]);

/** Whether what is under `properties` is itself a parameter of that name, and not a map of them. */
function describesValue(value: Json): boolean {
  if (!isRecord(value)) return typeof value === "string";
  return [value.type, value.description, value.$ref].some((member) => typeof member === "string");
}

function isParameter(key: string, value: Json): boolean {
  if (/^(\$|x-)/.test(key) || ROOT_KEYWORDS.get(key)?.(value)) return false;
  return isRecord(value) || (typeof value === "string" && TYPE_WORD.test(value));
}

/** Reads JSON Schema, a bare map of parameters, or a mix of the two. */
export function readSchemaMap(written: JsonObject): ReadSchema {
  const asIs = { schema: written, written: (path: Path) => path };
  const typed = typeof written.type === "string" || Array.isArray(written.type);
  const isObject = typed && /^(object|dict)$/i.test(String(written.type));
  if (written.properties !== undefined && (isObject || !describesValue(written.properties))) return asIs;
  const names = Object.keys(written).filter((key) => {
    const value = written[key] as Json;
    // Beside a real `type`, `items` and `default` are the keywords that they seem.
    if (typed && /^(default|examples?|const|items|contains|additionalItems|unevaluatedItems|contentSchema)$/.test(key))
      return false;
    return isParameter(key, value);
  });
  if (names.length === 0) return asIs;
  if (typed && !isObject) names.push("type");

  const isName = new Set(names);
  const rest = Object.fromEntries(Object.entries(written).filter(([key]) => !isName.has(key)));
  const parameters = Object.entries(written)
    .filter(([key]) => isName.has(key))
    .map(([name, value]): Parameter => [name, isRecord(value) ? value : { type: value }]);
  const schema = objectSchema(parameters, !Array.isArray(rest.required) && !isObject);
  const required = [...new Set([...(Array.isArray(rest.required) ? rest.required : []), ...(schema.required ?? [])])];
  return {
    schema: { ...schema, ...rest, ...(required.length > 0 && { required }) },
    written: (path) => (path[0] === "properties" ? path.slice(1) : path),
    shorthand: names,
  };
}

/** Reads a list of `{ name, type, description, required }`. An entry without a name is passed to `reject`. */
export function readArgumentList(list: Json[], reject: (index: number, problem: string) => void): ReadSchema {
  const indexes = new Map<string, number>();
  const parameters: Parameter[] = [];
  for (const [index, item] of list.entries()) {
    const { name, desc, ...keywords } = isRecord(item) ? item : ({ name: item } as JsonObject);
    if (typeof name !== "string") reject(index, "Each argument needs a `name`.");
    else if (indexes.has(name)) reject(index, `The argument "${name}" is listed twice.`);
    else {
      indexes.set(name, index);
      parameters.push([name, desc === undefined ? keywords : { description: desc, ...keywords }]);
    }
  }
  // A list that marks its required arguments means the others to be optional, and the other way round.
  const marksRequired = parameters.some(([, keywords]) => asFlag(keywords.required) === true);
  return {
    schema: objectSchema(parameters, !marksRequired),
    written: ([keyword, name, ...rest]) => (keyword === "properties" ? [indexes.get(String(name)) ?? "", ...rest] : []),
  };
}

type Parameter = [name: string, keywords: JsonObject];

function objectSchema(parameters: Parameter[], requiredUnlessMarked: boolean) {
  const properties: JsonObject = {};
  const required: string[] = [];
  for (const [name, written] of parameters) {
    const { optional, ...keywords } = written;
    const [isRequired, isOptional] = [asFlag(keywords.required), asFlag(optional)];
    const marked = typeof isRequired === "boolean" ? isRequired : undefined;
    if (marked !== undefined) delete keywords.required;
    setOwn(properties, name, keywords);
    const unmarked = requiredUnlessMarked && !Object.hasOwn(keywords, "default");
    if (marked ?? (typeof isOptional === "boolean" ? !isOptional : unmarked)) required.push(name);
  }
  return { type: "object", properties, ...(required.length > 0 && { required }) };
}

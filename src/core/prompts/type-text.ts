import { getOwn, oneLine, type Schema, type SchemaObject, type TypeName } from "../model/index.js";
import { definitionName } from "../schema/index.js";

/** A type in TypeScript's notation. `operator` is its outermost one, which decides where it needs parentheses. */
interface TypeText {
  text: string;
  operator?: "|" | "&";
}

const ANY: TypeText = { text: "any" };

const LONGEST_PATTERN = 40;
/** Generators write the limits of a machine's integers as bounds. */
const LARGEST_BOUND = 2 ** 31 - 1;

/** What `{"$ref": "#"}` is called. */
export const ROOT_TYPE = "Arguments";

export function typeText(schema: Schema): string {
  return typeOf(schema).text;
}

/** A name as it is, or in quotes if it could be misread. */
export function nameText(name: string): string {
  return /^[\p{L}\p{N}_$.-]+$/u.test(name) ? name : JSON.stringify(name);
}

export function referenceText(ref: string): string {
  return nameText(definitionName(ref) ?? ROOT_TYPE);
}

/** The stated types, or else the one that the schema's keywords imply. */
export function typesOf(schema: SchemaObject): TypeName[] {
  if (schema.type !== undefined) return [schema.type].flat();
  if (schema.properties || schema.required || schema.additionalProperties) return ["object"];
  return schema.items || schema.prefixItems ? ["array"] : [];
}

/** What the notation has no place for follows a type as a comment. */
function typeOf(schema: Schema): TypeText {
  const type = bareTypeOf(schema);
  const note = commentOn(schema);
  return note ? { text: `${type.text}${note}`, operator: "|" } : type;
}

export function commentOn(schema: Schema): string {
  if (typeof schema !== "object") return "";
  const { description = "", format, pattern, minimum, maximum } = schema;
  const facts = [
    ["string", undefined].includes(typesOf(schema)[0]) && format,
    !description && !format && pattern !== undefined && pattern.length <= LONGEST_PATTERN && `pattern ${pattern}`,
    minimum !== undefined && maximum !== undefined && maximum < LARGEST_BOUND && `${minimum} to ${maximum}`,
    schema.default !== undefined && `default ${JSON.stringify(schema.default)}`,
  ];
  const note = oneLine([facts.filter(Boolean).join(", "), description].filter(Boolean).join(". "));
  return note && ` /* ${note.replaceAll("*/", "* /")} */`;
}

function bareTypeOf(schema: Schema): TypeText {
  if (typeof schema === "boolean") return schema ? ANY : { text: "never" };
  const values = schema.const !== undefined ? [schema.const] : schema.enum;
  if (values) return union(values.map((value) => ({ text: JSON.stringify(value) })));
  const own = typesOf(schema).map((type) => ({ text: plainType(type, schema) }));
  const parts = [
    ...(own.length > 0 ? [union(own)] : []),
    ...(schema.$ref === undefined ? [] : [{ text: referenceText(schema.$ref) }]),
    ...(schema.allOf ?? []).map(typeOf),
    ...[schema.anyOf, schema.oneOf].flatMap((branches) => (branches ? [union(branches.map(typeOf))] : [])),
  ].filter(({ text }) => text !== "any");
  const [first = ANY, ...others] = distinct(parts);
  if (others.length === 0) return first;
  const texts = [first, ...others].map(({ text, operator }) => (operator === "|" ? `(${text})` : text));
  return { text: texts.join(" & "), operator: "&" };
}

function union(branches: TypeText[]): TypeText {
  if (branches.some(({ text }) => text === "any")) return ANY;
  const [first = { text: "never" }, ...others] = distinct(branches);
  return others.length === 0 ? first : { text: [first, ...others].map(({ text }) => text).join("|"), operator: "|" };
}

function distinct(types: TypeText[]): TypeText[] {
  return [...new Map(types.map((type) => [type.text, type])).values()];
}

function plainType(type: TypeName, schema: SchemaObject): string {
  if (type === "array") return arrayType(schema);
  if (type !== "object") return type;
  const members = membersText(schema);
  return members === "" ? "object" : `{${members}}`;
}

function arrayType({ prefixItems, items = true, minItems = 0, maxItems }: SchemaObject): string {
  const element = typeOf(items);
  const list = element.operator ? `(${element.text})[]` : `${element.text}[]`;
  if (!prefixItems) return list;
  const places = prefixItems.map((item, index) => `${typeText(item)}${index < minItems ? "" : "?"}`);
  const isClosed = items === false || (maxItems !== undefined && maxItems <= places.length);
  return `[${[...places, ...(isClosed ? [] : [`...${list}`])].join(", ")}]`;
}

/** `a: string, b?: number`: an object's members without its braces. */
export function membersText(schema: SchemaObject): string {
  const required = new Set(schema.required);
  const members = new Map(Object.entries(schema.properties ?? {}));
  // A parameter that is declared only under a condition can still be passed.
  for (const branch of [schema.then, schema.else, ...Object.values(schema.dependentSchemas ?? {})]) {
    if (typeof branch !== "object") continue;
    for (const [name, member] of Object.entries(branch.properties ?? {})) {
      if (getOwn(schema.properties, name) === undefined) members.set(name, member);
    }
  }
  for (const name of required) if (!members.has(name)) members.set(name, true);

  const texts = [...members].map(
    ([name, member]) => `${nameText(name)}${required.has(name) ? "" : "?"}: ${typeText(member)}`,
  );
  const others = [...Object.values(schema.patternProperties ?? {}), schema.additionalProperties]
    .filter((other) => typeof other === "object")
    .map(typeOf);
  if (others.length > 0) texts.push(`[key: string]: ${union(others).text}`);
  return texts.join(", ");
}

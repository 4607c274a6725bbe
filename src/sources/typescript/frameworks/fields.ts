import { isRecord, type JsonObject, memoize, type SchemaObject } from "../../../core/model/index.js";
import { rewriteSchema } from "../../../core/schema/index.js";
import type { Site } from "../modules/index.js";
import { NAME_KEYS, OUTPUT_KEYS, SCHEMA_KEYS } from "../syntax/index.js";
import { addProblems, type Field, newDraft, type ToolDraft } from "../tools/index.js";
import {
  blame,
  type Evaluator,
  is,
  isKnown,
  type ObjectValue,
  possibleValues,
  type Slot,
  slotOf,
  toJson,
  type Unknown,
  type Value,
} from "../values/index.js";
import { build, type ReadSchema, type Side, zodMember, zodToJson } from "../zod/index.js";

const SCHEMA_KEYWORDS = ["type", "properties", "$ref", "$schema", "anyOf", "oneOf", "allOf"];
const PROSE_KEYWORDS = new Set(["description", "title", "default", "examples"]);
const BOUND_KEYWORDS = /^(?:enum|pattern|format|(?:min|max|exclusiveM)\w+)$/;

export function slotIn({ slots }: ObjectValue, keys: readonly string[]): Slot | undefined {
  return keys.map((key) => slots.get(key)).find((slot) => slot !== undefined);
}

/** A class may be told its `name`, and state it as a static `toolName`. */
export function nameSlot(object: ObjectValue): Slot | undefined {
  const slots = NAME_KEYS.flatMap((key) => object.slots.get(key) ?? []);
  return slots.find((slot) => isKnown(slot.get())) ?? slots[0];
}

/** Definitions that spell their schema's key alike are meant for the same registration. */
export function familyOf({ slots }: ObjectValue): string | undefined {
  return SCHEMA_KEYS.find((key) => slots.has(key));
}

export function draftNamed(name: Slot): ToolDraft {
  const id = name.get();
  return newDraft(typeof id === "string" ? id : blame(id, name.site, "is not a text"), name.site);
}

/** Reads a tool's configuration object, in the words of any framework. */
export function readConfig(draft: ToolDraft, config: ObjectValue, evaluator: Evaluator): ToolDraft {
  const hidden = config.gaps.filter(({ warning }) => !warning);
  const [description, input] = [config.slots.get("description"), slotIn(config, SCHEMA_KEYS)];
  // What is spread into the object at run time may be what it seems to lack.
  if (!description) addProblems(draft, "description", hidden);
  if (!input) addProblems(draft, "input_schema", hidden);
  if (input && description)
    addProblems(
      draft,
      "binding",
      hidden.filter((gap) => mayHoldField(gap, config.site)),
    );
  readText(draft, "title", config.slots.get("title"));
  readText(draft, "description", description && called(description, evaluator));
  readSchema(draft, "input_schema", input, evaluator);
  readSchema(draft, "output_schema", slotIn(config, OUTPUT_KEYS), evaluator);
  readAnnotations(draft, config.slots.get("annotations"));
  return draft;
}

const FIELD_KEYS = new Set([...NAME_KEYS, ...SCHEMA_KEYS, ...OUTPUT_KEYS, "title", "description", "annotations"]);

function mayHoldField(gap: Unknown, site: Site): boolean {
  return possibleValues(gap, site).some(({ value }) =>
    is(value, "object")
      ? value.gaps.length > 0 || [...value.slots.keys()].some((key) => FIELD_KEYS.has(key))
      : !isKnown(value),
  );
}

/** What a LangChain tool takes when it has no schema, or that of a string. */
export function takeOneText(draft: ToolDraft): void {
  draft.fields.input_schema = { type: "object", properties: { input: { type: "string" } } };
}

/** Some frameworks take a function that gives the text. */
function called(slot: Slot, evaluator: Evaluator): Slot {
  const value = slot.get();
  return is(value, "closure") ? slotOf(slot.site, evaluator.call(value, [], slot.site)) : slot;
}

export function readText(draft: ToolDraft, field: "title" | "description", slot: Slot | undefined): void {
  const value = slot?.get();
  if (!slot || value == null) return;
  const cause = typeof value === "string" ? undefined : blame(value, slot.site, "is not a text");
  draft.fields[field] = cause ? cause.partial : (value as string);
  draft.sites.set(field, slot.site);
  if (cause) addProblems(draft, field, [cause]);
}

export function readAnnotations(draft: ToolDraft, slot: Slot | undefined): void {
  if (!slot) return;
  const json = toJson(slot.get(), slot.site, (cause, keys) => {
    addProblems(draft, "annotations", [{ ...cause, inputs: [cause, ...keys] }]);
    return undefined;
  });
  if (isRecord(json)) draft.fields.annotations = json;
  draft.sites.set("annotations", slot.site);
}

export function readSchema(
  draft: ToolDraft,
  field: Field & `${string}_schema`,
  slot: Slot | undefined,
  evaluator: Evaluator,
): void {
  const given = slot?.get();
  if (!slot || given == null) {
    if (field === "input_schema") draft.fields[field] = { type: "object", properties: {} };
    return;
  }
  // Bedrock wraps the schema in `json`.
  const inner = is(given, "object") && given.slots.size === 1 ? given.slots.get("json")?.get() : undefined;
  const value = is(inner, "object") ? inner : given;
  const { schema, problems } = schemaOnce(value, field === "input_schema" ? "input" : "output", slot.site, evaluator);
  const isUsable = problems.every(({ warning }) => warning);
  if (schema && isUsable) draft.fields[field] = field === "input_schema" ? { type: "object", ...schema } : schema;
  // What keeps a schema from being read hides all the rest of it too.
  addProblems(
    draft,
    field,
    problems.map((cause) => (cause.warning ? cause : { ...cause, hides: value })),
  );
  draft.sites.set(field, slot.site);
  for (const [name, site] of parameterSites(value, slot.site)) draft.sites.set(`${field}/${name}`, site);
}

const readSchemas = memoize((_: object) => new Map<Side, ReadSchema>());

/** A tool is read once for each way to it, usually with the same schema. */
function schemaOnce(value: Value, side: Side, site: Site, evaluator: Evaluator): ReadSchema {
  if (!is(value, "object") && !is(value, "zod")) return schemaOf(value, side, site, evaluator);
  const bySide = readSchemas(value);
  const read = bySide.get(side) ?? schemaOf(value, side, site, evaluator);
  if (read.problems.every(({ warning }) => warning)) bySide.set(side, read);
  return read;
}

/** A Zod schema, a map of them, or JSON Schema. */
function schemaOf(value: Value, side: Side, site: Site, evaluator: Evaluator): ReadSchema {
  if (is(value, "zod")) return zodToJson(value, side);
  if (!is(value, "object")) return { problems: [blame(value, site, "is not a schema")] };
  const member = [...value.slots.values()].map((slot) => slot.get()).find((one) => is(one, "zod"));
  if (member) return schemaOf(build(member.version, "object", [value], value.site, evaluator), side, site, evaluator);
  if (value.slots.size === 0) return { schema: { type: "object", properties: {} }, problems: value.gaps };

  const problems: Unknown[] = [];
  const schema = toJson(value, site, (cause, keys) => {
    const [key = "", owner] = keys.slice(-2).reverse();
    const isKeyword = owner !== "properties" && keys.length > 0 && isJsonSchema(value);
    const isMinor = isKeyword && (PROSE_KEYWORDS.has(key) || BOUND_KEYWORDS.test(key));
    const placed = {
      ...cause,
      inputs: [cause, ...keys],
      isWording: cause.isWording || (isKeyword && key === "description"),
    };
    problems.push(isMinor ? { ...placed, warning: cause.warning ?? "dynamic-value" } : placed);
    return key === "description" ? cause.partial : undefined;
  });
  return { schema: schema as JsonObject | undefined, problems };
}

function isJsonSchema(value: Value): boolean {
  return is(value, "object") && SCHEMA_KEYWORDS.some((key) => value.slots.has(key));
}

/** Whether a value describes a map of arguments. */
export function isArgumentSchema(value: Value): boolean {
  if (is(value, "zod")) return true;
  if (!is(value, "object")) return false;
  if (isJsonSchema(value) && /^object$/i.test(String(value.slots.get("type")?.get() ?? "object"))) return true;
  return [...value.slots.values()].some((slot) => is(slot.get(), "zod"));
}

function parameterSites(value: Value, site: Site): [string, Site][] {
  const written = is(value, "zod") ? zodMember(value, "shape", site) : value;
  const properties = is(written, "object") ? written.slots.get("properties")?.get() : undefined;
  const map = is(properties, "object") ? properties : written;
  return is(map, "object") ? [...map.slots].map(([name, slot]) => [name, slot.site]) : [];
}

/** The AI SDK sends the objects of a Zod 4 schema as closed, whatever Zod says of them. */
export function closeObjects({ fields }: ToolDraft): void {
  if (!fields.input_schema) return;
  fields.input_schema = rewriteSchema(fields.input_schema as SchemaObject, (node) =>
    node.type === "object" && !isRecord(node.additionalProperties) ? { ...node, additionalProperties: false } : node,
  );
}

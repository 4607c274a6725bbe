import type { Class, Node, ObjectExpression } from "oxc-parser";
import { inheritanceChain, instantiate, objectLiteral, staticsOf } from "../evaluate/index.js";
import type { Module } from "../modules/index.js";
import {
  consumerOf,
  HANDLER_KEYS,
  holderName,
  isClass,
  keyName,
  lastName,
  NAME_KEYS,
  SCHEMA_KEYS,
  SURE_SCHEMA_KEYS,
} from "../syntax/index.js";
import type { ToolDraft } from "../tools/index.js";
import { type Env, type Evaluator, is, isKnown, type ObjectValue, objectOf, siteIn } from "../values/index.js";
import type { Candidate } from "./candidate.js";
import { draftNamed, familyOf, isArgumentSchema, nameSlot, readConfig, slotIn, takeOneText } from "./fields.js";

/** Any other key might hold the arguments, in a form that is not known here. */
const BARE_KEYS = new Set([...NAME_KEYS, ...HANDLER_KEYS, "description", "title", "annotations", "strict"]);
/** A response format has a name, a description and a schema too. */
const NOT_TOOLS = /^(?:json_?schema|(?:response_?)?format)$|prompt|resource/i;

/** `{ name, description, inputSchema }`, wherever it is written. */
export function literalCandidate(node: ObjectExpression, module: Module): Candidate | undefined {
  const keys = keysOf(node);
  const has = (wanted: readonly string[]) => keys.some((key) => wanted.includes(key ?? ""));
  const signs = [has(NAME_KEYS), has(SCHEMA_KEYS), has(["..."])].filter(Boolean).length;
  const context = contextOf(node);
  const saysTool = /tool|function/i.test(context);
  if ((signs < 2 && !(saysTool && has(NAME_KEYS) && has(["description"]))) || (!saysTool && NOT_TOOLS.test(context))) {
    return undefined;
  }
  const read = (env: Env) => {
    const object = objectLiteral(node, env);
    const isSure =
      /^(?:function|functionDeclarations|addTool)$/.test(context) &&
      object.slots.has("description") &&
      !object.slots.has("type");
    const isFound = isSure || (saysTool && isBareTool(node, object, env)) || isTool(object, saysTool);
    return isFound ? [definedTool(object, env.evaluator)] : [];
  };
  return { site: { module, node }, kind: "definition", read };
}

function keysOf({ properties }: ObjectExpression): (string | undefined)[] {
  return properties.map((member) => (member.type === "Property" ? keyName(member.key, member.computed) : "..."));
}

/** A name and a description alone could be a menu's entry, so a tool without arguments needs another sign. */
function isBareTool(node: ObjectExpression, object: ObjectValue, env: Env): boolean {
  const isFunction = object.slots.get("type")?.get() === "function";
  if (!keysOf(node).every((key) => BARE_KEYS.has(key ?? "") || (key === "type" && isFunction))) return false;
  return isFunction || slotIn(object, HANDLER_KEYS) !== undefined || isBesideTool(node, env);
}

/** For each list, its first object with a schema, so that a long list is searched once. */
const firstWithSchema = new WeakMap<Node, ObjectExpression | undefined>();

function isBesideTool(node: Node, env: Env): boolean {
  const list = consumerOf(node);
  if (list?.type !== "ArrayExpression") return false;
  if (!firstWithSchema.has(list)) {
    const objects = list.elements.filter((item) => item?.type === "ObjectExpression");
    const hasSchema = (item: ObjectExpression) => keysOf(item).some((key) => SCHEMA_KEYS.includes(key ?? ""));
    firstWithSchema.set(list, objects.find(hasSchema));
  }
  const neighbour = firstWithSchema.get(list);
  return neighbour !== undefined && isTool(objectLiteral(neighbour, env), true);
}

/** The name of what holds an object, or the list that it is in; or of the function that it is passed to. */
function contextOf(node: Node): string {
  const consumer = consumerOf(node);
  if (consumer?.type === "ArrowFunctionExpression") return contextOf(consumer);
  if (consumer?.type === "ArrayExpression") return holderName(consumer) ?? "";
  const isArgument = consumer?.type === "CallExpression" || consumer?.type === "NewExpression";
  return (isArgument ? lastName(consumer.callee) : holderName(node)) ?? "";
}

/** A class whose instances have a name, a description and a schema, as LangChain's do. */
export function classCandidate(node: Class, module: Module): Candidate | undefined {
  if (node.abstract) return undefined;
  const read = (env: Env) => {
    const value = { kind: "class", site: siteIn(env, node), node, env } as const;
    const instance = instantiate(value, undefined, value.site);
    const object = objectOf(value.site, [
      ...[...staticsOf(value).slots].filter(([key, { site }]) => key !== "name" || !isClass(site.node)),
      ...instance.slots,
    ]);
    const { base } = inheritanceChain(value);
    const isLangChain = is(base, "external") && /^(?:Structured)?Tool$/.test(base.path.at(-1) ?? "");
    const name = nameSlot(object)?.get();
    if ((isKnown(name) && typeof name !== "string") || !object.slots.has("description")) return [];
    if (!isLangChain && !isTool(object, /tool/i.test(node.id?.name ?? ""))) return [];
    const draft = definedTool(object, env.evaluator);
    if (!slotIn(object, SCHEMA_KEYS)) takeOneText(draft);
    // A class that has to be told its name is a framework's, not a tool.
    const isBase = is(name, "unknown") && name.parameterOf !== undefined;
    return [{ ...draft, isTentative: isBase }];
  };
  return { site: { module, node }, kind: "definition", read };
}

/** Commands, routes and forms also have a `name` with `parameters` or a `schema`, so those keys need more proof. */
function isTool(object: ObjectValue, saysTool: boolean): boolean {
  const [name, schema] = [nameSlot(object)?.get(), slotIn(object, SCHEMA_KEYS)?.get()];
  if (schema == null || (isKnown(name) && typeof name !== "string")) return false;
  if (isKnown(schema) && !is(schema, "object") && !is(schema, "zod")) return false;
  const isDescribed = object.slots.has("description");
  if (slotIn(object, SURE_SCHEMA_KEYS)) return isDescribed || typeof name === "string";
  const isHinted = saysTool || slotIn(object, HANDLER_KEYS) !== undefined;
  if (!isDescribed || object.slots.has("in")) return false;
  if (isArgumentSchema(schema)) return isHinted || object.slots.has("parameters");
  const isOpaque = is(schema, "object") ? [...schema.slots.values()].every(({ get }) => !isKnown(get())) : true;
  return isHinted && typeof name === "string" && isOpaque;
}

export function definedTool(object: ObjectValue, evaluator: Evaluator): ToolDraft {
  const [name, other] = [nameSlot(object), slotIn(object, ["id", "method"])];
  // A name with spaces is for people, and the model calls the tool by another.
  const isTitle = /\s/.test(String(name?.get())) && typeof name?.get() === "string" && typeof other?.get() === "string";
  const slot = (isTitle ? other : name) ?? { site: object.site, get: () => object.gaps[0] };
  const draft = readConfig(draftNamed(slot), object, evaluator);
  if (isTitle) draft.fields.title ??= name?.get() as string;
  draft.origin = object.instanceOf?.site ?? object.site;
  draft.family = familyOf(object);
  return draft;
}

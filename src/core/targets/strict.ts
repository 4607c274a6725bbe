import { cachedByPair, getOwn, type Path, type Schema, type SchemaObject } from "../model/index.js";
import { accepts, walkSchema } from "../schema/index.js";
import {
  adaptSchema,
  allowanceUsed,
  exceededLimit,
  findLoop,
  foldSchema,
  hiddenProperty,
  parameterAt,
  typesOf,
} from "./adapt/index.js";
import type { Allowance, StrictMode } from "./target.js";

/** Why a schema cannot be strict, as a clause, and what its author could do about it. */
export interface Obstacle {
  reason: string;
  fix: string;
}

/**
 * Pass the manifest's schema: compression drops what shows the author's intent, such as `additionalProperties: true`,
 * and a tool must be strict at every level or at none for `resolveCall` to read its calls.
 */
export function strictObstacle(mode: StrictMode, schema: SchemaObject): Obstacle | undefined {
  return checkStrict(mode, schema).obstacle;
}

const checkStrict = cachedByPair((mode: StrictMode, schema: SchemaObject): { obstacle?: Obstacle } => {
  const loop = mode.dialect.subset.loops === "none" ? findLoop(schema, false) : undefined;
  if (loop) return { obstacle: { reason: `it is recursive (${loop.join(" > ")})`, fix: "Give it a fixed depth." } };
  const { simple = schema, schema: strict, losses } = adaptSchema(mode.dialect, schema);
  let obstacle: Obstacle | undefined;
  walkSchema(simple, (node, path) => {
    obstacle ??= isKept(path)
      ? (lostData(node, path) ?? (mode.nullMeansOmitted ? lostNull(simple, node, path) : undefined))
      : undefined;
  });
  if (losses.some(({ kind }) => kind === "moved")) obstacle ??= lostProperty(schema, strict);
  return { obstacle: obstacle ?? sizeObstacle(mode, schema) };
});

export function sizeObstacle({ dialect, perSchema }: StrictMode, schema: SchemaObject): Obstacle | undefined {
  const reason = perSchema && exceededLimit(adaptSchema(dialect, schema).schema, perSchema);
  return reason ? { reason, fix: "Split the tool, or shrink its schema." } : undefined;
}

/** Whether a place is in the structure that a strict schema keeps, and not under a keyword such as `not`. */
function isKept(path: Path): boolean {
  for (let i = 0; i < path.length; i++) {
    if (path[i] === "properties" || path[i] === "$defs" || path[i] === "anyOf") i++;
    else if (path[i] !== "items") return false;
  }
  return true;
}

function lostData(node: SchemaObject, path: Path): Obstacle | undefined {
  if (node.$ref !== undefined || node.anyOf) return undefined;
  const types = typesOf(node);
  const subject = () => (path.length === 0 ? "it" : JSON.stringify(parameterAt(path)));
  if (types.length === 0) return { reason: `${subject()} takes any value`, fix: "Give it a type." };
  if (types.includes("array") && node.items === undefined) {
    return { reason: `${subject()} does not say what its items are`, fix: "Add `items`." };
  }
  if (!types.includes("object")) return undefined;
  const others = node.additionalProperties ?? node.unevaluatedProperties;
  // An object that lists its properties is taken to mean only those, unless it says that there may be more.
  const isBare = others === undefined && path.length > 0 && Object.keys(node.properties ?? {}).length === 0;
  if (isBare || others || node.patternProperties) {
    return {
      reason: `${subject()} takes keys that it does not declare`,
      fix: "Declare the keys and set `additionalProperties: false`, or take a list of key and value pairs.",
    };
  }
  const undeclared = node.required?.find((key) => getOwn(node.properties, key) === undefined);
  return undeclared === undefined
    ? undefined
    : { reason: `${subject()} requires "${undeclared}" without declaring it`, fix: "Add it to `properties`." };
}

/** A condition moves to the description, and a closed object would then refuse the properties that only it declares. */
function lostProperty(schema: SchemaObject, strict: SchemaObject): Obstacle | undefined {
  const name = hiddenProperty(schema, strict);
  if (name === undefined) return undefined;
  return {
    reason: `it declares ${JSON.stringify(name)} only under a condition`,
    fix: "Declare it in the `properties` of its object too.",
  };
}

function lostNull(root: SchemaObject, node: SchemaObject, path: Path): Obstacle | undefined {
  const [key] =
    Object.entries(node.properties ?? {}).find(
      ([key, property]) =>
        !node.required?.includes(key) && accepts(root, null, property) && !defaultsToNull(root, property),
    ) ?? [];
  if (key === undefined) return undefined;
  return {
    reason: `the optional "${parameterAt([...path, "properties", key])}" takes null, which could not be told from leaving it out`,
    fix: "If they mean the same, say so with `default: null`.",
  };
}

export function defaultsToNull(root: SchemaObject, property: Schema): boolean {
  return foldSchema(root, property).default === null;
}

/** Hands out a request's allowance, first come first served. Returns whether the schema got its share. */
export function allowanceTracker(allowance: Allowance): (schema: SchemaObject) => boolean {
  const left = { ...allowance };
  const parts = Object.keys(left) as (keyof Allowance)[];
  return (schema) => {
    if (left.tools === 0) return false;
    const used = allowanceUsed(schema);
    if (parts.some((part) => used[part] > left[part])) return false;
    for (const part of parts) left[part] -= used[part];
    return true;
  };
}

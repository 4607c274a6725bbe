import type { Json, Path, Schema, SchemaObject, Tool } from "../../model/index.js";
import { asObject, getOwn, isRecord, memoize } from "../../model/index.js";
import type { Language, Violation } from "../../schema/index.js";
import { accepts, coversType, matchesPattern, resolveRef, typeOf, validate } from "../../schema/index.js";
import { literalsOf } from "../adapt/index.js";

/** Schemas that one value must all fit. */
type Conjunction = readonly Schema[];

const MAX_ALTERNATIVES = 64;
const MAX_STEPS = 2000;

/** A tool's input schema, for code that walks a call beside it. */
export class CallSchema {
  static readonly of = memoize((tool: Tool) => new CallSchema(tool));

  readonly root: SchemaObject;
  readonly #language: Language;

  private constructor({ input_schema, binding }: Tool) {
    this.root = input_schema;
    const module = String(binding?.module ?? "");
    // A server has the last word on its own calls, so it is given the widest reading.
    const isPython = /\.pyi?$/i.test(module) || binding?.server !== undefined;
    this.#language = isPython ? "python" : /\.[cm]?[jt]sx?$/i.test(module) ? "javascript" : "unknown";
  }

  violations(value: Json): Violation[] {
    return validate(this.root, value, this.root, this.#language);
  }

  accepts(value: Json, schemas: Conjunction): boolean {
    return schemas.every((schema) => accepts(this.root, value, schema, this.#language));
  }

  /** The schema objects that may describe the same value as `schemas`. With a `value`, only the branches that it fits. */
  nodes(schemas: Conjunction, value?: Json): SchemaObject[] {
    const choose = (branches: Schema[] = []) => {
      const fitting = value === undefined ? [] : branches.filter((branch) => this.accepts(value, [branch]));
      return fitting.length > 0 ? fitting : branches;
    };
    return this.#closure(schemas, (node) => [
      ...choose(node.anyOf),
      ...choose(node.oneOf),
      ...(node.if === undefined ? [] : [node.if, node.then ?? true, node.else ?? true]),
      ...Object.values(node.dependentSchemas ?? {}),
    ]);
  }

  nodesAt(path: Path): SchemaObject[] {
    return path.reduce((nodes, step) => this.nodes(memberSchemas(nodes, step)), this.nodes([this.root]));
  }

  /** Each way to pick one branch of every union and condition, but for those that the value's type or tags rule out. */
  alternatives(schemas: Conjunction, value: Json): SchemaObject[][] {
    const certain = this.#closure(schemas);
    const found: SchemaObject[][] = [];
    const open = [{ nodes: certain, choices: certain.flatMap((node) => choicesIn(node, value)) }];
    for (let steps = 0, next = open.pop(); next && steps < MAX_STEPS; steps++, next = open.pop()) {
      const { nodes, choices } = next;
      const [options = [], ...later] = choices;
      if (choices.length === 0 && found.push(nodes) === MAX_ALTERNATIVES) break;
      for (const option of options.toReversed()) {
        const added = this.#closure(option).filter((node) => !nodes.includes(node));
        if (!added.every((node) => mayDescribe(node, value))) continue;
        open.push({
          nodes: [...nodes, ...added],
          choices: [...later, ...added.flatMap((node) => choicesIn(node, value))],
        });
      }
    }
    return found.length > 0 ? found : [certain];
  }

  #closure(schemas: Conjunction, further?: (node: SchemaObject) => Schema[]): SchemaObject[] {
    const nodes = new Set(schemas);
    for (const node of nodes) {
      if (typeof node === "boolean") continue;
      if (node.$ref !== undefined) nodes.add(resolveRef(this.root, node.$ref) ?? true);
      for (const part of [...(node.allOf ?? []), ...(further?.(node) ?? [])]) nodes.add(part);
    }
    return [...nodes].filter((node) => typeof node !== "boolean");
  }
}

function choicesIn(node: SchemaObject, value: Json): Conjunction[][] {
  const choices = [node.anyOf, node.oneOf].flatMap((union) => (union ? [union.map((branch) => [branch])] : []));
  if (node.if !== undefined) choices.push([[node.if, node.then ?? true], [node.else ?? true]]);
  for (const [key, dependent] of Object.entries(node.dependentSchemas ?? {})) {
    const member = isRecord(value) ? getOwn(value, key) : undefined;
    if (member !== undefined) choices.push(isBlank(member) ? [[], [dependent]] : [[dependent]]);
  }
  return choices;
}

/** What a model sends for a parameter that it means to leave out. */
export const isBlank = (value: unknown): boolean => value === null || value === "";

function mayDescribe(node: SchemaObject, value: Json): boolean {
  if (node.type !== undefined && !coversType([node.type].flat(), typeOf(value))) return false;
  if (!isRecord(value) || node.properties === undefined) return true;
  return Object.entries(value).every(([key, member]) => {
    if (typeof member === "object" || isBlank(member)) return true;
    // Compared as text, since a tag that is a number may have been sent in quotes.
    const tags = literalsOf(asObject(getOwn(node.properties, key) ?? true));
    return tags?.some((tag) => String(tag) === String(member)) ?? true;
  });
}

export function declares(nodes: readonly SchemaObject[], key: string): boolean {
  return nodes.some((node) => getOwn(node.properties, key) !== undefined);
}

export function requires(nodes: readonly SchemaObject[], key: string): boolean {
  return nodes.some((node) => node.required?.includes(key));
}

/** What `nodes` say about one property or item. */
export function memberSchemas(nodes: readonly SchemaObject[], step: string | number): Schema[] {
  const schemas = nodes.flatMap<Schema>((node) => {
    if (typeof step === "number") return node.prefixItems?.[step] ?? node.items ?? [];
    const own = Object.entries(node.patternProperties ?? {}).flatMap<Schema>(([pattern, schema]) =>
      matchesPattern(pattern, step) ? schema : [],
    );
    const declared = getOwn(node.properties, step);
    if (declared !== undefined) own.push(declared);
    return own.length > 0 ? own : (node.additionalProperties ?? []);
  });
  const rest = typeof step === "number" ? "unevaluatedItems" : "unevaluatedProperties";
  return schemas.length > 0 ? schemas : nodes.flatMap<Schema>((node) => node[rest] ?? []);
}

/** Computes once for each value and list of schemas, which keeps a search through nested unions from multiplying. */
export function memoizeByPlace<R>(compute: (value: Json, schemas: Conjunction) => R): typeof compute {
  const results = new Map<Json, { schemas: Conjunction; result: R }[]>();
  return (value, schemas) => {
    if (typeof value !== "object" || value === null) return compute(value, schemas);
    const known = results.get(value) ?? [];
    const same = known.find(
      (one) => one.schemas.length === schemas.length && one.schemas.every((schema, i) => schema === schemas[i]),
    );
    if (same) return same.result;
    const result = compute(value, schemas);
    results.set(value, [...known, { schemas, result }]);
    return result;
  };
}

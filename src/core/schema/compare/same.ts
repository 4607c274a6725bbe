import { getOwn, jsonEqual, type Schema, type SchemaObject } from "../../model/index.js";
import { ASSERTIONS } from "../keywords.js";
import { PairMap } from "../pair-map.js";
import { resolveRef } from "../refs.js";
import { containerKind } from "../walk.js";

const MAX_ALIASES = 32;
const ANYTHING: SchemaObject = {};

export function countAssertions(schema: SchemaObject): number {
  let count = 0;
  for (const keyword in schema) if (ASSERTIONS.has(keyword) && schema[keyword] !== undefined) count++;
  return count;
}

/** What a schema stands for, if it is only a reference. Nothing if that leads nowhere. */
export function followAliases(root: SchemaObject, start: Schema): Schema | undefined {
  let schema: Schema | undefined = start;
  for (let hops = 0; hops < MAX_ALIASES; hops++) {
    if (typeof schema !== "object" || schema.$ref === undefined || countAssertions(schema) > 1) return schema;
    schema = resolveRef(root, schema.$ref);
  }
  return undefined;
}

/** Tells, in one pass, whether parts of two schemas differ only in annotations and in where references stand. */
export class StructuralEquality {
  /** Pairs of schemas compared so far. */
  steps = 0;
  readonly #oldRoot: SchemaObject;
  readonly #newRoot: SchemaObject;

  constructor(oldRoot: SchemaObject, newRoot: SchemaObject) {
    this.#oldRoot = oldRoot;
    this.#newRoot = newRoot;
  }

  test(old: Schema, next: Schema): boolean {
    const pending = [old, next];
    const followed = new PairMap<Schema, true>();
    while (pending.length > 0) {
      this.steps++;
      const [writtenB, writtenA] = [pending.pop() as Schema, pending.pop() as Schema];
      const a = followAliases(this.#oldRoot, writtenA);
      const b = followAliases(this.#newRoot, writtenB);
      if (a === undefined || b === undefined) return false;
      if (a === false || b === false) {
        if (a !== b) return false;
        continue;
      }
      if (a !== writtenA || b !== writtenB || (a !== true && a.$ref !== undefined)) {
        // A pair met again is the same unless some other pair differs, and then the answer is no anyway.
        if (followed.get(a, b)) continue;
        followed.set(a, b, true);
      }
      if (!this.#pairUp(a === true ? ANYTHING : a, b === true ? ANYTHING : b, pending)) return false;
    }
    return true;
  }

  /** Compares the schemas' own keywords, and adds their subschemas to `pending`, two by two. */
  #pairUp(a: SchemaObject, b: SchemaObject, pending: Schema[]): boolean {
    let count = 0;
    for (const keyword in a) {
      if (!ASSERTIONS.has(keyword) || a[keyword] === undefined) continue;
      const [mine, theirs] = [a[keyword], b[keyword]];
      if (theirs === undefined) return false;
      count++;
      const holds = containerKind(keyword);
      if (keyword === "$ref") {
        const targets = [resolveRef(this.#oldRoot, mine as string), resolveRef(this.#newRoot, theirs as string)];
        if (targets.includes(undefined)) return false;
        pending.push(...(targets as Schema[]));
      } else if (holds === undefined) {
        if (!jsonEqual(mine, theirs)) return false;
      } else if (holds === "schemas" && !Array.isArray(mine)) pending.push(mine as Schema, theirs as Schema);
      else if (!pairMembers(mine as Record<string, Schema>, theirs as Record<string, Schema>, pending)) return false;
    }
    return count === countAssertions(b);
  }
}

function pairMembers(a: Record<string, Schema>, b: Record<string, Schema>, pending: Schema[]): boolean {
  const names = Object.keys(a);
  for (const name of names) {
    const partner = getOwn(b, name);
    if (partner === undefined) return false;
    pending.push(a[name] as Schema, partner);
  }
  return names.length === Object.keys(b).length;
}

import type { Schema, SchemaObject } from "../model/index.js";
import { didYouMean, getOwn, isRecord, listWords, type Path, plural } from "../model/index.js";
import type { Language } from "./frameworks.js";
import { resolveRef } from "./refs.js";
import { checkAssertions, explainUnion, type Fault, hasKey, type Reporter, TextRules } from "./validate/index.js";

// An interpreter, because the runtime must validate calls where `eval` is forbidden.

export interface Violation {
  /** Where in the value. For a missing or unknown property, it ends in that property's name. */
  path: Path;
  keyword: string;
  /** Reads on from the path: "is required", "must be at most 100". */
  message: string;
}

const MAX_DEPTH = 600;
/** Past this depth, a chain of definitions is checked in a loop. */
const SHALLOW_DEPTH = 64;
const MAX_FAULTS = 100;

/** What one schema makes of one value. Paths are relative to that value, so that an outcome can be reused. */
class Outcome implements Reporter {
  readonly faults: Fault[] = [];
  /** The properties or indexes that some subschema has judged, for `unevaluated*`. */
  readonly evaluated = new Set<string | number>();

  constructor(
    readonly schema: SchemaObject,
    readonly text: TextRules,
  ) {}

  get ok(): boolean {
    return this.faults.length === 0;
  }

  fail(keyword: string, message: () => string, key?: string | number): void {
    this.add([{ path: [], keyword, message, schema: this.schema }], key);
  }

  add(faults: readonly Fault[], key?: string | number): void {
    for (const fault of faults) {
      if (this.faults.length >= MAX_FAULTS) return;
      if (key !== undefined) this.faults.push({ ...fault, path: [key, ...fault.path] });
      else if (!this.faults.includes(fault)) this.faults.push(fault);
    }
  }

  absorb(other: Outcome): void {
    this.add(other.faults);
    for (const key of other.evaluated) this.evaluated.add(key);
  }
}

function unknownProperty({ properties = {} }: SchemaObject, name: string): string {
  const known = Object.keys(properties).filter((key) => properties[key] !== false);
  const hint = didYouMean(name, known) ?? (known.length > 0 ? `Use only ${listWords(known, 30)}` : undefined);
  return `is not a known property${hint ? `. ${hint}` : ""}`;
}

function inPlaceRefs(schema: Schema | undefined): string[] {
  if (typeof schema !== "object") return [];
  const parts = [schema.allOf, schema.anyOf, schema.oneOf].flat();
  return [schema.$ref ?? [], ...parts.map(inPlaceRefs)].flat();
}

class Validation {
  certain = true;
  #depth = 0;
  /** By reference and value. It makes a `$ref` bomb linear, and an entry without an outcome reveals a loop. */
  readonly #followed = new Map<string, Map<unknown, Outcome | undefined>>();
  readonly #root: Schema;
  readonly #text: TextRules;

  constructor(root: Schema, text: TextRules) {
    this.#text = text;
    this.#root = root;
  }

  check(schema: Schema, value: unknown): Outcome {
    const outcome = new Outcome(typeof schema === "boolean" ? {} : schema, this.#text);
    if (typeof schema === "boolean") {
      if (!schema) outcome.fail("false", () => "is not allowed");
    } else if (this.#depth >= MAX_DEPTH) {
      this.certain = false;
      outcome.fail("$ref", () => "is nested too deeply to be checked");
    } else {
      this.#depth++;
      checkAssertions(schema, value, outcome);
      if (schema.$ref !== undefined) outcome.absorb(this.#follow(schema.$ref, value));
      this.#checkCombinators(outcome, value);
      if (Array.isArray(value)) this.#checkItems(outcome, value);
      else if (isRecord(value)) this.#checkProperties(outcome, value);
      this.#depth--;
    }
    return outcome;
  }

  #follow(ref: string, value: unknown): Outcome {
    const outcomes = this.#followed.get(ref) ?? new Map<unknown, Outcome | undefined>();
    this.#followed.set(ref, outcomes);
    const target = typeof this.#root === "boolean" ? undefined : resolveRef(this.#root, ref);
    if (target !== undefined && !outcomes.has(value)) {
      outcomes.set(value, undefined);
      if (this.#depth > SHALLOW_DEPTH) for (const inner of this.#chainBelow(ref, value)) this.#follow(inner, value);
      outcomes.set(value, this.check(target, value));
    }
    const outcome = outcomes.get(value);
    if (outcome === undefined) this.certain = false;
    return outcome ?? this.check(true, value);
  }

  /** The references that `ref` applies to the same value, innermost first. In that order, none needs to recurse. */
  #chainBelow(ref: string, value: unknown): string[] {
    const pendingIn = (outer: string) =>
      inPlaceRefs(resolveRef(this.#root as SchemaObject, outer)).filter(
        (each) => !this.#followed.get(each)?.has(value),
      );
    const [order, seen] = [[] as string[], new Set([ref])];
    const stack = [{ ref, pending: pendingIn(ref) }];
    for (let top = stack.at(-1); top !== undefined; top = stack.at(-1)) {
      const inner = top.pending.pop();
      if (inner === undefined) order.push((stack.pop() ?? top).ref);
      else if (seen.size < seen.add(inner).size) stack.push({ ref: inner, pending: pendingIn(inner) });
    }
    return order.slice(0, -1);
  }

  #checkCombinators(outcome: Outcome, value: unknown): void {
    const { schema } = outcome;
    for (const part of schema.allOf ?? []) outcome.absorb(this.check(part, value));
    for (const keyword of ["anyOf", "oneOf"] as const) {
      const branches = schema[keyword]?.map((branch) => this.check(branch, value));
      if (branches === undefined) continue;
      const fitting = branches.filter(({ ok }) => ok);
      for (const branch of fitting) outcome.absorb(branch);
      if (fitting.length === 0) {
        const faults = branches.map((branch) => branch.faults);
        outcome.add(explainUnion(schema, keyword, faults, value));
      } else if (keyword === "oneOf" && fitting.length > 1) {
        outcome.fail(keyword, () => `must fit exactly one alternative, but fits ${fitting.length}`);
      }
    }
    if (schema.not !== undefined && this.check(schema.not, value).ok) {
      outcome.fail("not", () => `must not match ${JSON.stringify(schema.not).slice(0, 200)}`);
    }
    if (schema.if !== undefined) {
      const condition = this.check(schema.if, value);
      if (condition.ok) outcome.absorb(condition);
      outcome.absorb(this.check((condition.ok ? schema.then : schema.else) ?? true, value));
    }
  }

  #checkMember(outcome: Outcome, keyword: string, schema: Schema, key: string | number, member: unknown): void {
    outcome.evaluated.add(key);
    if (schema !== false) outcome.add(this.check(schema, member).faults, key);
    else if (keyword !== "additionalProperties") outcome.fail(keyword, () => "is not allowed", key);
    else outcome.fail(keyword, () => unknownProperty(outcome.schema, String(key)), key);
  }

  #checkItems(outcome: Outcome, value: unknown[]): void {
    const { prefixItems = [], items, contains, minContains = 1, maxContains, unevaluatedItems } = outcome.schema;
    let found = 0;
    for (const [index, item] of value.entries()) {
      const schema = prefixItems[index] ?? items;
      const keyword = index < prefixItems.length ? "prefixItems" : "items";
      if (schema !== undefined) this.#checkMember(outcome, keyword, schema, index, item);
      if (contains !== undefined && this.check(contains, item).ok) {
        found++;
        outcome.evaluated.add(index);
      }
      if (unevaluatedItems !== undefined && !outcome.evaluated.has(index)) {
        this.#checkMember(outcome, "unevaluatedItems", unevaluatedItems, index, item);
      }
    }
    if (contains === undefined) return;
    const matching = (count: number) => `${plural(count, "item")} matching ${JSON.stringify(contains).slice(0, 200)}`;
    if (found < minContains) outcome.fail("contains", () => `must have at least ${matching(minContains)}`);
    if (maxContains !== undefined && found > maxContains) {
      outcome.fail("maxContains", () => `must have at most ${matching(maxContains)}`);
    }
  }

  #checkProperties(outcome: Outcome, value: Record<string, unknown>): void {
    const { schema } = outcome;
    for (const [given, dependent] of Object.entries(schema.dependentSchemas ?? {})) {
      if (hasKey(value, given)) outcome.absorb(this.check(dependent, value));
    }
    const patterns = Object.entries(schema.patternProperties ?? {});
    for (const [name, member] of Object.entries(value)) {
      if (member === undefined) continue;
      const declared = getOwn(schema.properties, name);
      if (declared !== undefined) this.#checkMember(outcome, "properties", declared, name, member);
      let additional = declared === undefined;
      for (const [pattern, patterned] of patterns) {
        const matches = this.#text.matches(pattern, name);
        if (matches) this.#checkMember(outcome, "patternProperties", patterned, name, member);
        additional &&= matches === false;
      }
      if (additional && schema.additionalProperties !== undefined) {
        this.#checkMember(outcome, "additionalProperties", schema.additionalProperties, name, member);
      }
      if (schema.unevaluatedProperties !== undefined && !outcome.evaluated.has(name)) {
        this.#checkMember(outcome, "unevaluatedProperties", schema.unevaluatedProperties, name, member);
      }
      const [badName] = schema.propertyNames === undefined ? [] : this.check(schema.propertyNames, name).faults;
      if (badName) outcome.fail("propertyNames", () => `has a name that ${badName.message()}`, name);
    }
  }
}

/**
 * `certain` is false where another validator might disagree, so that the result must not be used as evidence.
 * With a `language`, a value also passes if it has the formats and patterns as that language's frameworks read them.
 */
export function examine(
  root: Schema,
  value: unknown,
  at: Schema = root,
  language?: Language,
): { faults: Fault[]; certain: boolean } {
  const text = new TextRules(language);
  const validation = new Validation(root, text);
  const { faults } = validation.check(at, value);
  // Under `not`, `oneOf` or `if`, a text that passes more can make the whole value fail.
  if (faults.length > 0 && text.wasLenient && accepts(root, value, at)) return { faults: [], certain: false };
  return { faults, certain: validation.certain && !text.isUncertain };
}

/** What is wrong with `value` under a schema in normal form, or under its subschema `at`. */
export function validate(root: Schema, value: unknown, at: Schema = root, language?: Language): Violation[] {
  const { faults } = examine(root, value, at, language);
  return faults.map(({ path, keyword, message }) => ({ path, keyword, message: message() }));
}

export function accepts(root: Schema, value: unknown, at: Schema = root, language?: Language): boolean {
  return examine(root, value, at, language).faults.length === 0;
}

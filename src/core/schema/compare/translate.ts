import { getOwn, type Schema, type SchemaObject, type TypeName } from "../../model/index.js";
import { formatTest } from "../formats.js";
import { splitLookaheads } from "../pattern/index.js";
import { resolveRef } from "../refs.js";
import { typesOf, valuesOf } from "../validate/index.js";
import { type Formula, type Formulas, not, type ValueType } from "./formula.js";
import { followAliases } from "./same.js";
import { unevaluatedItems, unevaluatedProperties } from "./unevaluated.js";

const MAX_EAGER_DEPTH = 40;

/** Turns the parts of one schema into formulas that accept exactly the same values. */
export class Translator {
  readonly #done = new Map<SchemaObject, Formula>();
  #depth = 0;
  readonly #borrow?: (ref: string) => Formula | undefined;

  /** `borrow` gives the other schema's formula for a reference that means the same in both. */
  constructor(
    readonly f: Formulas,
    readonly root: SchemaObject,
    borrow?: (ref: string) => Formula | undefined,
  ) {
    this.#borrow = borrow;
  }

  formula(schema: Schema = true): Formula {
    if (typeof schema === "boolean") return schema ? this.f.always : this.f.never;
    const known = this.#done.get(schema);
    if (known !== undefined) return known;
    // While the schema is being translated, a reference back to it finds this stand-in.
    let formula: Formula | undefined;
    const standIn = this.f.deferred(() => formula ?? this.#translate(schema));
    this.#done.set(schema, standIn);
    if (this.#depth >= MAX_EAGER_DEPTH) return standIn;
    formula = this.#translate(schema);
    this.#done.set(schema, formula);
    return formula;
  }

  reference(ref: string): Formula {
    const target = resolveRef(this.root, ref);
    if (target === undefined) return this.f.opaque(`the reference ${ref} leads nowhere`);
    return this.#borrow?.(ref) ?? this.formula(target);
  }

  pattern(source: string): Formula {
    const parts = splitLookaheads(source).map(({ pattern, negate }) => {
      const matches = this.f.text("pattern", pattern);
      return negate ? not(matches) : matches;
    });
    return this.f.and(parts);
  }

  /** The names that `properties` and `patternProperties` leave to `additionalProperties`. */
  additionalNames({ properties = {}, patternProperties = {} }: SchemaObject): Formula {
    const patterns = Object.keys(patternProperties).map((source) => this.pattern(source));
    return not(this.f.or([this.f.among(Object.keys(properties)), ...patterns]));
  }

  #translate(schema: SchemaObject): Formula {
    const { f } = this;
    const types = typesOf(schema);
    const when = (type: ValueType, conditions: () => Formula[]) => {
      const occurs = !types || types.includes(type) || (type === "number" && types.includes("integer"));
      return occurs ? f.implies(f.is(type), f.and(conditions())) : f.always;
    };
    this.#depth++;
    try {
      return f.and([
        types ? f.or(types.toSorted().map((type) => this.#type(type))) : f.always,
        schema.enum ? f.among(schema.enum) : f.always,
        schema.const === undefined ? f.always : f.among([schema.const]),
        when("number", () => this.#number(schema)),
        when("string", () => this.#string(schema)),
        when("array", () => this.#array(schema)),
        when("object", () => this.#object(schema)),
        ...this.#combinators(schema),
      ]);
    } finally {
      this.#depth--;
    }
  }

  #type(type: TypeName): Formula {
    return type === "integer" ? this.f.multiple(1) : this.f.is(type);
  }

  #sizes(type: "string" | "array" | "object", min: number | undefined, max: number | undefined): Formula[] {
    const { f } = this;
    return [min ? f.size(type, min) : f.always, max === undefined ? f.always : not(f.size(type, max + 1))];
  }

  #number({ minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf, format }: SchemaObject) {
    const { f } = this;
    const parts: Formula[] = [];
    if (minimum !== undefined) parts.push(f.above(minimum, true));
    if (exclusiveMinimum !== undefined) parts.push(f.above(exclusiveMinimum, false));
    if (maximum !== undefined) parts.push(not(f.above(maximum, false)));
    if (exclusiveMaximum !== undefined) parts.push(not(f.above(exclusiveMaximum, true)));
    if (multipleOf !== undefined) parts.push(f.multiple(multipleOf));
    if (format === "int32" || format === "int64") parts.push(f.multiple(1));
    if (format === "int32") parts.push(f.above(-(2 ** 31), true), not(f.above(2 ** 31 - 1, false)));
    return parts;
  }

  #string({ minLength, maxLength, pattern, format }: SchemaObject): Formula[] {
    const parts = this.#sizes("string", minLength, maxLength);
    if (pattern !== undefined) parts.push(this.pattern(pattern));
    if (format !== undefined && formatTest(format, "string")) parts.push(this.f.text("format", format));
    return parts;
  }

  #array(schema: SchemaObject): Formula[] {
    const { f } = this;
    const { prefixItems = [], items, contains, minContains = 1, maxContains } = schema;
    const parts = this.#sizes("array", schema.minItems, schema.maxItems);
    for (const [index, item] of prefixItems.entries()) parts.push(not(f.item(index, not(this.formula(item)))));
    parts.push(not(f.someItems(prefixItems.length, not(this.formula(items)))));
    if (schema.uniqueItems) parts.push(f.unique());
    if (contains !== undefined) {
      parts.push(f.someItems(0, this.formula(contains), minContains));
      if (maxContains !== undefined) parts.push(not(f.someItems(0, this.formula(contains), maxContains + 1)));
    }
    if (schema.unevaluatedItems !== undefined) parts.push(unevaluatedItems(this, schema));
    return parts;
  }

  #object(schema: SchemaObject): Formula[] {
    const { f } = this;
    const every = (key: Formula, value: Schema) => not(f.someMember(key, not(this.formula(value))));
    const parts = this.#sizes("object", schema.minProperties, schema.maxProperties);
    for (const name of schema.required ?? []) parts.push(f.member(name));
    for (const [name, value] of Object.entries(schema.properties ?? {})) {
      parts.push(not(f.member(name, not(this.formula(value)))));
    }
    for (const [source, value] of Object.entries(schema.patternProperties ?? {})) {
      parts.push(every(this.pattern(source), value));
    }
    for (const [given, names] of Object.entries(schema.dependentRequired ?? {})) {
      for (const name of names) parts.push(f.implies(f.member(given), f.member(name)));
    }
    for (const [given, dependent] of Object.entries(schema.dependentSchemas ?? {})) {
      parts.push(f.implies(f.member(given), this.formula(dependent)));
    }
    const { additionalProperties, propertyNames } = schema;
    if (additionalProperties !== undefined) parts.push(every(this.additionalNames(schema), additionalProperties));
    if (propertyNames !== undefined) parts.push(every(not(this.formula(propertyNames)), false));
    if (schema.unevaluatedProperties !== undefined) parts.push(unevaluatedProperties(this, schema));
    return parts;
  }

  #combinators(schema: SchemaObject): Formula[] {
    const { f } = this;
    const each = (schemas: Schema[]) => schemas.map((part) => this.formula(part));
    const parts = each(schema.allOf ?? []);
    if (schema.$ref !== undefined) parts.push(this.reference(schema.$ref));
    if (schema.anyOf) parts.push(f.or(each(schema.anyOf)));
    if (schema.oneOf) {
      const branches = each(schema.oneOf);
      parts.push(f.or(branches));
      if (!this.#isTagged(schema.oneOf)) parts.push(not(f.twoOf(branches.toSorted((a, b) => a.id - b.id))));
    }
    if (schema.not !== undefined) parts.push(not(this.formula(schema.not)));
    if (schema.if !== undefined) {
      const condition = this.formula(schema.if);
      parts.push(f.implies(condition, this.formula(schema.then)), f.implies(not(condition), this.formula(schema.else)));
    }
    return parts;
  }

  /** Whether a required property tells the branches apart, so that no value can fit two. */
  #isTagged(oneOf: Schema[]): boolean {
    const resolved = (schema: Schema | undefined) => {
      const target = followAliases(this.root, schema ?? true);
      return typeof target === "object" ? target : {};
    };
    const branches = oneOf.map(resolved);
    return (branches[0]?.required ?? []).some((name) => {
      const tags = branches.flatMap(({ type, required, properties }) => {
        const values = valuesOf(resolved(getOwn(properties, name)));
        return type === "object" && required?.includes(name) && values ? values : [undefined];
      });
      return tags.every((tag) => tag !== undefined && typeof tag !== "object") && new Set(tags).size === tags.length;
    });
  }
}

import { append, getOwn, type Schema, type SchemaObject } from "../../model/index.js";
import { testPattern } from "../pattern/index.js";
import { resolveRef } from "../refs.js";
import type { Budget } from "./budget.js";
import type { Formula } from "./formula.js";
import type { Translator } from "./translate.js";

/** A schema that describes a value. An `optional` one is an alternative, which counts only if the value fits it. */
export interface Subschema {
  schema: Schema;
  optional: boolean;
}

export interface Part {
  schema: SchemaObject;
  /** True of a value if it fits the alternatives that lead to this part. */
  guard: Formula;
  /** The alternative that this part belongs to, and those around it, outermost first. */
  branches: readonly SchemaObject[];
}

/** One position in a call, such as a parameter or the items of a list, with all that a schema says about it. */
export class Position {
  readonly parts: Part[] = [];
  /** The parts that declare each name. */
  readonly names = new Map<string, Part[]>();
  readonly #mapParts: Part[];
  readonly #positions: Positions;

  constructor(
    positions: Positions,
    readonly sources: readonly Subschema[],
    readonly isRoot = false,
  ) {
    this.#positions = positions;
    const { translator, budget } = positions;
    const seen = new Map<Formula, Set<Schema>>();
    const add = (written: Schema | undefined, optional: boolean, outer?: Part) => {
      if (written === undefined || written === false) return;
      const schema = written === true ? {} : written;
      const around = outer?.guard ?? translator.f.always;
      const guard = optional ? translator.f.and([around, translator.formula(schema)]) : around;
      const known = seen.get(guard) ?? new Set();
      if (known.has(schema)) return;
      seen.set(guard, known.add(schema));
      const branches = optional ? [...(outer?.branches ?? []), schema] : (outer?.branches ?? []);
      budget.spend(10 + branches.length);
      this.parts.push({ schema, guard, branches });
    };
    for (const { schema, optional } of sources) add(schema, optional);
    for (const part of this.parts) {
      const { $ref, allOf = [], anyOf = [], oneOf = [], dependentSchemas = {}, ...schema } = part.schema;
      const target = $ref === undefined ? undefined : resolveRef(translator.root, $ref);
      for (const child of [target, ...allOf, schema.if, schema.then, schema.else, ...Object.values(dependentSchemas)]) {
        add(child, false, part);
      }
      for (const child of [...anyOf, ...oneOf]) add(child, true, part);
      for (const name of declaredNames(part.schema)) append(this.names, name, part);
    }
    this.#mapParts = this.parts.filter(({ schema }) => schema.patternProperties || restOf(schema) !== undefined);
  }

  /** A property, an item or, without a step, the values of a map. */
  child(step?: string | number): Position {
    return step === undefined
      ? this.#otherProperties()
      : typeof step === "number"
        ? this.#item(step)
        : this.#property(step);
  }

  #property(name: string): Position {
    const parts = new Set([...(this.names.get(name) ?? []), ...this.#mapParts]);
    return this.#inside([...parts], (schema) => {
      const patterns = Object.entries(schema.patternProperties ?? {});
      const matching = patterns.filter(([source]) => testPattern(source, name) !== false).map(([, value]) => value);
      const named = [getOwn(schema.properties, name) ?? [], matching].flat();
      return named.length > 0 ? named : [restOf(schema)];
    });
  }

  #otherProperties(): Position {
    return this.#inside(
      this.#mapParts,
      (schema) => [...Object.values(schema.patternProperties ?? {}), restOf(schema)],
      true,
    );
  }

  get tupleLength(): number {
    return this.parts.reduce((most, { schema }) => Math.max(most, schema.prefixItems?.length ?? 0), 0);
  }

  #item(index: number): Position {
    return this.#inside(this.parts, ({ prefixItems, items, unevaluatedItems, contains }) => {
      const own = prefixItems?.[index] ?? items ?? unevaluatedItems;
      return own === undefined ? [] : [own, contains];
    });
  }

  #inside(parts: readonly Part[], children: (schema: SchemaObject) => (Schema | undefined)[], optional = false) {
    this.#positions.budget.spend(parts.length);
    const sources = parts.flatMap(({ schema, branches }) =>
      children(schema).flatMap((child) =>
        child === undefined ? [] : { schema: child, optional: optional || branches.length > 0 },
      ),
    );
    return this.#positions.of(sources);
  }
}

export const restOf = (schema: SchemaObject): Schema | undefined =>
  schema.additionalProperties ?? schema.unevaluatedProperties;

export function declaredNames(schema: SchemaObject): Set<string> {
  const { properties = {}, required = [], dependentRequired = {}, dependentSchemas = {} } = schema;
  const dependencies = [...Object.entries(dependentRequired).flat(2), ...Object.keys(dependentSchemas)];
  return new Set([...Object.keys(properties), ...required, ...dependencies]);
}

/** The positions of one schema. The same sources give the same position, so a recursive schema has only so many. */
export class Positions {
  readonly #ids = new Map<Schema, number>();
  readonly #known = new Map<string, Position>();
  readonly root: Position;

  constructor(
    readonly translator: Translator,
    readonly budget: Budget,
  ) {
    this.root = new Position(this, [{ schema: translator.root, optional: false }], true);
  }

  of(all: readonly Subschema[]): Position {
    const sources = new Map<string, Subschema>();
    for (const { schema, optional } of all) {
      if (!this.#ids.has(schema)) this.#ids.set(schema, this.#ids.size);
      // A lone alternative is the only way to have a value here.
      const source = { schema, optional: optional && all.length > 1 };
      sources.set(`${this.#ids.get(schema)}${source.optional ? "?" : ""}`, source);
    }
    const key = [...sources.keys()].sort().join();
    const position = this.#known.get(key) ?? new Position(this, [...sources.values()]);
    this.#known.set(key, position);
    return position;
  }
}

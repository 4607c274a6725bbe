import type { Schema, SchemaObject } from "../../model/index.js";
import { append, getOwn } from "../../model/index.js";
import { testPattern } from "../pattern.js";
import { resolveRef } from "../refs.js";
import type { Budget } from "./budget.js";
import type { Formula } from "./formula.js";
import type { Translator } from "./translate.js";

/** A schema that describes a value. An `optional` one is an alternative, which counts only if the value fits it. */
export interface Source {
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
export class Place {
  readonly parts: Part[] = [];
  /** The parts that declare each name. */
  readonly names = new Map<string, Part[]>();
  private readonly mapParts: Part[];

  constructor(
    private readonly places: Places,
    readonly sources: readonly Source[],
    readonly isRoot = false,
  ) {
    const { translator, budget } = places;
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
    this.mapParts = this.parts.filter(({ schema }) => schema.patternProperties || restOf(schema) !== undefined);
  }

  property(name: string): Place {
    const parts = new Set([...(this.names.get(name) ?? []), ...this.mapParts]);
    return this.inside([...parts], (schema) => {
      const patterns = Object.entries(schema.patternProperties ?? {});
      const matching = patterns.filter(([source]) => testPattern(source, name) !== false).map(([, value]) => value);
      const named = [getOwn(schema.properties, name) ?? [], matching].flat();
      return named.length > 0 ? named : [restOf(schema)];
    });
  }

  /** The values of a map. */
  otherProperties(): Place {
    return this.inside(
      this.mapParts,
      (schema) => [...Object.values(schema.patternProperties ?? {}), restOf(schema)],
      true,
    );
  }

  get tupleLength(): number {
    return this.parts.reduce((most, { schema }) => Math.max(most, schema.prefixItems?.length ?? 0), 0);
  }

  item(index: number): Place {
    return this.inside(this.parts, ({ prefixItems, items, unevaluatedItems, contains }) => {
      const own = prefixItems?.[index] ?? items ?? unevaluatedItems;
      return own === undefined ? [] : [own, contains];
    });
  }

  private inside(parts: readonly Part[], children: (schema: SchemaObject) => (Schema | undefined)[], optional = false) {
    this.places.budget.spend(parts.length);
    const sources = parts.flatMap(({ schema, branches }) =>
      children(schema).flatMap((child) =>
        child === undefined ? [] : { schema: child, optional: optional || branches.length > 0 },
      ),
    );
    return this.places.of(sources);
  }
}

export const restOf = (schema: SchemaObject): Schema | undefined =>
  schema.additionalProperties ?? schema.unevaluatedProperties;

export function declaredNames(schema: SchemaObject): Set<string> {
  const { properties = {}, required = [], dependentRequired = {}, dependentSchemas = {} } = schema;
  const dependencies = [...Object.entries(dependentRequired).flat(2), ...Object.keys(dependentSchemas)];
  return new Set([...Object.keys(properties), ...required, ...dependencies]);
}

/** The places of one schema. The same sources give the same place, so a recursive schema has only so many. */
export class Places {
  private readonly ids = new Map<Schema, number>();
  private readonly known = new Map<string, Place>();
  readonly root: Place;

  constructor(
    readonly translator: Translator,
    readonly budget: Budget,
  ) {
    this.root = new Place(this, [{ schema: translator.root, optional: false }], true);
  }

  of(all: readonly Source[]): Place {
    const sources = new Map<string, Source>();
    for (const { schema, optional } of all) {
      if (!this.ids.has(schema)) this.ids.set(schema, this.ids.size);
      // A lone alternative is the only way to have a value here.
      const source = { schema, optional: optional && all.length > 1 };
      sources.set(`${this.ids.get(schema)}${source.optional ? "?" : ""}`, source);
    }
    const key = [...sources.keys()].sort().join();
    const place = this.known.get(key) ?? new Place(this, [...sources.values()]);
    this.known.set(key, place);
    return place;
  }
}

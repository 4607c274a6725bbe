import type { Declaration, SchemaObject } from "../model/index.js";
import {
  CODES,
  cached,
  compactCopy,
  type Diagnostic,
  diagnostic,
  isRecord,
  jsonDigest,
  type Path,
  type Place,
} from "../model/index.js";
import { countRefs, inKeywordOrder, normaliseSchema, type SchemaProblem } from "../schema/index.js";
import { metaSchemaProblems } from "./meta-schema.js";
import { repairSchema } from "./repair.js";

export type SchemaField = "input_schema" | "output_schema";

export type SharedDefs = Record<string, unknown> | undefined;

interface LinkedSchema {
  /** Nothing if it has errors. */
  schema?: SchemaObject;
  problems: SchemaProblem[];
}

/** Brings one catalog's schemas into normal form. Equal ones become one object, so that later work on them is shared. */
export class SchemaLinker {
  readonly #sharedDefs: SharedDefs;
  readonly #linked = new Map<string, LinkedSchema & { authored: SchemaObject }>();

  constructor(sharedDefs: SharedDefs) {
    this.#sharedDefs = sharedDefs;
  }

  /** Nothing if the declaration has no such schema, or one with errors. */
  link(declaration: Declaration, field: SchemaField, found: Diagnostic[]): SchemaObject | undefined {
    const authored = declaration.fields[field];
    if (authored === undefined) return undefined;
    const key = `${field} ${jsonDigest(authored)}`;
    const linked = this.#linked.get(key) ?? {
      authored,
      ...cached([key, this.#sharedDefs], () => this.#normalise(authored, field)),
    };
    this.#linked.set(key, linked);
    for (const { code, message, path, fix } of linked.problems) {
      found.push(
        diagnostic(code, message, { ...locateField(declaration, [field, ...path]), tool: declaration.id, fix }),
      );
    }
    return linked.schema;
  }

  /** The first input schema that was written just like this one. */
  firstLike(authored: SchemaObject): SchemaObject {
    return this.#linked.get(`input_schema ${jsonDigest(authored)}`)?.authored ?? authored;
  }

  /** In normal form, but with its keys in the author's order. */
  unsorted(authored: SchemaObject): SchemaObject {
    return normaliseSchema(repairSchema(authored).schema, { sharedDefs: this.#sharedDefs }).schema;
  }

  #normalise(authored: SchemaObject, field: SchemaField): LinkedSchema {
    const repaired = repairSchema(authored);
    const { schema, ...normalised } = normaliseSchema(repaired.schema, { sharedDefs: this.#sharedDefs });
    const problems = [...repaired.problems, ...normalised.problems, ...metaSchemaProblems(schema)];
    if (problems.some(({ code }) => CODES[code].severity === "error")) return { problems };
    return {
      schema: compactCopy(inKeywordOrder(field === "input_schema" ? asArguments(schema) : schema)),
      problems,
    };
  }
}

/** Takes a path into the linked tool, where every definition is under `$defs`. */
export function locateField({ fields, locate }: Declaration, path: Path): Place {
  const [field, keyword, ...rest] = path;
  const isMoved = keyword === "$defs" && isRecord(fields[field as SchemaField]?.definitions);
  return locate(isMoved ? [field as SchemaField, "definitions", ...rest] : path);
}

/** Arguments are always an object, so saying so changes nothing, unless the root also describes a nested value. */
function asArguments(schema: SchemaObject): SchemaObject {
  if (schema.type !== undefined || countRefs(schema).has("#")) return schema;
  return Object.keys(schema).length === 0 ? { type: "object", properties: {} } : { type: "object", ...schema };
}

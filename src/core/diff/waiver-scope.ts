import { canonicalJson, getOwn, type Path, type Schema, type SchemaObject, sha256Hex } from "../model/index.js";
import { countRefs, isAssertion, resolveRef, rewriteSchema } from "../schema/index.js";

/** Under these, two edits can break calls in a way that looks like one. */
const ENTANGLING = new Set(
  `allOf anyOf oneOf not if dependentSchemas dependentRequired patternProperties propertyNames prefixItems contains
   unevaluatedItems unevaluatedProperties`.split(/\s+/),
);

/**
 * Where an edit's own words do not pin down what a waiver accepts, the rules around it go into the fingerprint. Then
 * a further break at that place cannot slip through under the same waiver.
 */
export class WaiverScopes {
  readonly #root: SchemaObject;
  readonly #hashes = new Map<Schema, string>();

  constructor(root: SchemaObject) {
    this.#root = root;
  }

  /** Nothing for a break that `hasEdit` and has only plain objects and arrays on its way. */
  around(path: Path, hasEdit: boolean): string | undefined {
    let schema = this.#target(this.#root);
    for (let depth = 0; typeof schema === "object" && !isEntangled(schema); depth++) {
      const step = path[depth];
      const inner = typeof step === "string" ? getOwn(schema.properties, step) : schema.items;
      if (step === undefined || inner === undefined) return hasEdit ? undefined : this.#hash(schema);
      schema = this.#target(inner);
    }
    return this.#hash(schema);
  }

  /** Follows references that stand alone. */
  #target(start: Schema): Schema {
    let schema = start;
    while (typeof schema === "object" && schema.$ref !== undefined && !isEntangled(schema)) {
      schema = resolveRef(this.#root, schema.$ref) ?? true;
    }
    return schema;
  }

  #hash(schema: Schema): string {
    if (typeof schema === "boolean") return String(schema);
    let hash = this.#hashes.get(schema);
    if (hash === undefined) {
      const refs = [...countRefs({ ...schema, $defs: this.#root.$defs }).keys()].sort();
      const reached = refs.includes("#") ? [this.#root, ...Object.values(this.#root.$defs ?? {})] : [];
      const parts = [schema, ...refs.map((ref) => resolveRef(this.#root, ref) ?? true), ...reached];
      hash = sha256Hex(
        canonicalJson(parts.map((part) => (typeof part === "boolean" ? part : rulesOf(part, isAssertion)))),
      );
      this.#hashes.set(schema, hash);
    }
    return hash;
  }
}

function isEntangled(schema: SchemaObject): boolean {
  const rules = Object.keys(schema).filter(isAssertion);
  return rules.some((keyword) => ENTANGLING.has(keyword)) || (schema.$ref !== undefined && rules.length > 1);
}

/** The schema without its wording and other annotations. */
export function rulesOf(
  schema: SchemaObject,
  isKept = (key: string) => key === "$defs" || isAssertion(key),
): SchemaObject {
  return rewriteSchema(schema, (node) => Object.fromEntries(Object.entries(node).filter(([key]) => isKept(key))));
}

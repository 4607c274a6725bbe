import { canonicalJson, type Json, type JsonObject, type SchemaObject, setOwn } from "../../../core/model/index.js";
import { rewriteSchema } from "../../../core/schema/index.js";
import type { Site } from "../modules/index.js";
import { type Unknown, unknown } from "../values/index.js";
import { isUndefined, type ListType, type ObjectType, optionsOf, type Type } from "./model.js";
import { applyDoc } from "./tags.js";

const MAX_PARTS = 20_000;
const MAX_DEPTH = 60;

/** Writes the types of one tool as JSON Schema. Everything is written in place, except a type that contains itself. */
export class SchemaWriter {
  readonly problems: Unknown[] = [];
  readonly #site: Site;
  readonly #definitions: JsonObject = {};
  /** The types being written, by their parts, which an alias shares with what it names. */
  readonly #open = new Set<object>();
  readonly #names = new Map<object, string>();
  #parts = 0;

  constructor(site: Site) {
    this.#site = site;
  }

  /** The whole schema. The comment on the root's own type is not repeated beside the tool's description. */
  root(type: Type): JsonObject {
    const schema = type.kind === "converted" ? this.#converted(type, true) : this.#write({ ...type, doc: undefined });
    const name = this.#names.get(identityOf(type));
    const root = name === undefined || type.kind === "converted" ? schema : (this.#definitions[name] as JsonObject);
    return Object.keys(this.#definitions).length > 0 ? { ...root, $defs: this.#definitions } : root;
  }

  #write(type: Type): JsonObject {
    if (this.#parts > MAX_PARTS) return {};
    if (++this.#parts > MAX_PARTS || this.#open.size > MAX_DEPTH) {
      this.#parts = Number.POSITIVE_INFINITY;
      this.problems.push(unknown(this.#site, "has types that are too large once written out"));
      return {};
    }
    const schema = this.#shared(type);
    return type.doc && type.docSite ? applyDoc(schema, type.doc, type.docSite.module, this.problems) : schema;
  }

  #shared(type: Type): JsonObject {
    // A loop is cut at a type that has a name to give, not at the `[]` around it.
    const identity = type.kind === "list" && type.name === undefined ? {} : identityOf(type);
    if (this.#open.has(identity) || this.#names.has(identity)) return { $ref: this.#reference(identity, type.name) };
    this.#open.add(identity);
    const schema = this.#body(type);
    this.#open.delete(identity);
    const name = this.#names.get(identity);
    if (name === undefined || type.kind === "converted") return schema;
    setOwn<Json>(this.#definitions, name, schema);
    return { $ref: this.#reference(identity) };
  }

  #reference(identity: object, wanted = "Type"): string {
    if (!this.#names.has(identity)) {
      const [taken, stem] = [new Set(this.#names.values()), wanted.replace(/\W/g, "_")];
      let name = stem;
      for (let count = 2; taken.has(name); count++) name = stem + count;
      this.#names.set(identity, name);
    }
    return `#/$defs/${this.#names.get(identity)}`;
  }

  #body(type: Type): JsonObject {
    switch (type.kind) {
      case "plain":
        return type.schema;
      case "literal":
      case "union":
        return this.#union(optionsOf(type).filter((option) => !isUndefined(option)));
      case "object":
        return this.#object(type);
      case "list":
        return this.#list(type);
      case "converted":
        return this.#converted(type, false);
      case "unknown":
        this.problems.push(type);
        return {};
    }
  }

  #union(options: Type[]): JsonObject {
    const values = [...new Set(options.flatMap((option) => (option.kind === "literal" ? [option.value ?? null] : [])))];
    const written = options.filter(({ kind }) => kind !== "literal").map((option) => this.#write(option));
    const branches = new Map([...literalBranches(values), ...written].map((branch) => [canonicalJson(branch), branch]));
    const all = [...branches.values()];
    if (all.length <= 1) return all[0] ?? { not: {} };
    if (branches.has("{}")) return {};
    const isOnlyType = (branch: JsonObject) => typeof branch.type === "string" && Object.keys(branch).length === 1;
    const ordered = [...all.filter(({ type }) => type !== "null"), ...all.filter(({ type }) => type === "null")];
    return all.every(isOnlyType) ? { type: ordered.map(({ type }) => type as string) } : { anyOf: ordered };
  }

  #object({ members, others, gaps }: ObjectType): JsonObject {
    this.problems.push(...gaps);
    const [properties, required]: [JsonObject, string[]] = [{}, []];
    for (const [key, { type: typeOf, optional, doc, site }] of members) {
      const type = typeOf();
      // `key?: never` only says that this branch of a union does not have the key.
      if (optional && optionsOf(type).every(isUndefined)) continue;
      const schema = this.#write(type);
      setOwn<Json>(properties, key, doc ? applyDoc(schema, doc, site.module, this.problems) : schema);
      if (!optional && !optionsOf(type).some(isUndefined)) required.push(key);
    }
    const rest = others && this.#write(others());
    return {
      type: "object",
      ...(members.size > 0 && { properties }),
      ...(required.length > 0 && { required }),
      ...(rest && Object.keys(rest).length > 0 && { additionalProperties: rest.not ? false : rest }),
    };
  }

  #list({ places, others, unique }: ListType): JsonObject {
    const minItems = places.filter(({ optional }) => !optional).length;
    return {
      type: "array",
      ...(places.length > 0 && { prefixItems: places.map(({ type }) => this.#write(type())) }),
      ...(others ? { items: this.#write(others()) } : { maxItems: places.length }),
      ...(minItems > 0 && { minItems }),
      ...(unique && { uniqueItems: true }),
    };
  }

  /** Zod's references count from its own root, so a schema that has some moves to a definition and takes them along. */
  #converted(type: Extract<Type, { kind: "converted" }>, isRoot: boolean): JsonObject {
    const { schema, problems, name } = type;
    this.problems.push(...problems);
    if (isRoot || !JSON.stringify(schema).includes('"$ref"')) return schema;
    const $ref = this.#reference(schema, name);
    const moved = rewriteSchema(schema as SchemaObject, (node) =>
      typeof node.$ref === "string" ? { ...node, $ref: $ref + node.$ref.slice(1) } : node,
    );
    setOwn(this.#definitions, this.#names.get(schema) as string, moved as Json);
    return { $ref };
  }
}

function identityOf(type: Type): object {
  if (type.kind === "object") return type.members;
  if (type.kind === "list") return type.places;
  if (type.kind === "union") return type.options;
  return type.kind === "converted" ? type.schema : type;
}

function literalBranches(values: (string | number | boolean | null)[]): JsonObject[] {
  const types = new Set(values.map((value) => (value === null ? "null" : typeof value)));
  return [...types].map((type): JsonObject => {
    const own = values.filter((value) => typeof value === type);
    if (type === "null" || (type === "boolean" && own.length === 2)) return { type };
    return own.length === 1 ? { type, const: own[0] as Json } : { type, enum: own };
  });
}

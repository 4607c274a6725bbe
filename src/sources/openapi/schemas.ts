import { parse } from "node:path";
import type { Diagnostic, Schema, SchemaObject } from "../../core/model/index.js";
import { isRecord, type JsonObject, listWords, setOwn } from "../../core/model/index.js";
import { alsoRequire, isAssertion, isSchema, mapSubschemas, refTo } from "../../core/schema/index.js";
import type { Part } from "../workspace/index.js";
import type { Api } from "./api.js";
import { branchesOf, layersOf, namesMarked, propertiesOf } from "./composition.js";
import { discriminatorSchema } from "./discriminator.js";
import { malformed, readKeywords } from "./keywords.js";
import { Names } from "./names.js";
import type { Origins } from "./origins.js";
import { isReference } from "./references.js";

/** What converting some schemas came across. */
export interface Usage {
  definitions: Set<Definition>;
  found: Diagnostic[];
  /** Schema objects made. */
  size: number;
}

/** A schema that is referred to. It is converted once, and shared by the tools that reach it. */
interface Definition {
  name: string;
  convert(usage: Usage): Schema;
  converted?: { schema: Schema; usage: Usage };
}

export const newUsage = (found: Diagnostic[] = []): Usage => ({ definitions: new Set(), found, size: 0 });

/** What the schemas describe. Only an XML body keeps `xml`, which tells elements from attributes. */
type Subject = "request" | "xml request" | "response";

/** Turns an API's schemas into JSON Schemas whose references all lead to `$defs`. */
export class SchemaConverter {
  readonly #api: Api;
  readonly #origins: Origins;
  readonly #names: Names;
  readonly #subject: Subject;
  #forXml: SchemaConverter | undefined;
  // All by the schema as written.
  readonly #definitions = new Map<unknown, Definition>();
  readonly #bases = new Map<unknown, Definition>();
  readonly #subtypes = new Map<unknown, Set<unknown>>();

  constructor(api: Api, origins: Origins, subject: Subject, names = new Names()) {
    this.#api = api;
    this.#origins = origins;
    this.#names = names;
    this.#subject = subject;
  }

  get forXml(): SchemaConverter {
    this.#forXml ??= new SchemaConverter(this.#api, this.#origins, "xml request", this.#names);
    return this.#forXml;
  }

  /** `members` are the keywords of `part` to read. */
  convert(
    part: Part,
    usage: Usage,
    members = part.members(),
    inheritedUnsent: ReadonlySet<string> = new Set(),
  ): Schema {
    if (typeof part.value === "boolean") return part.value;
    if (part.exists && !isRecord(part.value)) usage.found.push(malformed(part));
    usage.size++;
    const keywords = readKeywords(this.#effectiveKeywords(part, members, usage), usage.found);
    if (this.#subject === "xml request" && isRecord(part.at("xml").value))
      keywords.xml = part.at("xml").value as JsonObject;
    const hasNames = keywords.properties ?? keywords.required ?? keywords.allOf;
    const mark = this.#subject === "response" ? "writeOnly" : "readOnly";
    const unsent = hasNames ? new Set([...inheritedUnsent, ...namesMarked(this.#api, part, mark)]) : inheritedUnsent;
    const listed = keywords.properties ? propertiesOf(this.#api, part, usage.found) : [];
    const properties = new Map(listed.map((property) => [property.key, property]));
    dropUnsent(keywords, part, properties, unsent, usage);

    let schema = mapSubschemas(keywords as SchemaObject, (_, keyword, key) => {
      const child = key === undefined ? part.at(keyword) : part.at(keyword, key);
      const borrowed = keyword === "properties" && !child.exists ? properties.get(key as string) : undefined;
      // Borrowed properties may lead back to themselves, so each becomes a definition.
      if (borrowed?.exists) return { $ref: this.#define(borrowed, usage) };
      const isBranch = keyword === "oneOf" || keyword === "anyOf";
      const base = keyword === "allOf" && this.#baseOf(part, child, usage);
      if (base) return base;
      const converted = this.convert(child, usage, undefined, isBranch || keyword === "allOf" ? unsent : undefined);
      return isBranch ? this.#discriminated(converted, part, child) : converted;
    });
    if (isReference(part)) schema = this.#referring(schema, part, usage);
    return this.#origins.note(schema, part);
  }

  /** The `$defs` for the schemas that were converted under `usage`, which takes on their diagnostics and sizes. */
  definitionsFor(usage: Usage): Record<string, Schema> {
    const $defs: Record<string, Schema> = {};
    // The set grows while it is walked, so a long chain of references needs no stack.
    for (const definition of usage.definitions) {
      if (!definition.converted) {
        const own = newUsage();
        definition.converted = { schema: definition.convert(own), usage: own };
      }
      const { schema, usage: own } = definition.converted;
      setOwn($defs, definition.name, schema);
      for (const used of own.definitions) usage.definitions.add(used);
      for (const one of own.found) usage.found.push(one);
      usage.size += own.size;
    }
    return $defs;
  }

  /** Before 3.1, a `$ref` hides the constraints beside it. Annotations are kept, as authors expect. */
  #effectiveKeywords(part: Part, members: Part[], { found }: Usage): Part[] {
    if (this.#api.version >= "3.1" || !isReference(part)) return members;
    const hidden = members.filter(({ key }) => key !== "$ref" && isAssertion(key));
    const names = hidden.map(({ key }) => key).filter((key) => key !== "type");
    if (names.length > 0) {
      const message = `Before OpenAPI 3.1 a $ref hides what stands beside it, so ${listWords(names)} had no effect and went.`;
      found.push(part.at("$ref").diagnostic("ignored-ref-sibling", message, "Put the $ref inside `allOf`."));
    }
    return members.filter((member) => !hidden.includes(member));
  }

  #referring(schema: SchemaObject, reference: Part, usage: Usage): SchemaObject {
    const { references } = this.#api;
    const target = references.follow(reference, usage.found) && references.target(reference);
    if (target) schema.$ref = this.#define(target, usage);
    else delete schema.$ref;
    return schema;
  }

  #define(target: Part, usage: Usage): string {
    return this.#use(this.#definitions, target, nameOf(target), (own) => this.convert(target, own), usage);
  }

  /**
   * A parent often lists its subtypes in a `oneOf` while each of them extends it. Taken at its word that is a loop, so
   * the subtype extends the parent without the list.
   */
  #baseOf(subtype: Part, reference: Part, usage: Usage): SchemaObject | undefined {
    const parent = isReference(reference) ? this.#api.references.follow(reference) : undefined;
    if (!parent) return undefined;
    if (!this.#subtypes.has(parent.value)) {
      const layers = branchesOf(parent).flatMap((branch) => layersOf(this.#api, branch));
      this.#subtypes.set(parent.value, new Set(layers.map(({ value }) => value)));
    }
    if (!this.#subtypes.get(parent.value)?.has(subtype.value)) return undefined;
    const members = parent.members().filter(({ key }) => key !== "oneOf" && key !== "anyOf");
    const convert = (own: Usage) => this.convert(parent, own, members);
    return { $ref: this.#use(this.#bases, parent, `${nameOf(parent)}Base`, convert, usage) };
  }

  #use(
    known: Map<unknown, Definition>,
    target: Part,
    name: string,
    convert: Definition["convert"],
    usage: Usage,
  ): string {
    const definition = known.get(target.value) ?? { name: this.#names.claimLike(name), convert };
    known.set(target.value, definition);
    usage.definitions.add(definition);
    return refTo(definition.name);
  }

  /** Says in JSON Schema what the discriminator says, since branches that look alike would otherwise fail `oneOf`. */
  #discriminated(converted: Schema, union: Part, branch: Part): Schema {
    const tag = discriminatorSchema(this.#api, union, branch);
    if (!tag || typeof converted === "boolean") return converted;
    const hasOwn = converted.properties ?? converted.required;
    return this.#origins.note(hasOwn ? alsoRequire(converted, tag) : { ...converted, ...tag }, branch);
  }
}

/** Leaves out the properties that only the other side sends. */
function dropUnsent(
  keywords: JsonObject,
  part: Part,
  declared: ReadonlyMap<string, Part>,
  unsent: ReadonlySet<string>,
  { found }: Usage,
): void {
  if (isRecord(keywords.properties)) {
    const properties: JsonObject = {};
    for (const property of declared.values()) {
      if (unsent.has(property.key)) continue;
      if (isSchema(property.value) || !property.exists) setOwn(properties, property.key, property.value ?? {});
      else found.push(malformed(property));
    }
    keywords.properties = properties;
  }
  if (!Array.isArray(keywords.required)) return;
  const isClosed = keywords.additionalProperties === false && !keywords.patternProperties;
  keywords.required = (keywords.required as string[]).filter((name) => {
    if (unsent.has(name)) return false;
    if (!isClosed || declared.has(name)) return true;
    const message = `"${name}" is required, but neither described nor allowed, so it is read as not required.`;
    found.push(
      part.at("required").diagnostic("repaired-schema", message, "Add it to `properties`, or correct its name."),
    );
    return false;
  });
  if (keywords.required.length === 0) delete keywords.required;
}

/** The last name that the author chose, or the file's, in characters that need no escaping. */
function nameOf({ path, document }: Part): string {
  const chosen = path.findLast((step) => !/^(\d+|schema|items|(all|any|one)Of)$/.test(String(step)));
  const words = String(chosen ?? parse(document.file.path).name).match(/[\w.-]+/g);
  return words?.join("_") ?? "Schema";
}

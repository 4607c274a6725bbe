import { getOwn, jsonEqual, memoize, type Path, type Schema, type SchemaObject, toPointer } from "../model/index.js";
import { countRefs, definitionName } from "../schema/index.js";

/** Where an edit was made: in a definition, at a path from the value that it describes. */
export interface Origin {
  definition: string;
  path: Path;
}

interface Site {
  schema: Schema | undefined;
  origin?: Origin;
  /** It is part of a definition that is the same on both sides. */
  isUnedited?: boolean;
}

/** Traces a change in a call back to the edited definition that it comes from. */
export class EditedDefinitions {
  readonly #root: SchemaObject;
  readonly #edited: Set<string>;
  readonly #sitesByPath = new Map<string, Site[]>();

  constructor(old: SchemaObject, next: SchemaObject) {
    const isEdited = ([name, schema]: [string, Schema]) => !jsonEqual(getOwn(old.$defs, name) ?? schema, schema);
    const edited = Object.entries(next.$defs ?? {}).filter(isEdited);
    this.#root = next;
    this.#edited = new Set(edited.map(([name]) => name));
  }

  /** The innermost edited definition on the way to a value. A member is added or required by the object around it. */
  originOf(path: Path, isMemberEdit: boolean): Origin | undefined {
    if (this.#edited.size === 0) return undefined;
    const outer = isMemberEdit ? path.slice(0, -1) : path;
    const origins = this.#sitesAt(outer).flatMap(({ origin }) => origin ?? []);
    const [innermost] = origins.reverse().sort((a, b) => a.path.length - b.path.length);
    return innermost && { ...innermost, path: [...innermost.path, ...path.slice(outer.length)] };
  }

  /** Where the schema at `path` is itself unedited, the edited definitions inside it, which must be why it breaks. */
  editedBelow(path: Path): string[] {
    const sites = this.#sitesAt(path);
    if (this.#edited.size === 0 || !sites.every(({ isUnedited }) => isUnedited)) return [];
    return sites.flatMap(({ schema }) => (typeof schema === "object" ? this.#reachedFrom(schema) : []));
  }

  readonly #reachedFrom = memoize((schema: SchemaObject) => {
    const refs = countRefs({ ...schema, $defs: this.#root.$defs }).keys();
    return [...refs].map((ref) => definitionName(ref) ?? "").filter((name) => this.#edited.has(name));
  });

  /** Every schema that describes the value at `path`. */
  #sitesAt(path: Path): Site[] {
    const known = this.#sitesByPath.get(toPointer(path));
    if (known) return known;
    const step = path.at(-1);
    const sites: Site[] =
      step === undefined
        ? [{ schema: this.#root }]
        : this.#sitesAt(path.slice(0, -1)).flatMap((site) => inside(site, step));
    const seen = new Set<Schema>();
    for (const site of sites) {
      const { schema } = site;
      if (typeof schema !== "object" || seen.has(schema)) continue;
      seen.add(schema);
      for (const branch of [schema.allOf, schema.anyOf, schema.oneOf].flat())
        if (branch) sites.push({ ...site, schema: branch });
      const definition = schema.$ref && definitionName(schema.$ref);
      if (!definition) continue;
      const target = getOwn(this.#root.$defs, definition);
      const isUnedited = !this.#edited.has(definition);
      sites.push({ schema: target, origin: isUnedited ? undefined : { definition, path: [] }, isUnedited });
    }
    const distinct = [...new Map(sites.map((site) => [site.schema, site])).values()];
    this.#sitesByPath.set(toPointer(path), distinct);
    return distinct;
  }
}

function inside({ schema, origin, isUnedited }: Site, step: string | number): Site[] {
  if (typeof schema !== "object") return [];
  const member =
    typeof step === "number"
      ? (schema.prefixItems?.[step] ?? schema.items)
      : (getOwn(schema.properties, step) ?? (schema.additionalProperties || undefined));
  return member === undefined
    ? []
    : [{ schema: member, origin: origin && { ...origin, path: [...origin.path, step] }, isUnedited }];
}

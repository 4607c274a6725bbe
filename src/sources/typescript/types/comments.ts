import type { Node } from "oxc-parser";
import { type Module, textSite } from "../modules/index.js";
import { type Doc, type ParamTag, paramTags, parseSnippet, Scopes, splitType } from "../syntax/index.js";
import { unknown } from "../values/index.js";
import { ANY } from "./builtins.js";
import { arrayOf, type LazyType, lazyType, objectType, type Type } from "./model.js";
import { asObject } from "./operators.js";
import type { TypeReader } from "./reader.js";

/** The types that JavaScript writes in comments: `@param {type}`, `@typedef` and `@property`. */
export class CommentTypes {
  readonly #reader: TypeReader;
  readonly #typedefs = new Map<Module, Map<string, LazyType>>();

  constructor(reader: TypeReader) {
    this.#reader = reader;
  }

  /** The type in a tag's braces. */
  read(text: string, offset: number, module: Module): Type {
    const start = Math.max(offset, module.file.text.indexOf("{", offset) + 1);
    const site = textSite(module, start, start + text.length);
    const typeScript = text
      .replace(/^\.\.\.(.*)/s, "($1)[]")
      .replaceAll(".<", "<")
      .replace(/^[*?]$|(?<=[<,] ?)\*/g, "any");
    const program = parseSnippet(`type T = ${typeScript}`);
    const [alias] = program?.body ?? [];
    if (!program || alias?.type !== "TSTypeAliasDeclaration") return unknown(site, "is not a valid type");
    // The snippet takes its place in the file, so that its names are found and its faults are shown there.
    const shift = start - "type T = ".length;
    for (const node of new Scopes(program).nodes)
      Object.assign(node, { start: node.start + shift, end: node.end + shift });
    const node: Node = Object.assign(alias.typeAnnotation, { parent: module.program });
    return this.#reader.read(node, { module, parameters: this.#typedefsOf(module) });
  }

  /** `type` with what the tags named `prefix.key` or `prefix[].key` say about its members. */
  withMembers(type: Type, prefix: string, tags: readonly ParamTag[], module: Module): Type {
    const below = tags.filter(({ name }) => name.startsWith(prefix));
    if (type.kind === "list" && type.others && tags.some(({ name }) => name.startsWith(itemsOf(prefix)))) {
      const item = this.withMembers(type.others(), itemsOf(prefix), tags, module);
      return arrayOf(() => item);
    }
    const object = below.length > 0 ? (asObject(type) ?? (type === ANY ? objectType() : undefined)) : undefined;
    if (!object) return type;
    const members = new Map(object.members);
    for (const tag of below) {
      const key = tag.name.slice(prefix.length);
      const member = members.get(key);
      if (/[.[]/.test(key) || (!member && tag.type === undefined)) continue;
      const site = member?.site ?? textSite(module, tag.offset, tag.offset + 1);
      const own = () => member?.type() ?? this.read(tag.type ?? "", tag.offset, module);
      const typeOf = lazyType(site, () => this.withMembers(own(), `${tag.name}.`, below, module));
      members.set(key, { site, optional: tag.optional, ...member, type: typeOf, doc: joinDocs(member?.doc, tag) });
    }
    return { ...object, members, others: object.members.size === 0 ? undefined : object.others };
  }

  #typedefsOf(module: Module): Map<string, LazyType> {
    const known = this.#typedefs.get(module);
    if (known) return known;
    const typedefs = new Map<string, LazyType>();
    this.#typedefs.set(module, typedefs);
    for (const doc of [...module.docs.values()].flat()) {
      const starts = doc.tags.flatMap(({ name }, index) => (name === "typedef" ? [index] : []));
      for (const [position, start] of starts.entries()) {
        const [typedef, ...tags] = doc.tags.slice(start, starts[position + 1]);
        const { type = "Object", rest } = splitType(typedef?.text ?? "");
        const [name = "", offset = 0] = [rest.split(/\s/)[0], typedef?.offset];
        const properties = paramTags({ tags }, "property", "prop");
        const compute = () => ({ ...this.withMembers(this.read(type, offset, module), "", properties, module), name });
        typedefs.set(name, lazyType(textSite(module, offset, offset + "@typedef".length), compute));
      }
    }
    return typedefs;
  }
}

const itemsOf = (prefix: string) => `${prefix.slice(0, -1)}[].`;

/** A `@param` tag speaks for this one tool, so it wins over the comment on a shared type. */
export function joinDocs(own: Doc | undefined, tag: ParamTag | undefined): Doc | undefined {
  if (!tag) return own;
  const { offset, fallback } = tag;
  const fromBrackets = fallback === undefined ? [] : [{ name: "default", text: fallback, offset }];
  return { text: tag.text || (own?.text ?? ""), tags: [...(own?.tags ?? []), ...fromBrackets, ...tag.tags], offset };
}

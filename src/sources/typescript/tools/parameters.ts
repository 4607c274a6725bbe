import type { Node } from "oxc-parser";
import type { Module, Site } from "../modules/index.js";
import { type Doc, type FunctionNode, keyName, type ParamTag, paramTags } from "../syntax/index.js";
import {
  ANY,
  arrayOf,
  asObject,
  badTag,
  type CommentTypes,
  isUndefined,
  joinDocs,
  type Member,
  objectType,
  optionsOf,
  type Type,
  type TypeReader,
  typeOfValue,
  unionOf,
  VALUE_TAGS,
} from "../types/index.js";
import { type Evaluator, knownJson, type Unknown, unknown } from "../values/index.js";
import { PARAM_TAGS } from "./doc-fields.js";

export interface TypeReaders {
  evaluator: Evaluator;
  code: TypeReader;
  comments: CommentTypes;
  /** The parameters that a file's source lists as `injected`. */
  injectedIn(module: Module): readonly string[];
}

/** One parameter as written. `pattern` is its name, or what takes it apart. */
interface Parameter {
  node: Node;
  pattern: Node;
  annotation?: Node | null;
  fallback?: Node;
}

/** What the host passes, not the model. */
const INJECTED_TYPE =
  /^(?:[\w$]+\.)*(?:AbortSignal|(?:Run|Tool|Request|Server|Execution|Agent|App|Mcp)?Context|RequestHandlerExtra|Tool(?:Call|Execution)Options|RunnableConfig|ToolRuntime)(?:<|$| \|)/;
const INJECTED_NAME = /^(?:this|_?ctx)$/;

/** The arguments of a function as one object type: its only parameter if that is an object, else one member for each. */
export class ParameterReader {
  readonly problems: Unknown[] = [];
  readonly #fn: FunctionNode;
  readonly #module: Module;
  readonly #readers: TypeReaders;
  readonly #tags: ParamTag[];

  constructor(fn: FunctionNode, doc: Doc, module: Module, readers: TypeReaders) {
    this.#fn = fn;
    this.#module = module;
    this.#readers = readers;
    this.#tags = this.#tagsWithBounds(doc);
  }

  read(): { type: Type; positional?: string[] } {
    const outer = this.#tags.filter(({ name }) => !name.includes("."));
    const all = this.#fn.params.map(parameterOf);
    const names = all.map(
      ({ pattern }, index) => keyName(pattern) ?? this.#nameForPattern(all[index] as Parameter, outer[index]),
    );
    const tagOf = (name: string) => outer.find((tag) => tag.name === name);
    const own = all
      .map((parameter, index) => ({ parameter, name: names[index] as string }))
      .filter(({ parameter, name }) => !this.#isInjected(parameter, name, tagOf(name)));
    const members = own.map(({ parameter, name }): [string, Member] => [
      name,
      this.#member(parameter, name, tagOf(name)),
    ]);

    const [only] = members.length === 1 ? members : [];
    const whole = only && unionOf(optionsOf(only[1].type()).filter((option) => !isUndefined(option)));
    const isPattern = own[0]?.parameter.pattern.type === "ObjectPattern";
    if (whole && (isArguments(whole) || (isPattern && whole.kind !== "list"))) {
      // Members may be documented with or without the name of the parameter.
      const bare = this.#tags.filter(({ name }) => !names.includes(name.split(/[.[]/)[0] ?? ""));
      const type = this.#readers.comments.withMembers(whole, "", bare, this.#module);
      this.#checkTags(names, type, only[0]);
      return { type };
    }
    this.#checkTags(names);
    return { type: objectType(members), positional: members.length > 0 ? members.map(([name]) => name) : undefined };
  }

  /** A bound belongs to the `@param` before it, unless it names its parameter: `@minimum limit 1`. */
  #tagsWithBounds(doc: Doc): ParamTag[] {
    const tags = paramTags(doc, ...PARAM_TAGS);
    for (const tag of doc.tags.filter(({ name }) => VALUE_TAGS.has(name))) {
      const [, first, rest = ""] = /^(\S+)\s*(.*)$/s.exec(tag.text) ?? [];
      const takesValue = !/^(?:int|integer|uniqueItems|keep)$/.test(tag.name);
      const named = rest !== "" || !takesValue ? tags.find(({ name }) => name === first) : undefined;
      const owner = named ?? tags.findLast(({ offset }) => offset < tag.offset);
      if (owner) owner.tags.push(named ? { ...tag, text: rest } : tag);
      else this.problems.push(badTag(tag, this.#module, "does not follow the `@param` that it is about"));
    }
    return tags;
  }

  #nameForPattern({ pattern }: Parameter, tag: ParamTag | undefined): string {
    const keys =
      pattern.type === "ObjectPattern"
        ? pattern.properties.map((member) => "key" in member && keyName(member.key))
        : [];
    const prefix = this.#tags
      .map(({ name }) => name.split("."))
      .find(([first, key]) => !keys.includes(first) && keys.includes(key ?? false));
    return prefix?.[0] ?? (tag && !keys.includes(tag.name) ? tag.name : "options");
  }

  #isInjected({ annotation }: Parameter, name: string, tag: ParamTag | undefined): boolean {
    const written = annotation ? this.#module.file.text.slice(annotation.start, annotation.end) : (tag?.type ?? "");
    return (
      INJECTED_NAME.test(name) || INJECTED_TYPE.test(written) || this.#readers.injectedIn(this.#module).includes(name)
    );
  }

  #member({ node, pattern, annotation, fallback }: Parameter, name: string, tag: ParamTag | undefined): Member {
    const [module, { code, comments }] = [this.#module, this.#readers];
    const site = { module, node: pattern };
    const isRest = node.type === "RestElement";
    let type = annotation ? code.read(annotation, code.scopeOf(this.#fn, module)) : undefined;
    if (tag?.type !== undefined) type ??= comments.read(tag.type, tag.offset, module);
    if (pattern.type === "ObjectPattern") type ??= objectType();
    type ??= this.#inferred(fallback, site);
    if (isRest && type === ANY) type = arrayOf(() => ANY);
    const described = this.#destructured(
      comments.withMembers(type, `${name}.`, this.#tags, module),
      pattern,
      !annotation,
    );
    const optional = Boolean(fallback || isRest || tag?.optional || ("optional" in pattern && pattern.optional));
    return {
      type: () => described,
      optional,
      site,
      doc: this.#withDefault(joinDocs(module.docOf(node), tag), fallback),
    };
  }

  /** Takes in the defaults of `{ limit = 10 }`; and, where no type is declared, the names as well. */
  #destructured(type: Type, pattern: Node, addsMembers: boolean): Type {
    const object = asObject(type);
    if (!object || pattern.type !== "ObjectPattern") return type;
    const members = new Map(object.members);
    for (const property of pattern.properties) {
      const key = property.type === "Property" ? keyName(property.key, property.computed) : undefined;
      if (key === undefined || property.type !== "Property") continue;
      const { fallback, pattern: inner } = parameterOf(property.value);
      const [site, tag] = [{ module: this.#module, node: property.key }, this.#tags.find(({ name }) => name === key)];
      const member = members.get(key);
      if (!member && !addsMembers) continue;
      const written =
        tag?.type === undefined ? undefined : this.#readers.comments.read(tag.type, tag.offset, this.#module);
      const own = this.#destructured(member?.type() ?? written ?? this.#inferred(fallback, site), inner, addsMembers);
      const optional = Boolean(member?.optional || fallback || tag?.optional);
      const doc = this.#withDefault(member?.doc ?? this.#module.docOf(property), fallback);
      members.set(key, { site: member?.site ?? site, type: () => own, optional, doc });
    }
    return { ...object, members };
  }

  #inferred(fallback: Node | undefined, site: Site): Type {
    const value = fallback && this.#valueOf(fallback);
    const type = value == null ? undefined : typeOfValue(value, site, false);
    if (type && type.kind !== "unknown") return type;
    this.problems.push({ ...unknown(site, "has no type, so it accepts any value"), warning: "untyped-parameter" });
    return ANY;
  }

  #withDefault(doc: Doc | undefined, fallback: Node | undefined): Doc | undefined {
    if (!fallback) return doc;
    const { json, cause } = knownJson(this.#valueOf(fallback), { module: this.#module, node: fallback });
    if (cause) this.problems.push({ ...cause, warning: "dynamic-value" });
    if (json === undefined) return doc;
    const tag = { name: "default", text: JSON.stringify(json), offset: fallback.start };
    return { text: "", offset: fallback.start, ...doc, tags: [...(doc?.tags ?? []), tag] };
  }

  #valueOf(node: Node) {
    const { evaluator } = this.#readers;
    return evaluator.evaluate(node, evaluator.topLevel(this.#module));
  }

  #checkTags(names: string[], whole?: Type, wholeName?: string): void {
    const members = whole && asObject(whole)?.members;
    for (const { name, offset } of this.#tags) {
      const [first = "", second] = name.split(/[.[\]]+/);
      const key = first === wholeName ? second : first;
      const isKnown =
        key === undefined || (key === first && names.includes(first)) || (whole && !members) || members?.has(key);
      if (!isKnown)
        this.problems.push(badTag({ name: "param", offset }, this.#module, `names "${name}", which is no parameter`));
    }
  }
}

function parameterOf(node: Node): Parameter {
  const inner = node.type === "RestElement" ? node.argument : node;
  const pattern = inner.type === "AssignmentPattern" ? inner.left : inner;
  const annotated = node.type === "RestElement" ? node : pattern;
  const annotation =
    "typeAnnotation" in annotated ? (annotated.typeAnnotation as { typeAnnotation: Node } | null) : null;
  return {
    node,
    pattern,
    annotation: annotation?.typeAnnotation,
    fallback: inner.type === "AssignmentPattern" ? inner.right : undefined,
  };
}

/** An object with named members, or a choice of such. A mere map is one argument among others. */
function isArguments(type: Type): boolean {
  const options = optionsOf(type);
  const hasNames = (option: Type) =>
    option.kind === "converted"
      ? option.schema.type === "object"
      : option.kind === "object" && (option.members.size > 0 || !option.others);
  return options.length > 0 && options.every(hasNames);
}

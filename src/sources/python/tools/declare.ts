import {
  type Binding,
  type Declaration,
  type DeclaredFields,
  type Gap,
  hasErrors,
  isRecord,
  type Json,
  type Path,
  withoutUndefined,
} from "../../../core/model/index.js";
import { Docstring } from "../docstring.js";
import {
  calleeName,
  cleandoc,
  defaultOf,
  type FunctionValue,
  itemsOf,
  lastName,
  type Machine,
  primitiveOf,
  rootOf,
  stringOf,
  toJson,
  unknownPartOf,
  type Value,
} from "../evaluate/index.js";
import {
  assumedValue,
  dynamicSchema,
  dynamicValue,
  type Finding,
  outputLeftOut,
  type Unread,
  unknownSchema,
} from "../findings.js";
import { isRecordClass, originOf, readSignature, SchemaBuilder, unwrap } from "../schema/index.js";
import { placeOf, quote, type Span } from "../syntax/index.js";
import { TOOL_DECORATOR } from "./calls.js";
import { applyTags, tagsOf } from "./comments.js";
import { type FastMcpBehaviour, splitDocstring } from "./fastmcp.js";
import { asPublished, oneTextSchema, takesOneText } from "./frameworks.js";
import { type ReadSchema, readGivenSchema } from "./given-schema.js";
import { DESCRIPTION_KEYS, optionOf, SCHEMA_KEYS, type Site } from "./site.js";

type Field = keyof DeclaredFields;

/** What the project around a tool says of it. */
export interface Setting {
  /** The parameters that its source lists as injected. */
  injected: readonly string[];
  /** Asked only for a tool of FastMCP's that is made from a function. */
  fastMcp(): FastMcpBehaviour;
}

/** A tool, and the code behind it that could not be evaluated. */
export interface Reading {
  declaration: Declaration;
  unread: Unread[];
}

export function declare(machine: Machine, site: Site, id: string, setting: Setting): Reading {
  return new Declarer(machine, site, id, setting).read();
}

/** Packages whose decorators are known to keep a function's name, docstring and signature. */
const TRANSPARENT =
  /^(builtins|typing\w*|abc|functools|contextlib|warnings|pydantic|tenacity|backoff|cachetools|async_lru|opentelemetry|logfire|sentry_sdk|langsmith|langfuse|(fast)?mcp)\./;

class Declarer {
  readonly #machine: Machine;
  readonly #site: Site;
  readonly #id: string;
  readonly #setting: Setting;
  readonly #unread: Unread[] = [];
  readonly #fields: DeclaredFields = {};
  readonly #gaps = new Map<string, Gap>();
  readonly #places = new Map<string, Span>();
  readonly #schemas = new Map<unknown, ReadSchema>();

  constructor(machine: Machine, site: Site, id: string, setting: Setting) {
    this.#setting = setting;
    this.#machine = machine;
    this.#site = site;
    this.#id = id;
  }

  read(): Reading {
    const { function: callee, class: type, name } = this.#site;
    // A wrapper in another file registers many tools, so its place would tell nothing.
    const at = this.#site.at.file === name.at.file || name.at.file !== callee?.at.file ? this.#site.at : name.at;
    this.#readDescriptionAndInput();
    this.#readOutput();
    this.#readOption("title", (value) => typeof value === "string" && value);
    this.#readOption("tags", (value) => Array.isArray(value) && [...new Set(value.map(String))]);
    this.#readOption(
      "annotations",
      (value) => isRecord(value) && Object.fromEntries(Object.entries(value).filter(([, hint]) => hint !== null)),
    );
    this.#readEnabled();
    this.#noteOpaqueDecorators();
    const definition = (type ?? callee)?.definition;
    const tags = definition ? tagsOf(definition) : [];
    for (const gap of applyTags(tags, this.#fields, this.#places)) this.#addGap(gap.field, gap.diagnostic);
    this.#fields.binding = this.#binding();
    const locate = ([field, ...path]: Path) =>
      placeOf(this.#schemas.get(field)?.locate(path) ?? this.#places.get(String(field)) ?? at);
    const declaration = {
      id: this.#id,
      fields: withoutUndefined(this.#fields),
      locate,
      gaps: [...this.#gaps.values()],
    };
    return { declaration, unread: this.#unread };
  }

  #readDescriptionAndInput(): void {
    const { options, function: callee, class: type, rest, framework, at } = this.#site;
    const written = optionOf(options, DESCRIPTION_KEYS);
    const docs = [type, callee].flatMap((owner) => (owner ? this.#machine.attribute(owner, "__doc__", at) : []));
    const source = [written, ...docs].find(
      (value) => value && primitiveOf(value) !== null && primitiveOf(value) !== "",
    );
    const given = optionOf(options, SCHEMA_KEYS);
    const doc = docs.at(-1);
    let docstring = new Docstring(stringOf(doc && defaultOf(doc)) ?? "").without(new Set());
    if (given) this.#setInput(given, readGivenSchema(this.#machine, given, this.#setting.injected));
    else if (takesOneText(framework)) this.#fields.input_schema = oneTextSchema();
    else if (callee) docstring = this.#readFunction(callee, stringOf(doc && defaultOf(doc)) ?? "");
    else if (rest) this.#addGap("input_schema", unknownSchema(rest));
    else if (type)
      this.#addGap("input_schema", dynamicSchema(`${quote(type.at)} has no schema and no method to run`, type));
    else this.#fields.input_schema = { type: "object", properties: {} };

    if (rest && (given || callee)) {
      const { unread, ...finding } = dynamicValue("rest of the tool's options", rest, rest, "description");
      this.#addGap("description", finding);
      if (unread) this.#unread.push(unread);
    }
    if (!source) return;
    const text = stringOf(defaultOf(source)) || undefined;
    this.#places.set("description", defaultOf(source).at);
    if (text === undefined) this.#addGap("description", dynamicValue("description", source, source, "description"));
    else this.#fields.description = source === doc ? docstring : cleandoc(text);
    if (text !== undefined && source.kind === "unknown")
      this.#addGap("description", assumedValue("description", source));
  }

  /** Sets the input schema, and gives what is left of the docstring. */
  #readFunction(callee: FunctionValue, text: string): string {
    const { options, framework } = this.#site;
    const excluded = optionOf(options, ["exclude_args"]);
    const hidden = excluded ? (!unknownPartOf(excluded) && itemsOf(excluded)) || [excluded] : [];
    const builder = new SchemaBuilder(this.#machine, [
      ...this.#setting.injected,
      ...hidden.flatMap((name) => stringOf(name) ?? []),
    ]);
    for (const name of hidden) if (stringOf(name) === undefined) builder.reportUnknown(name);
    if (callee.chosenBy)
      builder.report(
        assumedValue("function", callee.chosenBy, "with no environment variable set, or else as the first"),
      );
    const docstring = new Docstring(text);
    const fastMcp = framework?.startsWith("fastmcp.") ? this.#setting.fastMcp() : undefined;
    const served = fastMcp && splitDocstring(text, fastMcp);
    const docs = new Map(docstring.parameters);
    for (const name of served ? new Set([...docs.keys(), ...served.parameters.keys()]) : []) {
      docs.set(name, { type: docs.get(name)?.type, text: served?.parameters.get(name) ?? "" });
    }
    const { schema, places, documented } = readSignature(builder, callee, docs);
    const locate = ([keyword, name]: Path) => (keyword === "properties" && places.get(String(name))) || callee.at;
    this.#setInput(callee, {
      schema: asPublished(schema, callee, framework, fastMcp),
      findings: builder.findings,
      locate,
    });
    return served?.description ?? docstring.without(documented);
  }

  /** A schema that is not read at all leaves the whole of its source unread, not only the part that is to blame. */
  #setInput(source: Value, read: ReadSchema): void {
    this.#setSchema("input_schema", read);
    const unread = read.findings.find(({ severity }) => severity === "error")?.unread;
    if (unread) this.#unread.push({ ...unread, field: "input_schema", values: [source] });
  }

  #readEnabled(): void {
    const enabled = optionOf(this.#site.options, ["enabled", "is_enabled", "auth"]);
    if (primitiveOf(enabled) === false && this.#site.options.has("enabled")) this.#fields.enabled = false;
    else if (enabled && primitiveOf(enabled) !== true)
      this.#unread.push({
        at: enabled.at,
        reason: `${quote(enabled.at)} decides whether it is offered`,
        values: [enabled],
      });
  }

  #noteOpaqueDecorators(): void {
    for (const decorator of this.#site.function?.opaqueDecorators ?? []) {
      const root = rootOf(decorator);
      const isKnown =
        (root.kind === "external" && TRANSPARENT.test(root.name)) ||
        TOOL_DECORATOR.test(calleeName(decorator) ?? lastName(decorator) ?? "");
      const reason = `the decorator ${quote(decorator.at)} cannot be followed`;
      if (!isKnown) this.#unread.push({ at: decorator.at, field: "input_schema", reason, values: [decorator] });
    }
  }

  #readOutput(): void {
    const { options } = this.#site;
    const given = optionOf(options, ["outputSchema", "output_schema"]) ?? this.#returnedRecord();
    if (!given) return;
    const read = readGivenSchema(this.#machine, given);
    // A tool can be called without it, and what its validators refuse is never returned.
    const findings = read.findings.filter(({ code }) => code !== "inexpressible-refinement");
    if (!hasErrors(findings)) this.#setSchema("output_schema", { ...read, findings });
    else this.#addGap("output_schema", outputLeftOut(given, findings));
  }

  /** The return type, if it is a model, a dataclass or a TypedDict. */
  #returnedRecord(): Value | undefined {
    const { function: callee, options } = this.#site;
    const isSwitchedOff = primitiveOf(options.get("structured_output")) === false || options.has("output_schema");
    if (!callee?.definition.returns || isSwitchedOff) return undefined;
    const scope = callee.signatureScope;
    const { type } = unwrap(this.#machine, { type: this.#machine.evaluate(callee.definition.returns, scope), scope });
    const origin = originOf(type);
    return origin.kind === "class" && isRecordClass(origin) ? type : undefined;
  }

  #setSchema(field: "input_schema" | "output_schema", read: ReadSchema): void {
    for (const finding of read.findings) this.#addGap(field, finding);
    this.#schemas.set(field, read);
    const isObject = field === "input_schema" || read.schema.type === "object";
    if (isObject && !hasErrors(read.findings)) this.#fields[field] = read.schema;
  }

  /** `convert` gives false for a value of another shape, which is some other framework's option of the same name. */
  #readOption<Name extends Field>(field: Name, convert: (value: Json) => DeclaredFields[Name] | false): void {
    const given = optionOf(this.#site.options, [field]);
    if (!given) return;
    const { value, blocker } = toJson(given);
    this.#places.set(field, given.at);
    if (blocker) this.#addGap(field, dynamicValue(`value of \`${field}\``, blocker, given, field));
    else this.#fields[field] = convert(value) || undefined;
  }

  #binding(): Binding {
    const { function: callee, class: type, at } = this.#site;
    const name = callee?.definition.name;
    return withoutUndefined({
      module: this.#machine.modules.nameOf(((type ?? callee)?.at ?? at).file),
      class: type?.definition.name ?? callee?.className,
      function: type || name === "<lambda>" ? undefined : name,
    });
  }

  #addGap(field: Field, { unread, ...finding }: Finding): void {
    const { file, line, column, message } = finding;
    if (unread)
      this.#unread.push({ ...unread, field: unread.field ?? (field === "fixed_arguments" ? "binding" : field) });
    this.#gaps.set([field, file, line, column, message].join("\0"), {
      field,
      diagnostic: { ...finding, tool: this.#id },
    });
  }
}

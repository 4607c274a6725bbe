import {
  type Binding,
  type Declaration,
  type DeclaredFields,
  type Diagnostic,
  type Gap,
  hasErrors,
  isRecord,
  type Json,
  type Path,
  withoutUndefined,
} from "../../../core/model/index.js";
import { Docstring } from "../docstring.js";
import {
  cleandoc,
  type FunctionValue,
  itemsOf,
  type Machine,
  primitiveOf,
  stringOf,
  toJson,
  type Value,
} from "../evaluate/index.js";
import { dynamicSchema, dynamicValue, outputLeftOut, unknownSchema } from "../findings.js";
import { isRecordClass, originOf, readSignature, SchemaBuilder, unwrap } from "../schema/index.js";
import { placeOf, quote, type Span } from "../syntax/index.js";
import { applyTags, tagsOf } from "./comments.js";
import { asPublished, oneTextSchema, takesOneText } from "./frameworks.js";
import { type ReadSchema, readGivenSchema } from "./given-schema.js";
import { DESCRIPTION_KEYS, optionOf, SCHEMA_KEYS, type Site } from "./site.js";

type Field = keyof DeclaredFields;

export function declare(machine: Machine, site: Site, id: string): Declaration {
  return new Declarer(machine, site, id).read();
}

class Declarer {
  readonly #machine: Machine;
  readonly #site: Site;
  readonly #id: string;
  readonly #fields: DeclaredFields = {};
  readonly #gaps = new Map<string, Gap>();
  readonly #places = new Map<string, Span>();
  readonly #schemas = new Map<unknown, ReadSchema>();

  constructor(machine: Machine, site: Site, id: string) {
    this.#machine = machine;
    this.#site = site;
    this.#id = id;
  }

  read(): Declaration {
    const { function: callee, class: type, at } = this.#site;
    this.#readDescriptionAndInput();
    this.#readOutput();
    this.#readOption("title", (value) => typeof value === "string" && value);
    this.#readOption("tags", (value) => Array.isArray(value) && [...new Set(value.map(String))]);
    this.#readOption(
      "annotations",
      (value) => isRecord(value) && Object.fromEntries(Object.entries(value).filter(([, hint]) => hint !== null)),
    );
    if (primitiveOf(this.#site.options.get("enabled")) === false) this.#fields.enabled = false;
    const definition = (type ?? callee)?.definition;
    const tags = definition ? tagsOf(definition) : [];
    for (const gap of applyTags(tags, this.#fields, this.#places)) this.#addGap(gap.field, gap.diagnostic);
    this.#fields.binding = this.#binding();
    const locate = ([field, ...path]: Path) =>
      placeOf(this.#schemas.get(field)?.locate(path) ?? this.#places.get(String(field)) ?? at);
    return { id: this.#id, fields: withoutUndefined(this.#fields), locate, gaps: [...this.#gaps.values()] };
  }

  #readDescriptionAndInput(): void {
    const { options, function: callee, class: type, rest, at } = this.#site;
    const written = optionOf(options, DESCRIPTION_KEYS);
    const docs = [type, callee].flatMap((owner) => (owner ? this.#machine.attribute(owner, "__doc__", at) : []));
    const source = [written, ...docs].find(
      (value) => value && primitiveOf(value) !== null && primitiveOf(value) !== "",
    );
    const docstring = new Docstring(stringOf(docs.at(-1)) ?? "");
    const given = optionOf(options, SCHEMA_KEYS);
    let documented = new Set<string>();
    if (given) this.#setSchema("input_schema", readGivenSchema(this.#machine, given));
    else if (takesOneText(this.#site.framework)) this.#fields.input_schema = oneTextSchema();
    else if (callee) documented = this.#readSignature(callee, docstring);
    else if (rest) this.#addGap("input_schema", unknownSchema(rest));
    else if (type)
      this.#addGap("input_schema", dynamicSchema(`${quote(type.at)} has no schema and no method to run`, type.at));
    else this.#fields.input_schema = { type: "object", properties: {} };

    if (rest && (given || callee))
      this.#addGap("description", dynamicValue("rest of the tool's options", rest, "description"));
    if (!source) return;
    const text = stringOf(source);
    this.#places.set("description", source.at);
    if (text === undefined) this.#addGap("description", dynamicValue("description", source, "description"));
    else this.#fields.description = source === docs.at(-1) ? docstring.without(documented) : cleandoc(text);
  }

  #readSignature(callee: FunctionValue, docstring: Docstring): Set<string> {
    const builder = new SchemaBuilder(this.#machine);
    const excluded = optionOf(this.#site.options, ["exclude_args"]);
    const hidden = excluded ? (itemsOf(excluded) ?? [excluded]) : [];
    for (const name of hidden) if (stringOf(name) === undefined) builder.reportUnknown(name);
    const { schema, places, documented } = readSignature(
      builder,
      callee,
      docstring,
      new Set(hidden.flatMap((name) => stringOf(name) ?? [])),
    );
    const locate = ([keyword, name]: Path) => (keyword === "properties" && places.get(String(name))) || callee.at;
    this.#setSchema("input_schema", {
      schema: asPublished(schema, callee, this.#site.framework),
      findings: builder.findings,
      locate,
    });
    return documented;
  }

  #readOutput(): void {
    const { options } = this.#site;
    const given = optionOf(options, ["outputSchema", "output_schema"]) ?? this.#returnedRecord();
    if (!given) return;
    const read = readGivenSchema(this.#machine, given);
    // A tool can be called without it, and what its validators refuse is never returned.
    const findings = read.findings.filter(({ code }) => code !== "inexpressible-refinement");
    if (!hasErrors(findings)) this.#setSchema("output_schema", { ...read, findings });
    else this.#addGap("output_schema", outputLeftOut(given.at, findings));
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
    if (blocker) this.#addGap(field, dynamicValue(`value of \`${field}\``, blocker, field));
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

  #addGap(field: Field, finding: Diagnostic): void {
    const { file, line, column, message } = finding;
    this.#gaps.set([field, file, line, column, message].join("\0"), {
      field,
      diagnostic: { ...finding, tool: this.#id },
    });
  }
}

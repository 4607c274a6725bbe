import type { Binding, Code, Declaration, DeclaredFields, ExampleCall, Gap } from "../../model/index.js";
import {
  type DiagnosticDetails,
  diagnostic,
  isRecord,
  type Json,
  type JsonObject,
  listWords,
  looseName,
  type Path,
  setOwn,
  withoutUndefined,
} from "../../model/index.js";
import { asFlag } from "../flags.js";
import { type Conformer, writtenPath } from "./conform.js";
import type { Entry } from "./entries.js";
import { knownKey, TOOL_SCHEMA } from "./format.js";
import { type ReadSchema, readArgumentList, readSchemaMap } from "./parameters.js";
import { readSampleCall } from "./sample-call.js";
import { findKey, ID_KEYS, isSurelyTool, looksLikeSchema } from "./shape.js";
import { withTextEnums } from "./text-enums.js";

/** The manifest's names for the fields that a catalog spells differently. */
const CATALOG_KEYS = new Map([
  ["input_schema", "schema"],
  ["output_type", "output_format"],
  ["example_call", "sample_call"],
]);

const SCHEMA_KEYWORDS = new Set(["properties", "required", "additionalProperties", "anyOf", "oneOf", "allOf", "$defs"]);

const NOT_INPUT = /^(x-|_meta$|sample_call$)|out|return|respon|result/i;

const HINTS = ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"];

export function readTool(entry: Entry, conformer: Conformer): Declaration | undefined {
  return new ToolReader(entry, conformer).read();
}

class ToolReader {
  readonly #entry: Entry;
  readonly #conformer: Conformer;
  /** Keys that are kept in `metadata`. */
  readonly #extras: JsonObject = {};

  constructor(entry: Entry, conformer: Conformer) {
    this.#entry = entry;
    this.#conformer = conformer;
  }

  get #id(): string | undefined {
    return this.#conformer.tool;
  }

  read(): Declaration | undefined {
    const { path, namespace, isQualified } = this.#entry;
    this.#conformer.tool = undefined;
    const { id: name, idKey, title, rest } = this.#identify();
    if (name === undefined) {
      this.#report("missing-id", "This tool has no id.", [], { fix: "Add `tool_id`, `id` or `name`." });
      return undefined;
    }
    const id = isQualified ? `${namespace}_${name}` : name;
    this.#conformer.tool = id;
    const conformed = this.#conformer.record(this.#withoutStrays(rest), TOOL_SCHEMA, path, this.#extras);
    const {
      tool_id,
      schema,
      output_format,
      sample_call,
      module,
      class: className,
      function: functionName,
      ...same
    } = conformed;
    const input = schema === undefined ? undefined : this.#schema(schema);
    const example_call = sample_call === undefined ? undefined : this.#sampleCall(sample_call);
    const binding = {
      ...(isQualified && { name, namespace }),
      ...(same.binding as Binding),
      ...withoutUndefined({ module, class: className, function: functionName }),
    };
    const metadata = { ...this.#extras, ...(same.metadata as JsonObject) };
    const fields = withoutUndefined({
      title,
      category: namespace,
      ...same,
      annotations: same.annotations && this.#annotations(same.annotations as JsonObject),
      input_schema:
        input &&
        withTextEnums(input.schema, (inside) => this.#pathTo(["schema", ...input.written(inside)]), this.#conformer),
      output_schema:
        same.output_schema &&
        withTextEnums(
          same.output_schema as JsonObject,
          (inside) => this.#pathTo(["output_schema", ...inside]),
          this.#conformer,
        ),
      output_type: output_format,
      example_call,
      binding: Object.keys(binding).length > 0 ? binding : undefined,
      metadata: Object.keys(metadata).length > 0 ? metadata : undefined,
    }) as DeclaredFields;

    const document = this.#conformer.input;
    const locate = ([field, ...inside]: Path) => {
      if (field === undefined) return document.locate(idKey === undefined ? path : [...path, idKey]);
      const key = CATALOG_KEYS.get(String(field)) ?? field;
      const isFlat = field === "binding" && same.binding === undefined;
      const below = field === "input_schema" && input ? input.written(inside) : inside;
      return document.locate(this.#pathTo(isFlat ? inside : [key, ...below]));
    };
    return withoutUndefined({ id, fields, locate, gaps: schema === undefined ? this.#unreadSchema() : undefined });
  }

  /** From the catalog's names to the path in the document. */
  #pathTo(path: Path): Path {
    return [...this.#entry.path, ...writtenPath(this.#entry.written, TOOL_SCHEMA, path)];
  }

  /** A schema under a key of some other format would be mere metadata, and a break in it would pass as a patch. */
  #unreadSchema(): Gap[] | undefined {
    const [key] =
      Object.entries(this.#extras).find(([name, value]) => !NOT_INPUT.test(name) && looksLikeSchema(value)) ?? [];
    if (key === undefined) return undefined;
    const message = `"${this.#id}" has no schema, but "${key}" looks like one. It is only kept as metadata, so no call is checked against it, and a diff does not see its breaks.`;
    const place = this.#conformer.input.locate([...this.#entry.path, key]);
    return [
      {
        field: "input_schema",
        diagnostic: diagnostic("unread-schema", message, { ...place, fix: "Rename it to `schema`." }),
      },
    ];
  }

  /** Python's SDK writes `read_only_hint`, and null for each that is not set. A filter must read them all rightly. */
  #annotations(written: JsonObject): JsonObject {
    const annotations: JsonObject = {};
    for (const [key, value] of Object.entries(written)) {
      const hint = HINTS.find((one) => one === key || (looseName(one) === looseName(key) && !(one in written)));
      if (value === null && (hint || key === "title")) continue;
      setOwn(annotations, hint ?? key, hint ? asFlag(value) : value);
      if (hint === undefined || typeof annotations[hint] === "boolean") continue;
      const details = { tool: this.#id, severity: "warning", fix: "Write true or false." } as const;
      const message = `"${key}" is ${JSON.stringify(value)}, so it has no effect.`;
      this.#conformer.report("invalid-value", message, this.#pathTo(["annotations", key]), details);
    }
    return annotations;
  }

  /** The id is the map's key, or else the first of `tool_id`, `id` and `name`. A second name is for people. */
  #identify() {
    const { written, path, key } = this.#entry;
    const rest = { ...written };
    const named = ID_KEYS.flatMap((name) => findKey(written, name) ?? []).filter(
      (key) => typeof written[key] !== "object",
    );
    const idKey = key === undefined ? (named.find((key) => typeof written[key] === "string") ?? named[0]) : undefined;
    const textOf = (idKey: string) => this.#conformer.text(written[idKey] as Json, [...path, idKey]);
    const id = idKey === undefined ? key : textOf(idKey);
    let title: string | undefined;
    for (const other of named) {
      const isTitle = /^name$/i.test(other) && findKey(written, "title") === undefined;
      if (textOf(other) === id || isTitle) delete rest[other];
      if (textOf(other) === id) continue;
      if (isTitle) title = textOf(other);
      else if (knownKey(TOOL_SCHEMA, other) === "tool_id") {
        const message = `This tool's id is "${id}", but its ${other} says "${textOf(other)}".`;
        this.#report("conflicting-keys", message, [other], { fix: "Keep one of them." });
      }
    }
    return { id, idKey, title, rest };
  }

  /** Catches what wrong indentation puts into a tool: a keyword of its schema, or the whole next tool. */
  #withoutStrays(written: JsonObject): JsonObject {
    for (const [key, value] of Object.entries(written)) {
      if (knownKey(TOOL_SCHEMA, key) !== undefined || key.startsWith("x-")) continue;
      if (isSurelyTool(value)) {
        const fix = "Indent it as far as the other tools.";
        this.#report("misplaced-tool", `The tool "${key}" sits inside the tool "${this.#id}".`, [key], { fix });
      } else if (SCHEMA_KEYWORDS.has(key) && typeof value === "object" && value !== null) {
        const message = `"${key}" sits beside the schema of "${this.#id}", so it has no effect; it is kept in the tool's metadata.`;
        this.#report("misspelt-key", message, [key], { fix: "Indent it under `schema`." });
        setOwn(this.#extras, key, value);
      } else continue;
      delete written[key];
    }
    return written;
  }

  #schema(value: Json): ReadSchema | undefined {
    const at = writtenPath(this.#entry.written, TOOL_SCHEMA, ["schema"]);
    const invalid = (path: Path, message: string, fix: string) =>
      this.#report("invalid-value", message, [...at, ...path], { fix });
    if (Array.isArray(value)) {
      return readArgumentList(value, (index, problem) =>
        invalid([index], problem, "Give each argument a name of its own."),
      );
    }
    if (typeof value === "boolean") return { schema: value ? {} : { not: {} }, written: () => [] };
    // Some exporters store the schema as JSON text.
    const parsed = typeof value === "string" ? this.#conformer.input.parseText(value).value : value;
    if (!isRecord(parsed)) {
      invalid(
        [],
        `The schema of "${this.#id}" must be a map, not text.`,
        "Write the JSON Schema here, or list its file under `sources`.",
      );
      return undefined;
    }
    // Bedrock wraps it, and only ever writes `inputSchema`.
    const { json, ...others } = parsed;
    const isBedrock = at[0] === "inputSchema" && isRecord(json) && Object.keys(others).length === 0;
    if (isBedrock) return { schema: json, written: (path) => ["json", ...path] };

    const read = readSchemaMap(parsed);
    if (read.shorthand) {
      const required = (read.schema.required ?? []) as string[];
      const needs = required.length === 0 ? "none of them required" : `with ${listWords(required, 6)} required`;
      const message = `The schema of "${this.#id}" is a bare map of parameters. It is read as \`properties\`, ${needs}.`;
      const fix = "Write `type: object`, put the parameters under `properties`, and list the `required` ones.";
      this.#report("shorthand-schema", message, at, { fix });
    }
    return read;
  }

  #sampleCall(written: Json): ExampleCall | undefined {
    const { parseText, strict, report, locate } = this.#conformer.input;
    const read = readSampleCall(written, parseText);
    if ("call" in read) {
      if (read.rest) this.#extras.sample_call = read.rest;
      return read.call;
    }
    this.#extras.sample_call = written;
    const message = `The sample call of "${this.#id}" cannot be read, and is kept in the tool's metadata. ${read.problem}`;
    const fix = "Write `input:` with a map of arguments, and `expected_output:`.";
    const at = this.#pathTo(["sample_call"]);
    report(
      diagnostic("invalid-sample", message, {
        ...locate(at),
        severity: strict ? "error" : "warning",
        tool: this.#id,
        fix,
      }),
    );
    return undefined;
  }

  #report(code: Code, message: string, path: Path, details: DiagnosticDetails): void {
    this.#conformer.report(code, message, [...this.#entry.path, ...path], { tool: this.#id, ...details });
  }
}

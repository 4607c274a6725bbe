import type { Code, DiagnosticDetails, SchemaObject } from "../../model/index.js";
import {
  closest,
  diagnostic,
  didYouMean,
  getOwn,
  isRecord,
  type Json,
  type JsonObject,
  jsonEqual,
  listWords,
  looseName,
  type Path,
  setOwn,
  withoutUndefined,
} from "../../model/index.js";
import { accepts, validate } from "../../schema/index.js";
import { asFlag } from "../flags.js";
import { CATALOG_SCHEMA, knownKey, resolved, spellingsOf, yields } from "./format.js";
import type { CatalogInput } from "./input.js";
import { withTextEnums } from "./text-enums.js";

/** Other tools' keys that are a letter away from one of ours. */
const NOT_MISSPELT = new Set([
  "bindings",
  "functions",
  "modules",
  "classes",
  "model",
  "resources",
  "levels",
  "date",
  "server",
]);

/** Flags that would be kept in metadata to no effect, with what has the effect. */
const OTHERS_FLAGS = new Map([
  ["disabled", "enabled: false"],
  ["deprecated", "stability: deprecated"],
  ["experimental", "stability: experimental"],
  ["readonly", "annotations: { readOnlyHint: true }"],
  ["hidden", "internal: true"],
]);

/** Keys of the MCP standard, which no author could rename. */
const KEPT_FROM_MCP = new Set(["_meta", "icons", "execution"]);

const KIND_NAMES: Record<string, string> = {
  object: "a map",
  array: "a list",
  string: "text",
  boolean: "true or false",
  integer: "a whole number",
  number: "a number",
};

const kindOf = (value: Json) => (Array.isArray(value) ? "array" : typeof value);

/**
 * Checks a document's values against the catalog's schema, and turns each accepted form into the one that the rest
 * of toolreg expects. A value that does not fit is reported and left out, so later stages can trust their types.
 */
export class Conformer {
  readonly input: CatalogInput;
  /** The tool that is being read, which an invalid value is blamed on. */
  tool: string | undefined;
  readonly #unknown = new Map<string, { path: Path; kept: boolean }>();

  constructor(input: CatalogInput) {
    this.input = input;
  }

  /** Keys that `node` does not know go to `extras` if there is one, and are dropped otherwise. */
  record(written: JsonObject, node: SchemaObject, path: Path, extras?: JsonObject): JsonObject {
    const record: JsonObject = {};
    const spellings = new Map<string, string>();
    for (const [spelling, value] of Object.entries(written)) {
      const key = this.#keyOf(spelling, value, node, path);
      if (key === undefined) this.#unknownKey(spelling, value, node, path, extras);
      if (key === undefined || value === null) continue;
      const earlier = spellings.get(key);
      if (earlier !== undefined) {
        if (!jsonEqual(written[earlier], value))
          this.#conflict(earlier, spelling, value, path, key === "schema" ? undefined : extras);
        continue;
      }
      spellings.set(key, spelling);
      const conformed = this.value(value, node.properties?.[key] as SchemaObject, [...path, spelling]);
      if (conformed === undefined) continue;
      record[key] = key === "$defs" ? this.#definitions(conformed, [...path, spelling]) : conformed;
    }
    return record;
  }

  value(written: Json, reference: SchemaObject, path: Path): Json | undefined {
    const node = resolved(reference);
    const value = this.#coerce(written, node, path);
    if (Array.isArray(value) && node.items && firstType(node) === "array") {
      const items = value.map((item, i) =>
        this.value(item, node.items as SchemaObject, value === written ? [...path, i] : path),
      );
      return items.filter((item) => item !== undefined && item !== null) as Json[];
    }
    if (isRecord(value) && node.properties) {
      const record = this.record(value, node, path);
      const missing = node.required?.find((key) => !Object.hasOwn(record, key));
      return missing === undefined
        ? record
        : this.invalid(path, `${label(path)} needs "${missing}".`, `Add "${missing}".`);
    }
    if (isRecord(value) && isRecord(node.additionalProperties)) {
      const map: JsonObject = {};
      for (const [key, member] of Object.entries(value)) {
        const conformed = this.value(member, node.additionalProperties, [...path, key]);
        if (conformed !== undefined && conformed !== null) setOwn(map, key, conformed);
      }
      return map;
    }
    return this.#fits(value, node, path) ? value : undefined;
  }

  /** A number is text as it was typed, so that `version: 1.10` is not 1.1. */
  text(value: Json, path: Path): string {
    return typeof value === "string" ? value : (this.input.spanAt(path)?.typed ?? String(value));
  }

  report(code: Code, message: string, path: Path, details: DiagnosticDetails): void {
    this.input.report(diagnostic(code, message, { ...this.input.locate(path), ...details }));
  }

  invalid(path: Path, message: string, fix?: string): undefined {
    this.report("invalid-value", message, path, { ...this.input.locate(path, "value"), tool: this.tool, fix });
    return undefined;
  }

  /** One note for all the keys that were kept, and one for all that were not. */
  reportUnknownKeys(): void {
    for (const kept of [true, false]) {
      const found = [...this.#unknown].filter(([, unknown]) => unknown.kept === kept);
      const names = listWords(
        found.map(([key]) => `"${key.slice(1)}"`),
        8,
      );
      const subject =
        found.length > 1 ? `The keys ${names} are not toolreg's, and are` : `The key ${names} is not toolreg's, and is`;
      const message = `${subject} ${kept ? "kept in the metadata of each tool that has one" : "ignored"}.`;
      const isOnlyStrict = kept && names === '"strict"';
      const fix = isOnlyStrict
        ? "For strict mode, build a target that ends in -strict, such as openai-responses-strict."
        : "A later release may give a key a meaning. To keep it yours, put it under `metadata` or start it with x-.";
      if (found[0]) this.report("unknown-key", message, found[0][1].path, { fix });
    }
  }

  #definitions($defs: Json, path: Path): Json {
    return withTextEnums({ $defs }, (inside) => [...path, ...inside.slice(1)], this).$defs as Json;
  }

  #keyOf(spelling: string, value: Json, node: SchemaObject, path: Path): string | undefined {
    const key = knownKey(node, spelling);
    if (key === undefined || value === null || !yields(node, key)) return key;
    const wanted = resolved(node.properties?.[key] as SchemaObject);
    const at = [...path, spelling];
    if (accepts(withoutUndefined({ type: wanted.type, enum: wanted.enum }), this.#coerce(value, wanted, at)))
      return key;
    const fix = didYouMean(String(value), (wanted.enum ?? []).map(String));
    if (fix)
      this.report("misspelt-key", `"${spelling}" cannot be ${JSON.stringify(value)}, so it has no effect.`, at, {
        fix,
      });
    return undefined;
  }

  #coerce(value: Json, node: SchemaObject, path: Path): Json {
    const wanted = firstType(node);
    const shorthand = node["x-shorthand"] as string | undefined;
    if (value === null) return node.properties ? {} : null;
    if (wanted === "array") return Array.isArray(value) ? value : [value];
    if (shorthand && typeof value !== "object") return { [shorthand]: this.text(value, path) };
    if (wanted === "boolean") return asFlag(value);
    if ((wanted === "integer" || wanted === "number") && typeof value === "string" && /^-?\d+(\.\d+)?$/.test(value)) {
      const message = `${label(path)} is text, and is read as the number ${value}.`;
      this.report("invalid-value", message, path, { severity: "warning", fix: "Remove the quotes." });
      return Number(value);
    }
    if (wanted !== "string" || node["x-verbatim"]) return value;
    if (typeof value !== "object") return node.enum ? String(value).toLowerCase() : this.text(value, path);
    return node.items && Array.isArray(value) && value.every((line) => typeof line === "string")
      ? value.join("\n")
      : value;
  }

  #fits(value: Json, node: SchemaObject, path: Path): boolean {
    const [violation] = validate(CATALOG_SCHEMA, value, node);
    if (!violation) return true;
    const wanted = firstType(node);
    if (node.enum && wanted !== "boolean") {
      const choices = node.enum.filter((choice) => typeof choice === "string");
      const fix = didYouMean(String(value), choices) ?? `Choose from ${listWords(choices)}.`;
      this.invalid(path, `${label(path)} cannot be ${JSON.stringify(value)}.`, fix);
    } else if (violation.keyword === "type" || wanted === "boolean") {
      const culprit = Array.isArray(value) && node.items ? value.find((item) => typeof item !== "string") : value;
      const found = typeof value === "object" ? KIND_NAMES[kindOf(culprit ?? value)] : JSON.stringify(value);
      const colon = wanted === "string" && isRecord(culprit);
      const fix = colon
        ? "If this is text with an unquoted colon, put it in quotes."
        : `Write ${KIND_NAMES[wanted ?? ""]} here.`;
      this.invalid(path, `${label(path)} must be ${KIND_NAMES[wanted ?? ""]}, not ${found ?? "null"}.`, fix);
    } else {
      this.invalid(path, `${label(path)} ${violation.message}.`);
    }
    return false;
  }

  #unknownKey(key: string, value: Json, node: SchemaObject, path: Path, extras?: JsonObject): void {
    if (extras && value !== null) setOwn(extras, key, value);
    if (/^x-/i.test(key) || key === "$schema" || (extras && KEPT_FROM_MCP.has(key))) return;
    const at = [...path, key];
    if (node["x-closed"]) {
      const known = Object.keys(node.properties ?? {});
      const message = `Unknown key "${key}". Were it ignored, ${label(path)} might offer more tools than it should.`;
      const fix = didYouMean(key, known) ?? `Choose from ${listWords(known)}.`;
      this.report("invalid-value", message, at, { fix });
      return;
    }
    const tally = `${extras ? "+" : "-"}${key}`;
    if (this.#unknown.has(tally)) return;
    const spellings = spellingsOf(node).map(([spelling]) => spelling);
    const flagged = extras && value === true ? OTHERS_FLAGS.get(looseName(key)) : undefined;
    const meant = flagged ?? (NOT_MISSPELT.has(key) || knownKey(node, key) ? undefined : closest(key, spellings));
    const fix = meant === undefined ? "Remove it." : `Did you mean "${meant}"?`;
    if (this.input.strict && (!extras || (meant !== undefined && !flagged))) {
      this.report("invalid-value", `Unknown key "${key}".`, at, { tool: this.tool, fix });
    } else if (meant !== undefined) {
      const message = `Unknown key "${key}"; it is ${extras ? "kept in the tool's metadata" : "ignored"}.`;
      this.report("misspelt-key", message, at, { fix });
    } else if (value !== null && !this.input.spanAt(at)?.anchored) {
      this.#unknown.set(tally, { path: at, kept: extras !== undefined });
    }
  }

  #conflict(first: string, second: string, value: Json, path: Path, extras?: JsonObject): void {
    if (extras) setOwn(extras, second, value);
    const outcome = extras ? ` "${second}" is kept in the tool's metadata.` : "";
    const message = `"${first}" and "${second}" mean the same, but their values differ.${outcome}`;
    this.report("conflicting-keys", message, [...path, second], {
      severity: extras ? "warning" : "error",
      fix: "Keep one of them.",
      related: [{ message: `"${first}" is here.`, ...this.input.locate([...path, first]) }],
    });
  }
}

function firstType({ type }: SchemaObject) {
  return Array.isArray(type) ? type[0] : type;
}

function label(path: Path): string {
  const last = path.at(-1);
  return typeof last === "number" ? `An entry of "${path.at(-2) ?? "the list"}"` : `"${last}"`;
}

/** Follows `path`, in the schema's spellings, through `written`, and gives the path as the author spelt it. */
export function writtenPath(written: Json | undefined, reference: SchemaObject | undefined, path: Path): Path {
  const [step, ...rest] = path;
  const node = reference && resolved(reference);
  if (step === undefined || !node) return path;
  if (typeof step === "number") {
    const items = node.items as SchemaObject | undefined;
    return Array.isArray(written)
      ? [step, ...writtenPath(written[step], items, rest)]
      : writtenPath(written, items, rest);
  }
  if (!isRecord(written)) return path;
  const spells = (key: string) => written[key] !== null && knownKey(node, key) === step;
  const spelling = (node.properties && Object.keys(written).find(spells)) ?? step;
  const child = node.properties ? getOwn(node.properties, step) : node.additionalProperties;
  return [spelling, ...writtenPath(written[spelling], isRecord(child) ? child : undefined, rest)];
}

import { formatNumber } from "../../../core/model/index.js";
import { inheritsFrom } from "./classes.js";
import { type Arguments, itemsOf, primitiveOf, stringOf, type Value } from "./values.js";

/** No description is longer, and a program that doubles a string in a loop stops here. */
export const MAX_TEXT_LENGTH = 1_000_000;

/** Python's `str`. Like the rest of this file, it gives nothing for what is not known. */
export function str(value: Value | undefined): string | undefined {
  if (value?.kind === "member") {
    const showsValue = inheritsFrom(value.class, /^(Str|Int)Enum$/) || value.class.members.own("__str__");
    return showsValue ? str(value.value) : `${value.class.definition.name}.${value.name}`;
  }
  return stringOf(value) ?? repr(value);
}

export function repr(value: Value | undefined, depth = 0): string | undefined {
  if (value?.kind === "constant") {
    const plain = value.value;
    if (typeof plain === "number") return String(plain) + (isWrittenAsFloat(value, plain) ? ".0" : "");
    if (typeof plain !== "string") return plain === null ? "None" : plain ? "True" : "False";
    const escaped = JSON.stringify(plain).slice(1, -1).replaceAll('\\"', '"');
    return plain.includes("'") && !plain.includes('"') ? `"${escaped}"` : `'${escaped.replaceAll("'", "\\'")}'`;
  }
  if ((value?.kind !== "sequence" && value?.kind !== "dict") || value.unknownPart || depth > 2) return undefined;
  if (value.kind === "dict") {
    const pair = ({ key, value }: { key: Value; value: Value }) => join([repr(key), repr(value, depth + 1)], ": ");
    return join(["{", join([...value.entries.values()].map(pair), ", "), "}"], "");
  }
  const items = join(
    value.items.map((item) => repr(item, depth + 1)),
    ", ",
  );
  // A set has no fixed order.
  if (value.type === "set") return undefined;
  return join(value.type === "list" ? ["[", items, "]"] : ["(", items, value.items.length === 1 ? ",)" : ")"], "");
}

function isWrittenAsFloat({ at }: Value, number: number): boolean {
  return Number.isInteger(number) && /^-?[\d_]*\.\d*$/.test(at.file.text.slice(at.start, at.end));
}

export function join(parts: readonly (string | undefined)[], separator: string): string | undefined {
  const length = parts.reduce((sum, part) => sum + (part?.length ?? Number.POSITIVE_INFINITY) + separator.length, 0);
  return length > MAX_TEXT_LENGTH ? undefined : parts.join(separator);
}

export function format(value: Value | undefined, specification: string): string | undefined {
  if (specification === "" || specification === "s") return str(value);
  const number = primitiveOf(value);
  if (typeof number !== "number") return undefined;
  if (specification === "d" || specification === "g") return String(number);
  if (/^,d?$/.test(specification)) return Number.isInteger(number) ? formatNumber(number) : undefined;
  const digits = /^\.(\d)f$/.exec(specification)?.[1];
  return digits === undefined ? undefined : number.toFixed(Number(digits));
}

/** Replaces what the one group of `pattern` matches. */
function fillIn(template: string, pattern: RegExp, fill: (field: string) => string | undefined): string | undefined {
  return join(
    template.split(pattern).map((part, index) => (index % 2 === 0 ? part : fill(part))),
    "",
  );
}

/** `template % operand`. */
export function interpolate(template: string, operand: Value): string | undefined {
  const values = operand.kind === "sequence" && operand.type === "tuple" ? [...operand.items] : [operand];
  return fillIn(template, /(%(?:\(\w+\))?[\d.]*.)/, (field) => {
    const [, key, type = ""] = /^%(?:\((\w+)\))?(.*)$/.exec(field) ?? [];
    if (type === "%") return "%";
    const value = key !== undefined && operand.kind === "dict" ? operand.entries.get(key)?.value : values.shift();
    return type === "r" ? repr(value) : format(value, type);
  });
}

function formatMethod(template: string, { positional, keywords }: Arguments): string | undefined {
  let next = 0;
  return fillIn(template, /(\{\{|\}\}|\{[^{}]*\})/, (field) => {
    if (field === "{{" || field === "}}") return field.charAt(0);
    const [name = "", specification = ""] = field.slice(1, -1).split(":");
    return format(
      /^\d*$/.test(name) ? positional[name === "" ? next++ : Number(name)] : keywords.get(name),
      specification,
    );
  });
}

export const indentOf = (line: string): number => line.length - line.trimStart().length;

function removeMargin(lines: string[]): string[] {
  const margin = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, indentOf(line)) : least),
    MAX_TEXT_LENGTH,
  );
  return lines.map((line) => (line.trim() ? line.slice(margin) : ""));
}

/** `textwrap.dedent`. */
export const dedent = (text: string): string => removeMargin(text.split("\n")).join("\n");

/** `inspect.cleandoc`. */
export function cleandoc(text: string): string {
  const [first = "", ...rest] = text.replaceAll("\t", "        ").split("\n");
  return [first, ...removeMargin(rest)].join("\n").trim();
}

function strip(text: string, characters: string | undefined, sides: string): string {
  const isStripped = (character: string) => characters?.includes(character) ?? character.trim() === "";
  let [start, end] = [0, text.length];
  while (sides !== "rstrip" && start < end && isStripped(text.charAt(start))) start++;
  while (sides !== "lstrip" && end > start && isStripped(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

const capitalise = (text: string) => text.charAt(0).toUpperCase() + text.slice(1).toLowerCase();

export function stringMethod(text: string, name: string, args: Arguments): string | string[] | boolean | undefined {
  if (args.rest) return undefined;
  if (name === "format") return formatMethod(text, args);
  const [list] = args.positional;
  if (name === "join") {
    const items = list?.kind === "sequence" && list.unknownPart ? undefined : itemsOf(list);
    return items && join(items.map(stringOf), text);
  }
  const strings = args.positional.map(stringOf);
  if (strings.includes(undefined) || args.keywords.size > 0) return undefined;
  const [first, second = ""] = strings;
  switch (name) {
    case "strip":
    case "lstrip":
    case "rstrip":
      return strip(text, first, name);
    case "lower":
      return text.toLowerCase();
    case "upper":
      return text.toUpperCase();
    case "capitalize":
      return capitalise(text);
    case "title":
      return text.replace(/\p{L}+/gu, capitalise);
    case "splitlines":
      return text.replace(/\n$/, "").split("\n");
    case "split":
      return first === undefined ? text.split(/\s+/).filter(Boolean) : text.split(first);
  }
  if (!first) return undefined;
  switch (name) {
    case "replace":
      return join(text.split(first), second);
    case "startswith":
      return text.startsWith(first);
    case "endswith":
      return text.endsWith(first);
    case "removeprefix":
      return text.startsWith(first) ? text.slice(first.length) : text;
    case "removesuffix":
      return text.endsWith(first) ? text.slice(0, -first.length) : text;
    default:
      return undefined;
  }
}

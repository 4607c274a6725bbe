import { applyEdits, modify, parse as parseJson } from "jsonc-parser";
import type { Pair, ParsedNode, YAMLMap, YAMLSeq } from "yaml";
import { Document, isCollection, isMap, isPair, isScalar, isSeq, parseAllDocuments, visit } from "yaml";
import { isRecord, type Json, jsonEqual, type Path, setOwn, ToolregError, valueAt } from "../../core/model/index.js";

/** Maps and lists that are missing on the way are made. One that a removal leaves empty is removed too. */
export type DataEdit = ({ value: Json } | { append: Json } | { remove: true }) & {
  path: Path;
  /** In a YAML file of several. Default: the one that has the most of `path`. */
  document?: number;
};

/** Edits, or how to choose them from the documents as they are written. */
export type DataEdits = readonly DataEdit[] | ((documents: unknown[]) => readonly DataEdit[]);

type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;
type Entry = ParsedNode | Pair<ParsedNode, ParsedNode | null>;

/**
 * Edits YAML or JSON text and leaves every other character as it is. Each result is parsed again, so an edit that
 * would change anything else, as one through a YAML anchor can, is refused.
 */
export function editData(text: string, edits: DataEdits, format: "yaml" | "json"): string {
  const read = format === "json" ? (source: string) => [parseJson(source)] : readYaml;
  return (typeof edits === "function" ? edits(read(text)) : edits).reduce((current, edit) => {
    const documents: unknown[] = read(current);
    const depths = documents.map((root) => existingDepth(root, edit.path));
    const index = edit.document ?? depths.indexOf(Math.max(...depths));
    if ("remove" in edit && depths[index] !== edit.path.length) return current;
    const [path, value] = assignmentFor(documents[index], edit);
    const formattingOptions = { insertSpaces: !/^\t/m.test(current), tabSize: /^ +(?=")/m.exec(current)?.[0].length };
    const edited =
      format === "json"
        ? applyEdits(current, modify(current, [...path], value, { formattingOptions }))
        : assignInYaml(current, index, path, value);
    if (jsonEqual(read(edited), documents.with(index, assigned(documents[index], path, value)))) return edited;
    throw new ToolregError(
      `"${edit.path.join(".")}" cannot be edited without changing something else in the file.`,
      `Edit it by hand${value === undefined ? ", and remove it" : `: ${path.join(".")} should be ${JSON.stringify(value)}`}.`,
    );
  }, text);
}

function readYaml(text: string): unknown[] {
  const documents = [...parseAllDocuments(text, { merge: true })];
  return documents.length === 0 ? [null] : documents.map((each) => (each.errors.length > 0 ? undefined : each.toJS()));
}

function existingDepth(root: unknown, path: Path): number {
  const missing = path.findIndex((_, index) => valueAt(root, path.slice(0, index + 1)) === undefined);
  return missing < 0 ? path.length : missing;
}

/** Any edit as one assignment whose parent exists. No value means a removal. */
function assignmentFor(root: unknown, edit: DataEdit): [Path, Json | undefined] {
  let { path } = edit;
  const parent = () => valueAt(root, path.slice(0, -1));
  if ("remove" in edit) {
    while (path.length > 1 && Object.keys(parent() as object).length === 1) path = path.slice(0, -1);
    return [path, undefined];
  }
  const list = valueAt(root, path);
  if ("append" in edit && Array.isArray(list)) return [[...path, list.length], edit.append];
  let value: Json = "append" in edit ? [edit.append] : edit.value;
  for (; path.length > 0 && (parent() ?? null) === null; path = path.slice(0, -1)) {
    value = { [String(path.at(-1))]: value };
  }
  return [path, value];
}

function assigned(root: unknown, [step, ...rest]: Path, value: Json | undefined): unknown {
  if (step === undefined) return value;
  const member = assigned(valueAt(root, [step]), rest, value);
  if (Array.isArray(root)) return root.toSpliced(Number(step), 1, ...(member === undefined ? [] : [member]));
  const copy = { ...(isRecord(root) && root) };
  if (member === undefined) delete copy[step];
  else setOwn(copy, String(step), member);
  return copy;
}

function assignInYaml(text: string, documentIndex: number, path: Path, value: Json | undefined): string {
  const step = path.at(-1);
  if (step === undefined) return `${text.replace(/[^\n]$/, "$&\n")}${blockText(value, 0)}\n`;
  let parent = parseAllDocuments(text)[documentIndex]?.contents;
  for (const outer of path.slice(0, -1)) {
    const entry = isCollection(parent) ? entryOf(parent, outer) : undefined;
    parent = isPair(entry) ? entry.value : entry;
  }
  if (!isCollection(parent)) return text;
  const entry = entryOf(parent, step);
  if (entry) return value === undefined ? remove(text, parent, entry) : replace(text, parent, entry, value);
  return value === undefined ? text : insert(text, parent, isMap(parent) ? { [step]: value } : [value]);
}

function entryOf(parent: Collection, step: string | number): Entry | undefined {
  if (isSeq(parent)) return parent.items[Number(step)];
  return parent.items.find(({ key }) => isScalar(key) && String(key.value) === String(step));
}

/** `addition` is a map or a list with the one new entry. */
function insert(text: string, parent: Collection, addition: Json): string {
  const last = parent.items.at(-1);
  const at = last ? endOf(text, last) : parent.range[0] + 1;
  if (parent.flow) return splice(text, at, at, `${last ? ", " : ""}${flowText(addition).slice(1, -1).trim()}`);
  const column = columnOf(text, parent.range[0]);
  const isSpacedSection = column === 0 && isMap(parent) && text.includes("\n\n");
  const end = endOfIndented(text, lineEnd(text, at), column);
  return splice(text, end, end, `${isSpacedSection ? "\n\n" : "\n"}${blockText(addition, column)}`);
}

function replace(text: string, parent: Collection, entry: Entry, value: Json): string {
  const end = endOf(text, entry);
  if (!isPair(entry)) return splice(text, entry.range[0], end, flowText(value));
  const isBlank = !entry.value || entry.value.range[0] === entry.value.range[1];
  if (isBlank && !parent.flow && typeof value === "object") {
    const at = lineEnd(text, entry.key.range[1]);
    return splice(text, at, at, `\n${blockText(value, columnOf(text, parent.range[0]) + 2)}`);
  }
  return splice(text, entry.key.range[1], end, `: ${flowText(value)}`);
}

function remove(text: string, parent: Collection, entry: Entry): string {
  const [start, end] = [startOf(entry), endOf(text, entry)];
  if (parent.flow) {
    const comma = /^\s*,\s*/.exec(text.slice(end))?.[0];
    return comma
      ? splice(text, start, end + comma.length, "")
      : text.slice(0, start).replace(/,\s*$/, "") + text.slice(end);
  }
  const first = isSeq(parent) ? text.lastIndexOf("-", start - 1) : start;
  const before = text.slice(0, first - columnOf(text, first));
  const after = text.slice(lineEnd(text, end) + 1);
  // The blank line that set the entry apart goes with it.
  return (/^\n|^$/.test(after) ? before.replace(/\n\n$/, "\n") : before) + after;
}

const startOf = (entry: Entry) => (isPair(entry) ? entry.key : entry).range[0];

/** Where the last character of an entry ends. A block's own range also takes in the comments and lines after it. */
function endOf(text: string, entry: Entry): number {
  if (isPair(entry)) return Math.max(entry.key.range[1], entry.value ? endOf(text, entry.value) : 0);
  const last = isCollection(entry) && !entry.flow ? entry.items.at(-1) : undefined;
  return last ? endOf(text, last) : text.slice(0, entry.range[1]).trimEnd().length;
}

/** Comments that are indented past `column` belong to the entry above them. */
function endOfIndented(text: string, from: number, column: number): number {
  return from + (new RegExp(`^(?:\\n+ {${column + 1},}#.*)*`).exec(text.slice(from))?.[0].length ?? 0);
}

const splice = (text: string, from: number, to: number, middle: string) =>
  text.slice(0, from) + middle + text.slice(to);
const columnOf = (text: string, offset: number) => offset - text.slice(0, offset).lastIndexOf("\n") - 1;
const lineEnd = (text: string, offset: number) => `${text}\n`.indexOf("\n", offset);

/** Quotes words such as `no`, which older parsers read as booleans. Line breaks are written as `\n`. */
const STYLE = { compat: "yaml-1.1" } as const;
const ON_ONE_LINE = { lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true } as const;

function render(value: unknown, isFlow: (parent: unknown) => boolean): string {
  const document = new Document(value, STYLE);
  visit(document, {
    Collection(_, node, ancestors) {
      node.flow = isFlow(ancestors.at(-1));
    },
    Scalar(_, node) {
      if (String(node.value).includes("\n")) node.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString(ON_ONE_LINE).trimEnd();
}

const flowText = (value: Json) =>
  render([value], () => true)
    .slice(1, -1)
    .trim();

/** Each item of a list takes one line. */
function blockText(value: unknown, column: number): string {
  return render(value, isSeq).replace(/^/gm, " ".repeat(column));
}

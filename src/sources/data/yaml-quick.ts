import { COLLECTION_STYLE, EVENT_ID, type Event, getScalarValue, parseEvents, SCALAR_STYLE } from "js-yaml";
import type { Json } from "../../core/model/index.js";
import { LIMITS } from "../../core/model/index.js";
import type { YamlCollection, YamlNode } from "./yaml-tree.js";

const CONSTANTS = new Map<string, Json>([
  ...["", "~", "null", "Null", "NULL"].map((word) => [word, null] as const),
  ...["true", "True", "TRUE"].map((word) => [word, true] as const),
  ...["false", "False", "FALSE"].map((word) => [word, false] as const),
]);
const NUMBER = /^(?:[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?|0o[0-7]+|0x[\da-fA-F]+)$/;
const NOT_FINITE = /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;

/** Leads from an offset in the text that is parsed to one in its file. */
type InFile = (offset: number) => number;

/** The root of each document; nothing if the text has an error, a tag or a directive. */
export function quickTrees(
  text: string,
  inFile: InFile = (offset) => offset,
  maxDepth: number = LIMITS.nesting,
): (YamlNode | null)[] | undefined {
  let events: Event[];
  try {
    events = parseEvents(text, { maxDepth });
  } catch {
    return undefined;
  }
  const roots: (YamlNode | null)[] = [];
  const open: (YamlNode | null)[][] = [];
  for (const event of events) {
    if (event.type === EVENT_ID.POP) {
      open.pop();
    } else if (event.type === EVENT_ID.DOCUMENT) {
      if (event.directives.length > 0) return undefined;
      open.push(roots);
    } else {
      if (event.type !== EVENT_ID.ALIAS && event.tagStart >= 0) return undefined;
      const node = nodeOf(event, text, inFile);
      open.at(-1)?.push(node);
      if (node && "children" in node) open.push(node.children);
    }
  }
  return roots;
}

function nodeOf(event: Extract<Event, { anchorStart: number }>, source: string, inFile: InFile): YamlNode | null {
  const anchor = event.anchorStart < 0 ? undefined : source.slice(event.anchorStart, event.anchorEnd);
  if (event.type === EVENT_ID.ALIAS) return { kind: "alias", start: inFile(event.anchorStart - 1), name: anchor ?? "" };
  if (event.type !== EVENT_ID.SCALAR) {
    const kind: YamlCollection["kind"] = event.type === EVENT_ID.MAPPING ? "map" : "list";
    return { kind, start: inFile(event.start), anchor, isFlow: event.style === COLLECTION_STYLE.FLOW, children: [] };
  }
  if (event.valueStart < 0 && anchor === undefined) return null;
  const { style, valueStart, valueEnd } = event;
  const text = getScalarValue(source, event);
  const isPlain = style === SCALAR_STYLE.PLAIN;
  const isQuoted = style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED;
  const offset = Math.max(event.anchorEnd, isQuoted ? valueStart - 1 : valueStart);
  const start = inFile(offset);
  const end = start + valueEnd - offset;
  return { kind: "scalar", start, end, anchor, text, value: isPlain ? coreValue(text) : text, isPlain };
}

/** YAML 1.2's core schema, in which `no` and dates are text. */
function coreValue(text: string): Json {
  const constant = text.length <= 5 ? CONSTANTS.get(text) : undefined;
  if (constant !== undefined) return constant;
  if (text.charCodeAt(0) > "9".charCodeAt(0)) return text;
  if (NUMBER.test(text)) return Number(text);
  return NOT_FINITE.test(text) ? Number(text.replace(/\.inf/i, "Infinity")) : text;
}

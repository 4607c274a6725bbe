import { cached, compactCopy, type Json, LIMITS, sha256Hex } from "../../core/model/index.js";
import type { SourceFile, Span } from "../workspace/index.js";
import { quickTrees } from "./yaml-quick.js";
import type { YamlCollection, YamlNode, YamlReadMap } from "./yaml-tree.js";
import { selfContained } from "./yaml-values.js";

/** The lines under one key of `tools`. Offsets are into the file's text. */
interface Body {
  key: number;
  start: number;
  end: number;
}

/** The file's own map, and that of its tools. */
const LEVELS_ABOVE = 2;

/**
 * Parses each entry under `tools:` by itself, so that one which has not changed comes from the cache, and then the
 * outline that is left. Entries are found by their indentation. If the outline does not bear that out, there is no result.
 */
export function treesByEntry(file: SourceFile): (YamlNode | null)[] | undefined {
  const { text } = file;
  const maps = new Map<number, YamlReadMap>();
  const cuts: Body[] = [];
  for (const body of bodiesIn(text)) {
    const map = readMap(file, body);
    if (!map) continue;
    maps.set(body.key, map);
    cuts.push(body);
  }
  if (cuts.length === 0) return undefined;

  const outline = [...cuts, undefined].map((cut, at) => text.slice(cuts[at - 1]?.end, cut?.start)).join("");
  const roots = quickTrees(outline, offsetsBefore(cuts));
  for (const { children } of roots?.filter(isBareMap).flatMap((root) => root.children.filter(isBareMap)) ?? []) {
    for (let at = 0; at < children.length; at += 2) {
      const key = children[at]?.start ?? -1;
      if (children[at + 1] !== null || !maps.has(key)) continue;
      children[at + 1] = maps.get(key) as YamlReadMap;
      maps.delete(key);
    }
  }
  return maps.size === 0 ? roots : undefined;
}

function isBareMap(node: YamlNode | null | undefined): node is YamlCollection {
  return node?.kind === "map" && !node.isFlow && node.anchor === undefined;
}

function* bodiesIn(text: string): Generator<Body> {
  const section = /^tools: *(?:#.*)?\n(?: *(?:#.*)?\n)*?( +)(?=[^\s#])/m.exec(text);
  if (!section) return;
  const indent = section[1] as string;
  const keyLine = /[^\s#].*(?:\n|$)/y;
  const outdented = new RegExp(`\\n(?!${indent} |[ \\t]*[#\\n])|$`, "g");
  for (let key = section.index + section[0].length; text.startsWith(indent, key - indent.length); ) {
    keyLine.lastIndex = key;
    const [line] = keyLine.exec(text) ?? [];
    if (line === undefined) return;
    const start = key + line.length;
    outdented.lastIndex = start - 1;
    outdented.test(text);
    const end = outdented.lastIndex;
    if (/:(?: +#.*| *)\n/.test(line)) yield { key, start, end };
    key = end + indent.length;
  }
}

/** What is cached of a body. Offsets are from its start. The places inside its members are too many to be worth keeping. */
interface ReadBody {
  start: number;
  value: Json;
  members: [name: string, key: number, value: number, typed: string | null][];
}

/** Nothing if the body is no map, or if reading it takes the rest of the file or finds something to report. */
function readMap(file: SourceFile, { start, end }: Body): YamlReadMap | undefined {
  const text = file.text.slice(start, end);
  const parse = () => {
    const [root] = quickTrees(text, (offset) => start + offset, LIMITS.nesting - LEVELS_ABOVE) ?? [];
    return isBareMap(root) ? selfContained(file, root) : undefined;
  };
  const read = cached(["YAML map", sha256Hex(text)], (): ReadBody | null => {
    const { value, span } = parse() ?? {};
    if (!value || !span?.members) return null;
    return {
      start: span.value - start,
      value: compactCopy(value),
      members: [...span.members].map(([name, one]) => [name, one.key - start, one.value - start, one.typed ?? null]),
    };
  });
  if (!read) return undefined;
  let whole: Span | undefined;
  let members: Span["members"];
  const spanOf = ([name, key, value, typed]: ReadBody["members"][number]): Span => ({
    key: start + key,
    value: start + value,
    typed: typed ?? undefined,
    get members() {
      whole ??= parse()?.span;
      return whole?.members?.get(name)?.members;
    },
  });
  return {
    kind: "read",
    start: start + read.start,
    value: read.value,
    members() {
      members ??= new Map(read.members.map((member) => [member[0], spanOf(member)]));
      return members;
    },
  };
}

/** Leads from an offset in the outline, where the `cuts` are left out, to the same place in the file. */
function offsetsBefore(cuts: readonly Body[]): (offset: number) => number {
  let [next, leftOut] = [0, 0];
  return (offset) => {
    // The parser's offsets only grow.
    for (let cut = cuts[next]; cut && offset + leftOut >= cut.start; cut = cuts[++next]) leftOut += cut.end - cut.start;
    return offset + leftOut;
  };
}

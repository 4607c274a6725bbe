import type { Code } from "../../core/model/index.js";
import {
  type Diagnostic,
  type DiagnosticDetails,
  diagnostic,
  formatNumber,
  isRecord,
  type Json,
  type JsonObject,
  LIMITS,
  setOwn,
} from "../../core/model/index.js";
import type { SourceFile } from "../workspace/index.js";
import { type DataDocument, dataDocument, type Span } from "../workspace/index.js";
import { checkNumber, duplicateKey, falseColon, likelyCause, Refusal, tooDeep, tooLong } from "./findings.js";
import type { YamlAlias, YamlCollection, YamlNode, YamlScalar } from "./yaml-tree.js";

/** Turns a YAML syntax tree into plain values and their spans, so that the much larger tree can be let go. */
export function toDataDocument(file: SourceFile, root: YamlNode, findings: Diagnostic[]): DataDocument {
  const span: Span = { key: root.start, value: root.start };
  return dataDocument(file, new ValueBuilder(file, findings).build(root, span, 1), span);
}

/** The value and span of a tree that has no anchor, no alias and nothing to report. */
export function selfContained(file: SourceFile, root: YamlNode): { value: Json; span: Span } | undefined {
  const findings: Diagnostic[] = [];
  const builder = new ValueBuilder(file, findings);
  const span: Span = { key: root.start, value: root.start };
  try {
    const value = builder.build(root, span, 1);
    return findings.length > 0 || builder.hasAnchors ? undefined : { value, span };
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

interface Anchored {
  value: Json;
  span: Span;
  size: number;
  height: number;
}

const SMART_QUOTED = /^[“‘„][^“”‘]*[”’“]$/;

const isUnquoted = (node: YamlNode | null | undefined): node is YamlScalar => node?.kind === "scalar" && node.isPlain;

class ValueBuilder {
  readonly #file: SourceFile;
  readonly #findings: Diagnostic[];
  readonly #anchors = new Map<string, Anchored>();
  /** Values so far, counting each alias as all that it stands for. */
  #size = 0;
  #aliased = 0;
  #deepest = 0;

  constructor(file: SourceFile, findings: Diagnostic[]) {
    this.#file = file;
    this.#findings = findings;
  }

  get hasAnchors(): boolean {
    return this.#anchors.size > 0;
  }

  build(node: YamlNode | null, span: Span, depth: number): Json {
    if (node === null) return null;
    if (node.kind === "alias") return this.#alias(node, span, depth);
    if (node.kind === "read") {
      Object.defineProperty(span, "members", { get: node.members, enumerable: true });
      return node.value;
    }
    const [sizeBefore, deepestBefore] = [this.#size++, this.#deepest];
    this.#deepest = depth;
    const value =
      node.kind === "scalar"
        ? this.#scalar(node, span)
        : node.kind === "map"
          ? this.#map(node, span, depth)
          : this.#list(node, span, depth);
    if (node.anchor) {
      span.anchored = true;
      this.#anchors.set(node.anchor, { value, span, size: this.#size - sizeBefore, height: this.#deepest - depth });
    }
    this.#deepest = Math.max(this.#deepest, deepestBefore);
    return value;
  }

  #alias(node: YamlAlias, span: Span, depth: number): Json {
    const anchored = this.#anchors.get(node.name);
    if (!anchored) {
      const fix = "Define the anchor above, and outside itself. Put text that starts with * in quotes.";
      throw new Refusal(this.#at(span.value, "syntax-error", `No finished anchor is named "${node.name}".`, { fix }));
    }
    this.#size += anchored.size;
    this.#aliased += anchored.size;
    if (this.#aliased > LIMITS.expansion) {
      const message = `YAML aliases expand to more than the limit of ${formatNumber(LIMITS.expansion)} values.`;
      throw new Refusal(
        this.#at(span.value, "limit-exceeded", message, { fix: "Share schemas through `$defs` and `$ref`." }),
      );
    }
    this.#deepest = Math.max(this.#deepest, depth + anchored.height);
    if (this.#deepest > LIMITS.nesting + 1) throw tooDeep(this.#file, span.value);
    span.members = anchored.span.members;
    span.typed = anchored.span.typed;
    return anchored.value;
  }

  #scalar(node: YamlScalar, span: Span): Json {
    const { value, text } = node;
    if (text.length > LIMITS.text) throw tooLong(this.#file, node.start);
    if (typeof value === "number" && text !== String(value)) {
      span.typed = text;
      const finding = checkNumber(this.#file, span.value, text, value);
      if (finding) this.#findings.push(finding);
    }
    if (typeof value === "boolean" && text !== String(value)) span.typed = text;
    if (typeof value === "string" && node.isPlain) this.#checkUnquoted(node);
    return value;
  }

  /** What parses, but not as its author meant. */
  #checkUnquoted({ text, start, end }: YamlScalar): void {
    const source = this.#file.text;
    // A map whose only key has such a colon is text.
    if (/^[a-z_]+:[\u00a0\u3000]/.test(text) && /\n *$/.test(source.slice(Math.max(0, start - 200), start))) {
      throw new Refusal(falseColon(this.#file, start, end) as Diagnostic);
    }
    if (SMART_QUOTED.test(text)) {
      const message = "Smart quotes do not count as quotes, so they become part of the text.";
      this.#findings.push(this.#at(start, "smart-quotes", message, { fix: 'Replace them with straight quotes (").' }));
    }
    if (source[end + 1] === "#" && text.includes(" ") && /^ #[^\s#]/.test(source.slice(end, end + 3))) {
      const message = "YAML reads the rest of this line as a comment, so the text ends at the #.";
      const fix = "Put the text in quotes, or put a space after the # if it is a comment.";
      this.#findings.push(this.#at(end + 1, "text-cut-short", message, { fix }));
    }
  }

  #list({ children, start }: YamlCollection, span: Span, depth: number): Json {
    const members = new Map<string, Span>();
    span.members = members;
    return children.map((item, index) => {
      const member: Span = { key: item?.start ?? start, value: item?.start ?? start };
      members.set(String(index), member);
      return this.build(item, member, depth + 1);
    });
  }

  #map({ children, isFlow }: YamlCollection, span: Span, depth: number): Json {
    const record: JsonObject = {};
    const members = new Map<string, Span>();
    span.members = members;
    let merged: Set<string> | undefined;
    let emptyKey: string | undefined;
    for (let at = 0; at < children.length; at += 2) {
      const keyNode = children[at] ?? null;
      const valueNode = children[at + 1] ?? null;
      if (isFlow && valueNode === null) this.#checkBareKey(keyNode, children[at - 1]);
      const offset = keyNode?.start ?? span.value;
      const key = this.#keyText(keyNode, offset, depth);
      const member: Span = { key: offset, value: valueNode?.start ?? offset };
      const value = this.build(valueNode, member, depth + 1);
      if (key === "<<" && isUnquoted(keyNode)) {
        for (const [name, inherited, inheritedSpan] of this.#mergedMembers(value, member)) {
          if (members.has(name)) continue;
          merged = (merged ?? new Set()).add(name);
          members.set(name, inheritedSpan);
          setOwn(record, name, inherited);
        }
        continue;
      }
      const first = members.get(key);
      if (first && !merged?.delete(key)) {
        const fix = emptyKey && `"${emptyKey}" above has nothing under it. If it starts a new entry, indent it less.`;
        this.#findings.push(duplicateKey(this.#file, key, first.key, offset, fix));
        continue;
      }
      if (value === null) emptyKey = key;
      members.set(key, member);
      setOwn(record, key, value);
    }
    return record;
  }

  /** In `{ description: Red, green or blue }`, "green or blue" is a key. */
  #checkBareKey(key: YamlNode | null, previousValue: YamlNode | null | undefined): void {
    if (!isUnquoted(key) || this.#file.text[key.end] === ":") return;
    if (/^[\w$-]+:[^\s/]/.test(key.text)) {
      const fix = `Write ${key.text.replace(":", ": ")}.`;
      this.#findings.push(this.#at(key.start, "syntax-error", "YAML needs a space after this colon.", { fix }));
      return;
    }
    if (!isUnquoted(previousValue)) return;
    const message = "Between braces a comma ends the text, so YAML reads this as another key.";
    this.#findings.push(this.#at(key.start, "text-cut-short", message, { fix: "Put the whole text in quotes." }));
  }

  *#mergedMembers(value: Json, span: Span): Generator<[string, Json, Span]> {
    for (const [index, source] of (Array.isArray(value) ? value : [value]).entries()) {
      const members = Array.isArray(value) ? span.members?.get(String(index))?.members : span.members;
      if (!isRecord(source)) {
        const fix = "Point it at the anchor of a map, as in `<<: *defaults`.";
        throw new Refusal(this.#at(span.key, "syntax-error", "A merge key takes a map or a list of maps.", { fix }));
      }
      for (const [name, inherited] of Object.entries(source)) yield [name, inherited, members?.get(name) ?? span];
    }
  }

  /** A key is its text as typed, so `200`, `1.10` and `true` name what they seem to. */
  #keyText(node: YamlNode | null, offset: number, depth: number): string {
    if (node?.kind !== "scalar") {
      const value = this.build(node, { key: offset, value: offset }, depth + 1);
      if (typeof value !== "object") return String(value);
      const fix = "Put text that starts with { or [ in quotes.";
      throw new Refusal(this.#at(offset, "syntax-error", "A key must be text, not a map or a list.", { fix }));
    }
    const { text } = node;
    if (node.anchor) this.build(node, { key: offset, value: offset }, depth + 1);
    const cause = node.isPlain && text.charCodeAt(0) > 0x7f ? likelyCause(text) : undefined;
    if (cause) throw new Refusal(this.#at(offset, "syntax-error", cause.message, { fix: cause.fix }));
    return text;
  }

  #at(offset: number, code: Code, message: string, details: DiagnosticDetails): Diagnostic {
    return diagnostic(code, message, { ...this.#file.placeAt(offset), ...details });
  }
}

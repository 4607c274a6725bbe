import { dirname, posix, resolve } from "node:path";
import type { Diagnostic } from "../../core/model/index.js";
import { fromPointer, isRecord, LIMITS, memoize, type Path, rationedClosest } from "../../core/model/index.js";
import { splitFragment } from "../../core/schema/index.js";
import { parseEither } from "../data/index.js";
import type { DataDocument, Workspace } from "../workspace/index.js";
import { Part } from "../workspace/index.js";

type Outcome = Part | Diagnostic;

export function isReference({ value }: Part): boolean {
  return isRecord(value) && typeof value.$ref === "string";
}

/** Follows `$ref`s within a document and into the local files around it. Nothing is ever fetched. */
export class References {
  readonly #workspace: Workspace;
  readonly #root: DataDocument;
  readonly #documents = new Map<string, DataDocument | undefined>();
  readonly #names = new Map<DataDocument, Map<string, Path>>();
  // Both by the value that holds the `$ref`.
  readonly #targets = new Map<unknown, Outcome>();
  readonly #ends = new Map<unknown, Outcome>();
  readonly #suggest = rationedClosest();
  #depth = 0;

  constructor(root: DataDocument, workspace: Workspace) {
    this.#workspace = workspace;
    this.#root = root;
    const { path } = root.file;
    this.#documents.set(workspace.isFile(path) ? workspace.tree.realPath(path) : path, root);
  }

  /** What `part` stands for: itself, or the end of its chain of references. */
  follow(part: Part, found: Diagnostic[] = []): Part | undefined {
    return orReport(this.#end(part), found);
  }

  /** One step along the chain. */
  target(reference: Part, found: Diagnostic[] = []): Part | undefined {
    return orReport(this.#target(reference), found);
  }

  /** The text of `part`, or of the Markdown file that it refers to. */
  prose(part: Part, found: Diagnostic[]): string | undefined {
    const address = part.at("$ref").text ?? "";
    const isProseFile = /\.(md|markdown|txt)$/i.test(address) && !isRemote(address);
    const file = isProseFile ? this.#workspace.load(pathOf(address, part)) : undefined;
    return file ? file.text.trim() : this.follow(part, found)?.text;
  }

  #end(start: Part): Outcome {
    const chain = new Set<unknown>();
    let outcome: Outcome = start;
    while (outcome instanceof Part && isReference(outcome)) {
      const link: Part = outcome;
      outcome = chain.has(link.value) ? loopAt(link) : (this.#ends.get(link.value) ?? this.#target(link));
      chain.add(link.value);
    }
    for (const link of chain) this.#ends.set(link, outcome);
    return outcome;
  }

  #target(reference: Part): Outcome {
    const known = this.#targets.get(reference.value);
    if (known) return known;
    if (this.#depth > LIMITS.nesting) return loopAt(reference);
    // A pointer may pass through other references, and so through this one.
    this.#targets.set(reference.value, loopAt(reference));
    this.#depth++;
    const outcome = this.#lookUp(reference.at("$ref"));
    this.#depth--;
    this.#targets.set(reference.value, outcome);
    return outcome;
  }

  #lookUp(ref: Part): Outcome {
    const [address, fragment] = splitFragment(String(ref.value).trim());
    const start = address === "" ? new Part(ref.document) : this.#open(address, ref);
    if (!(start instanceof Part)) return start;
    if (fragment !== "" && !fragment.includes("/")) {
      return this.#named(start.document, `#${fragment}`) ?? this.#descend(start, [fragment], ref);
    }
    const steps = fromPointer(fragment.replace(/^(?=[^/])/, "/"));
    const outcome = this.#descend(start, steps, ref);
    if (outcome instanceof Part || address !== "") return outcome;
    // A schema that was pasted in whole still points from its own root.
    const nearby = ref.path.map((_, depth) => new Part(ref.document, [...ref.path.slice(0, depth), ...steps]));
    return nearby.findLast(({ exists }) => exists) ?? outcome;
  }

  #descend(start: Part, steps: string[], ref: Part): Outcome {
    let part = start;
    for (const step of steps) {
      const holder = part.at(step).exists ? part : this.#end(part);
      if (!(holder instanceof Part)) return holder;
      part = holder.at(step);
      if (part.exists) continue;
      const meant = isRecord(holder.value) && this.#suggest(step, keysOf(holder.value));
      const fix = meant ? `Did you mean "${meant}"?` : `Define "${step}", or correct the reference.`;
      return ref.diagnostic("unresolved-ref", `The reference "${ref.value}" leads nowhere.`, fix);
    }
    return part;
  }

  #open(address: string, ref: Part): Outcome {
    const url = URL.parse(address, selfOf(ref.document)?.href);
    const named = url && [...this.#documents.values()].find((one) => one && selfOf(one)?.href === url.href);
    if (named) return new Part(named);
    const local = isRemote(address) ? besideSelf(url, ref.document) : address;
    const path = local && pathOf(local, ref);
    if (!path || !this.#workspace.isFile(path)) return this.#withoutFile(address, ref);
    const realPath = this.#workspace.tree.realPath(path);
    if (!this.#documents.has(realPath)) {
      const file = this.#workspace.load(path);
      const parsed = file && parseEither(file);
      for (const one of parsed?.findings ?? []) this.#workspace.report(one);
      this.#documents.set(
        realPath,
        parsed?.documents.find(({ value }) => value !== null),
      );
    }
    const document = this.#documents.get(realPath);
    const message = `The reference "${ref.value}" leads to a file that is empty or cannot be read.`;
    return document ? new Part(document) : ref.diagnostic("unresolved-ref", message, "Correct that file.");
  }

  /** An address may also be a schema's `$id`, or in Swagger 2 the bare name of a definition. */
  #withoutFile(address: string, ref: Part): Outcome {
    const definition = new Part(this.#root, ["definitions", address]);
    const named = definition.exists
      ? definition
      : (this.#named(ref.document, address) ?? this.#named(this.#root, address));
    if (named) return named;
    if (isRemote(address)) {
      const message = `The reference "${ref.value}" is not a relative path, and toolreg fetches nothing.`;
      return ref.diagnostic(
        "remote-ref",
        message,
        "Save that file beside this one, and refer to it by a relative path.",
      );
    }
    const fix = "Paths are relative to the file that holds the reference.";
    return ref.diagnostic("unresolved-ref", `The file "${address}" does not exist.`, fix);
  }

  #named(document: DataDocument, name: string): Part | undefined {
    const names = this.#names.get(document) ?? collectNames(document.value, [], new Map());
    this.#names.set(document, names);
    const path = names.get(name);
    return path && new Part(document, path);
  }
}

function orReport(outcome: Outcome, found: Diagnostic[]): Part | undefined {
  if (outcome instanceof Part) return outcome;
  found.push(outcome);
  return undefined;
}

function loopAt(reference: Part): Diagnostic {
  const message = "This reference leads only to other references, and never to a definition.";
  return reference.at("$ref").diagnostic("ref-loop", message, "Write the definition in place of one of them.");
}

const isRemote = (address: string) => /^([a-z][a-z\d+.-]*:|[/\\])/i.test(address);

function pathOf(address: string, from: Part): string {
  const [, decoded] = splitFragment(`#${address}`);
  return resolve(dirname(from.document.file.path), decoded.replaceAll("\\", "/"));
}

/** The URL that a document gives as its own, which its references start from. It may be relative. */
function selfOf(document: DataDocument): URL | undefined {
  const self = new Part(document, ["$self"]).text;
  return (self && URL.parse(self, "relative:/")) || undefined;
}

/** The path to a document on the same site as this one, which is where its saved copy would be. */
function besideSelf(url: URL | null, document: DataDocument): string | undefined {
  const self = selfOf(document);
  if (!url || url.protocol !== self?.protocol || url.host !== self.host) return undefined;
  return posix.relative(posix.dirname(self.pathname), url.pathname);
}

const keysOf = memoize((record: object) => new Set(Object.keys(record)));

/** Each `$id`, and each `$anchor` with a `#` before it. */
function collectNames(value: unknown, path: Path, names: Map<string, Path>): Map<string, Path> {
  if (typeof value !== "object" || value === null) return names;
  for (const [key, member] of Object.entries(value)) {
    if (typeof member === "object") collectNames(member, [...path, key], names);
    else if (key === "$id") names.set(String(member).replace(/#$/, ""), path);
    else if (key === "$anchor" || key === "$dynamicAnchor") names.set(`#${member}`, path);
  }
  return names;
}

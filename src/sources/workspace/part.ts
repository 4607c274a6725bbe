import type { Code } from "../../core/model/index.js";
import {
  type Diagnostic,
  diagnostic,
  isRecord,
  type Json,
  type Path,
  type Place,
  valueAt,
} from "../../core/model/index.js";
import type { DataDocument } from "./document.js";

/** A value in a YAML or JSON document, which knows where it was written. It may be absent. */
export class Part {
  readonly document: DataDocument;
  readonly path: Path;
  readonly value: Json | undefined;

  constructor(document: DataDocument, path: Path = []) {
    this.document = document;
    this.path = path;
    this.value = valueAt(document.value, path) as Json | undefined;
  }

  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get key(): string {
    return String(this.path.at(-1) ?? "");
  }

  get place(): Place {
    return this.document.locate(this.path);
  }

  /** A number is text as it was typed, so that `swagger: 2.0` is "2.0". Blank text is none. */
  get text(): string | undefined {
    if (this.value === undefined || typeof this.value === "object") return undefined;
    const typed = typeof this.value !== "string" ? this.document.spanAt(this.path)?.typed : undefined;
    return (typed ?? String(this.value)).trim() || undefined;
  }

  /** Also in the spellings of YAML 1.1, which many other tools read. */
  get flag(): boolean | undefined {
    const text = this.text ?? "";
    return /^(true|yes|on)$/i.test(text) ? true : /^(false|no|off)$/i.test(text) ? false : undefined;
  }

  at(...steps: Path): Part {
    return new Part(this.document, [...this.path, ...steps]);
  }

  /** The members of a map. */
  members(): Part[] {
    return isRecord(this.value) ? Object.keys(this.value).map((key) => this.at(key)) : [];
  }

  /** The items of a list. A lone value is a list of one. */
  items(): Part[] {
    if (Array.isArray(this.value)) return this.value.map((_, index) => this.at(index));
    return this.exists ? [this] : [];
  }

  texts(): string[] {
    return this.items().flatMap(({ text }) => text ?? []);
  }

  diagnostic(code: Code, message: string, fix?: string): Diagnostic {
    return diagnostic(code, message, { ...this.place, fix });
  }
}

export function firstGiven(first: Part, ...others: Part[]): Part {
  return [first, ...others].find(({ exists }) => exists) ?? first;
}

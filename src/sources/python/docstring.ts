import { cleandoc, dedent, indentOf } from "./evaluate/index.js";

/** What a docstring says of one parameter. */
export interface ParameterDoc {
  text: string;
  type?: string;
}

/** A run of lines, from `start` up to `end`. */
interface Lines {
  start: number;
  end: number;
}

interface Entry extends Lines, ParameterDoc {
  names: string[];
  /** The heading of its section. */
  heading?: Lines;
}

const HEADING = /^(?:#{1,4} |\*\*)?(?:(?:keyword |other )?(?:args|arguments|parameters|params)|kwargs)[:*]{0,3}$/i;
const OTHER_HEADING = /^(Returns?|Yields?|Raises|Examples?|Notes?|Usage|Warnings?):/;
const UNDERLINE = /^\s*-{3,}\s*$/;
const GOOGLE_ENTRY = /^(?:[-*•] )?[*`]{0,2}([\p{L}\p{N}_]+)[*`]{0,2}(?: ?\((.{0,200}?)\))? ?(?::| - )(.*)$/u;
const NUMPY_ENTRY = /^\*{0,2}([\p{L}\p{N}_]+(?:, ?[\p{L}\p{N}_]+)*)(?: ?:(.*))?$/u;
const SPHINX_ENTRY =
  /^[:@](param|parameter|arg|argument|key|keyword|type) (?:([^:]{1,200}) )?[\\*]{0,4}([\p{L}\p{N}_]+) ?:(.*)$/u;

/** A docstring in Google, NumPy or Sphinx style. */
export class Docstring {
  readonly parameters = new Map<string, ParameterDoc>();
  readonly #lines: string[];
  readonly #entries: Entry[] = [];

  constructor(text: string) {
    this.#lines = cleandoc(text).split("\n");
    for (let at = 0; at < this.#lines.length; ) {
      at = HEADING.test(this.#line(at).trim()) ? this.#readSection(at) : this.#readSphinxField(at);
    }
    for (const { names, text, type } of this.#entries) {
      for (const name of names) {
        const earlier = this.parameters.get(name);
        const plainType = type?.replace(/(^|,) ?(optional|required|default\b.*)$/i, "").trim();
        this.parameters.set(name, { text: earlier?.text || text, type: earlier?.type || plainType || undefined });
      }
    }
  }

  /** The text without the entries of these parameters, and without a heading that is left with no entry. */
  without(names: ReadonlySet<string>): string {
    const isGone = (entry: Entry) => entry.names.every((name) => names.has(name));
    const needed = new Set(this.#entries.filter((entry) => !isGone(entry)).map(({ heading }) => heading));
    const lines: (string | undefined)[] = [...this.#lines];
    for (const entry of this.#entries.filter(isGone)) {
      lines.fill(undefined, entry.start, entry.end);
      if (entry.heading && !needed.has(entry.heading)) lines.fill(undefined, entry.heading.start, entry.heading.end);
    }
    const kept = lines.filter((line) => line !== undefined);
    return kept
      .join("\n")
      .replace(/\n{3,}/g, "\n\n")
      .trim();
  }

  #line(index: number): string {
    return this.#lines[index] ?? "";
  }

  #nextText(index: number): number {
    let at = index;
    while (at < this.#lines.length && this.#line(at).trim() === "") at++;
    return at;
  }

  /** Like the next method, returns the first line that it did not read. */
  #readSection(start: number): number {
    const isNumpy = UNDERLINE.test(this.#line(start + 1));
    const heading = { start, end: start + (isNumpy ? 2 : 1) };
    const indent = indentOf(this.#line(this.#nextText(heading.end)));
    const isIndented = indent > indentOf(this.#line(start));
    for (let done = heading.end; ; ) {
      const at = this.#nextText(done);
      const line = this.#line(at).trim();
      const isNextSection = HEADING.test(line) || OTHER_HEADING.test(line) || UNDERLINE.test(this.#line(at + 1));
      if (line === "" || indentOf(this.#line(at)) !== indent || (isNextSection && !isIndented)) return done;
      const [, names, type, text = ""] = (isNumpy ? NUMPY_ENTRY : GOOGLE_ENTRY).exec(line) ?? [];
      if (names !== undefined) done = this.#addEntry(at, text, { names: names.split(/, ?/), type, heading });
      else if (!isIndented) return done;
      // Prose among the entries stays in the description, under its heading.
      else done = this.#addEntry(at, "", { names: [""], heading });
    }
  }

  #readSphinxField(at: number): number {
    const [, field, type, name, text = ""] = SPHINX_ENTRY.exec(this.#line(at).trim()) ?? [];
    if (name === undefined) return at + 1;
    return this.#addEntry(at, field === "type" ? "" : text, { names: [name], type: field === "type" ? text : type });
  }

  /** An entry goes on for as long as lines are indented further than its first. */
  #addEntry(start: number, first: string, entry: Pick<Entry, "names" | "type" | "heading">): number {
    const indent = indentOf(this.#line(start));
    let end = start + 1;
    while (indentOf(this.#line(this.#nextText(end))) > indent) end = this.#nextText(end) + 1;
    const rest = dedent(this.#lines.slice(start + 1, end).join("\n"));
    // Lines that were only wrapped are joined; lists and paragraphs keep their breaks.
    const text = `${first.trim()}\n${rest}`.trim().replace(/(?<=[^\n:])\n(?![\s*•-]|\d+[.)] )/g, " ");
    this.#entries.push({ ...entry, start, end, text });
    return end;
  }
}

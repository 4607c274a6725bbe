import type { Place } from "../../core/model/index.js";

export class SourceFile {
  /** Absolute. */
  readonly path: string;
  /** How diagnostics name the file: relative to the working directory, with forward slashes. */
  readonly name: string;
  /** Decoded, with no byte order mark and with `\n` ending each line. */
  readonly text: string;
  #lineStarts: number[] | undefined;

  constructor(path: string, name: string, text: string) {
    this.path = path;
    this.name = name;
    this.text = text;
  }

  /** `offset` counts UTF-16 code units into `text`. */
  placeAt(offset: number): Required<Place> {
    const starts = this.#starts();
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return { file: this.name, line: low + 1, column: offset - (starts[low] as number) + 1 };
  }

  /** Where a line starts; past the last one, the end of the text. */
  offsetOf(line: number): number {
    return this.#starts()[line - 1] ?? this.text.length;
  }

  lineText(line: number): string | undefined {
    const start = this.#starts()[line - 1];
    if (start === undefined) return undefined;
    const end = this.text.indexOf("\n", start);
    return this.text.slice(start, end < 0 ? undefined : end);
  }

  #starts(): number[] {
    if (!this.#lineStarts) {
      this.#lineStarts = [0];
      for (let at = this.text.indexOf("\n"); at >= 0; at = this.text.indexOf("\n", at + 1))
        this.#lineStarts.push(at + 1);
    }
    return this.#lineStarts;
  }
}

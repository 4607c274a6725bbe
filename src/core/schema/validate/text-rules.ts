import { isAscii } from "../../model/index.js";
import { matchesFormat } from "../formats.js";
import { frameworkAccepts, type Language } from "../frameworks.js";
import { testPattern, testPythonPattern } from "../pattern/index.js";

/** Judges patterns and formats during one validation: by the standard, and also as the tool's `language` does. */
export class TextRules {
  /** Some text could not be checked. */
  isUncertain = false;
  /** Some text passed only because of the language. */
  wasLenient = false;
  readonly #language: Language | undefined;

  constructor(language: Language | undefined) {
    this.#language = language;
  }

  /** Nothing if it could not be found out. */
  matches(pattern: string, text: string): boolean | undefined {
    const matches = testPattern(pattern, text);
    this.isUncertain ||= matches === undefined;
    if (matches !== false || !this.#language || this.#language === "javascript" || isAscii(text)) return matches;
    return this.#lenient(testPythonPattern(pattern, text) !== false);
  }

  hasFormat(format: string, value: string | number): boolean {
    if (matchesFormat(format, value)) return true;
    if (!this.#language || typeof value !== "string") return false;
    return this.#lenient(frameworkAccepts(this.#language, format, value));
  }

  #lenient(passes: boolean): boolean {
    this.wasLenient ||= passes;
    return passes;
  }
}

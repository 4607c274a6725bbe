import { type Comment, type ParserOptions, type Program, parseSync } from "oxc-parser";
import { type Diagnostic, diagnostic } from "../../../core/model/index.js";
import type { SourceFile } from "../../workspace/index.js";
import { tooDeepAt } from "./nesting.js";

export interface Parsed {
  program: Program;
  comments: Comment[];
}

export function parseSource(file: SourceFile): Parsed | Diagnostic {
  const deepAt = tooDeepAt(file.text);
  if (deepAt !== undefined) {
    const fix = "Give the inner parts names of their own, or leave this file out of `sources`.";
    return diagnostic("limit-exceeded", "The code here is nested too deeply to read.", {
      ...file.placeAt(deepAt),
      fix,
    });
  }
  const options: ParserOptions = { lang: languageOf(file.path), sourceType: "unambiguous", preserveParens: false };
  const result = parseSync(file.path, file.text, options);
  const [error] = result.errors;
  if (!error) return result;
  // Only CommonJS may `return` at the top level.
  const retried = parseSync(file.path, file.text, { ...options, sourceType: "commonjs" });
  if (retried.errors.length === 0) return retried;
  return diagnostic("syntax-error", `${error.message.replace(/\.$/, "")}.`, {
    ...file.placeAt(error.labels[0]?.start ?? 0),
    fix: error.helpMessage ? `${error.helpMessage.replace(/[.?]$/, "")}.` : "Correct the syntax here.",
  });
}

/** A piece of TypeScript from a comment. Nothing if it is not valid. */
export function parseSnippet(text: string): Program | undefined {
  if (tooDeepAt(text) !== undefined) return undefined;
  const { errors, program } = parseSync("snippet.ts", text, { preserveParens: false });
  return errors.length === 0 ? program : undefined;
}

function languageOf(path: string): ParserOptions["lang"] {
  if (/\.d\.[cm]?ts$/i.test(path)) return "dts";
  if (/\.[cm]?jsx?$/i.test(path)) return "jsx";
  return /\.tsx$/i.test(path) ? "tsx" : "ts";
}

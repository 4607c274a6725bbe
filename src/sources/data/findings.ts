import { type Diagnostic, diagnostic, formatNumber, LIMITS } from "../../core/model/index.js";
import type { SourceFile } from "../workspace/index.js";

// What the YAML and JSON parsers both have to say.

/** Ends the reading of one file. */
export class Refusal extends Error {
  readonly reason: Diagnostic;

  constructor(reason: Diagnostic) {
    super(reason.message);
    this.reason = reason;
  }
}

export function tooDeep(file: SourceFile, offset: number): Refusal {
  const message = `Values are nested deeper than the limit of ${LIMITS.nesting} levels.`;
  const fix = "Move the inner part of the schema to `$defs` and point at it with `$ref`.";
  return new Refusal(diagnostic("limit-exceeded", message, { ...file.placeAt(offset), fix }));
}

export function tooManyValues(file: SourceFile, limit: string): Refusal {
  const fix = "Split it into several files and list them under `sources`.";
  return new Refusal(
    diagnostic("limit-exceeded", `${file.name} has more than the limit of ${limit}.`, { file: file.name, fix }),
  );
}

export function tooLong(file: SourceFile, offset: number): Refusal {
  const message = `This text is longer than the limit of ${formatNumber(LIMITS.text)} characters.`;
  return new Refusal(
    diagnostic("limit-exceeded", message, {
      ...file.placeAt(offset),
      fix: "Shorten it, or check for a missing quote.",
    }),
  );
}

export function duplicateKey(file: SourceFile, key: string, first: number, second: number, fix?: string): Diagnostic {
  return diagnostic("duplicate-key", `The key "${key}" appears twice in the same map.`, {
    ...file.placeAt(second),
    fix: fix ?? "Remove or rename one of them. Most parsers would keep the last and drop the first.",
    related: [{ message: "The first is here.", ...file.placeAt(first) }],
  });
}

/** Reports a number that will not come out of the build as it went in. */
export function checkNumber(file: SourceFile, offset: number, typed: string, value: number): Diagnostic | undefined {
  const details = () => ({ ...file.placeAt(offset), fix: "Put it in quotes if it is meant as text." });
  if (!Number.isFinite(value)) return diagnostic("invalid-value", `JSON has no number ${typed}.`, details());
  if (/^[-+]?\d+$/.test(typed) && !Number.isSafeInteger(value)) {
    return diagnostic("altered-number", `${typed} is beyond 2^53, so it becomes ${JSON.stringify(value)}.`, details());
  }
  if (/^[-+]?0\d|^\+/.test(typed)) {
    return diagnostic(
      "altered-number",
      `${typed} is read as the number ${value}, except where only text is allowed.`,
      details(),
    );
  }
  return undefined;
}

/** A key whose colon YAML does not take for one, so that the line is read as text or joins the next. */
export function falseColon(file: SourceFile, from: number, to: number): Diagnostic | undefined {
  const match = /^[ -]*[A-Za-z_$][\w$-]*(:[\u00a0\u2000-\u200b\u3000]|：)/m.exec(file.text.slice(from, to));
  if (!match) return undefined;
  const cause = match[1] === "：" ? "a full-width colon" : "a special space, such as a no-break space, after its colon";
  const place = file.placeAt(from + match.index + match[0].length - 1);
  return diagnostic("syntax-error", `This key has ${cause}.`, {
    ...place,
    fix: "Type a plain colon and a plain space.",
  });
}

/** A parser names the token that it choked on. These name what a person did to get there. */
export function likelyCause(line: string): { message: string; fix: string } | undefined {
  if (/^\s*[\u00a0\u2000-\u200b\u3000]/.test(line)) {
    const message = "This line is indented with a special space, such as the no-break space of web pages.";
    return { message, fix: "Indent with plain spaces." };
  }
  if (/(^|[:,[{-])\s*[“”‘’„]|[“”’]\s*[:,]/.test(line)) {
    const message = "This line has smart quotes (“ ”), which do not count as quotes.";
    return { message, fix: 'Replace them with straight quotes (").' };
  }
  if (line.startsWith("```"))
    return { message: "This is a Markdown code fence.", fix: "Remove the fences around the content." };
  return undefined;
}

import type { Diagnostic, Place, Severity } from "../core/model/index.js";
import { formatNumber, groupBy, listWords, plural } from "../core/model/index.js";
import { escapeLine, escapeTerminal } from "./escape.js";
import { displayWidth, type Paint } from "./terminal.js";

export interface TextOptions {
  paint: Paint;
  sourceLine?: (place: Place) => string | undefined;
  /** Show every repeat of a code. */
  all?: boolean;
}

/** How many of one code are shown in full before the rest fold into a count. */
const SHOWN: Record<Severity, number> = { error: 20, warning: 2, note: 2 };
const EXCERPT_WIDTH = 110;

/** Errors come last, where a terminal leaves the eye. */
export function diagnosticsText(diagnostics: readonly Diagnostic[], options: TextOptions): string {
  const blocks: string[] = [];
  for (const severity of ["note", "warning", "error"] as const) {
    const byCode = groupBy(
      diagnostics.filter((one) => one.severity === severity),
      ({ code }) => code,
    );
    for (const repeats of byCode.values()) {
      // Folding a single one would save nothing.
      const shown = options.all || repeats.length <= SHOWN[severity] + 1 ? repeats.length : SHOWN[severity];
      for (const found of repeats.slice(0, shown)) blocks.push(inFull(found, options));
      if (shown < repeats.length) blocks.push(options.paint.dim(folded(repeats.slice(shown))));
    }
  }
  return blocks.map((block) => `${block}\n\n`).join("");
}

/** "2 errors and 1 warning"; empty when there are none. */
export function tally(diagnostics: readonly Diagnostic[]): string {
  const counts = (["error", "warning", "note"] as const).flatMap((severity) => {
    const count = diagnostics.filter((found) => found.severity === severity).length;
    return count === 0 ? [] : plural(count, severity);
  });
  return listWords(counts);
}

function inFull(found: Diagnostic, options: TextOptions): string {
  const { paint } = options;
  const colour = { error: paint.red, warning: paint.yellow, note: paint.cyan }[found.severity];
  const where = (place: Place) => (place.file === undefined ? "" : `${paint.bold(placeText(place))}: `);
  // Printing the line would put the secret into a CI log.
  const excerptOf = (place: Place) => (found.code === "exposed-credential" ? [] : excerpt(place, colour, options));
  return [
    `${where(found)}${colour.bold(`${found.severity}:`)} ${escapeLine(found.message)} ${paint.dim(`[${found.code}]`)}`,
    ...excerptOf(found),
    ...(found.related ?? []).flatMap((other) => [`  ${where(other)}${escapeLine(other.message)}`, ...excerptOf(other)]),
    ...(found.fix === undefined ? [] : [`  ${paint.green("fix:")} ${escapeLine(found.fix)}`]),
  ].join("\n");
}

function folded(rest: Diagnostic[]): string {
  const [{ code, severity }] = rest as [Diagnostic];
  const tools = [...new Set(rest.flatMap(({ tool }) => tool ?? []))];
  const where = tools.length > 0 ? `, in ${escapeLine(listWords(tools, 3))}` : "";
  return `… and ${formatNumber(rest.length)} more ${code} ${severity}s${where}. --verbose shows them.`;
}

function placeText({ file, line, column }: Place): string {
  return escapeLine([file, line, line && column].filter((part) => part !== undefined).join(":"));
}

function excerpt(place: Place, colour: Paint, { paint, sourceLine }: TextOptions): string[] {
  const text = sourceLine?.(place);
  if (text === undefined || text.trim() === "") return [];
  const at = (place.column ?? 1) - 1;
  // A minified file is one long line.
  const start = at > EXCERPT_WIDTH - 30 ? at - 40 : 0;
  const end = start + EXCERPT_WIDTH;
  const visible = (part: string) => escapeTerminal(part.toWellFormed()).replaceAll("\t", "  ");
  const before = (start > 0 ? "…" : "") + visible(text.slice(start, at));
  const after = visible(text.slice(at, end)) + (text.length > end ? "…" : "");
  const token = /^("[^"]*"|'[^']*'|[\p{L}\p{N}_$.-]+)/u.exec(after)?.[0] ?? "^";
  const gutter = (label: string) => paint.dim(`${label.padStart(6)} │ `);
  const caret = `${" ".repeat(displayWidth(before))}${colour(`^${"~".repeat(Math.max(0, displayWidth(token) - 1))}`)}`;
  return [gutter(String(place.line)) + before + after, ...(place.column === undefined ? [] : [gutter("") + caret])];
}

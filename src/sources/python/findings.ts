import { type Diagnostic, diagnostic } from "../../core/model/index.js";
import type { Value } from "./evaluate/index.js";
import { placeOf, quote, type Span } from "./syntax/index.js";

export const SNAPSHOT = "take a snapshot with `toolreg import --mcp-command`";

/** Why a value is not known, as a clause that begins with its source text. */
export function whyUnknown(value: Value): string {
  const reason = value.kind === "unknown" ? value.reason : undefined;
  if (value.kind !== "external") return `${quote(value.at)} ${reason ?? "is only known when the code runs"}`;
  const [origin] = value.name.split(".");
  const where = origin === "builtins" ? "is not defined in these files" : `comes from the package ${origin}`;
  return `${quote(value.at)} ${where}`;
}

export function dynamicSchema(cause: string, at: Span): Diagnostic {
  return diagnostic("dynamic-schema", `The schema cannot be read: ${cause}.`, {
    ...placeOf(at),
    fix: `Give the tool's \`schema\` in the catalog, or ${SNAPSHOT}.`,
  });
}

export const unknownSchema = (blocker: Value): Diagnostic => dynamicSchema(whyUnknown(blocker), blocker.at);

export function dynamicName(blocker: Value, severity?: Diagnostic["severity"]): Diagnostic {
  return diagnostic("dynamic-name", `A tool is left out, as its name cannot be read: ${whyUnknown(blocker)}.`, {
    ...placeOf(blocker.at),
    severity,
    fix: `Make the name a constant, declare the tool in the catalog, or ${SNAPSHOT}.`,
  });
}

/** `field` is the catalog's key that would supply what is left out. */
export function dynamicValue(what: string, blocker: Value, field = "schema"): Diagnostic {
  return diagnostic("dynamic-value", `The ${what} is left out: ${whyUnknown(blocker)}.`, {
    ...placeOf(blocker.at),
    fix: `Make it a constant, give the tool's \`${field}\` in the catalog, or ${SNAPSHOT}.`,
  });
}

export function inexpressible(at: Span): Diagnostic {
  const message = `JSON Schema cannot express what ${quote(at)} checks, so a call that fits the schema may be refused.`;
  return diagnostic("inexpressible-refinement", message, {
    ...placeOf(at),
    fix: "State the rule in a description, or give the tool's `schema` in the catalog.",
  });
}

export function invalidDocTag(message: string, at: Span, fix: string): Diagnostic {
  return diagnostic("invalid-doc-tag", message, { ...placeOf(at), fix });
}

export function tooMuchCode(at: Span): Diagnostic {
  return diagnostic("limit-exceeded", `${quote(at)} takes too many steps to follow, so tools may be missing.`, {
    ...placeOf(at),
    severity: "warning",
    fix: `Declare the tools in a file of their own, or ${SNAPSHOT}.`,
  });
}

export function declaredTwice(at: Span): Diagnostic {
  return diagnostic("dynamic-value", "The tool is declared again here, differently. The first declaration is used.", {
    ...placeOf(at),
    fix: `Give the tool's \`description\` in the catalog, or ${SNAPSHOT}.`,
  });
}

export function outputLeftOut(at: Span, causes: readonly Diagnostic[]): Diagnostic {
  return diagnostic("dynamic-value", `The output schema is left out, as part of ${quote(at)} cannot be read.`, {
    ...placeOf(at),
    fix: `Give the tool's \`output_schema\` in the catalog, or ${SNAPSHOT}.`,
    related: causes
      .filter(({ severity }) => severity === "error")
      .slice(0, 1)
      .map(({ file, line, column, message }) => ({ file, line, column, message })),
  });
}

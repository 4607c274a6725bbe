import { type Code, type Diagnostic, diagnostic, type UnreadCode } from "../../core/model/index.js";
import { defaultOf, RUN_TIME, stringOf, unknown, type Value } from "./evaluate/index.js";
import { placeOf, quote, type Span } from "./syntax/index.js";

export const SNAPSHOT = "take a snapshot with `toolreg import --mcp-command`";

/** Code that could not be evaluated. Its digest is made from `values` and all that they depend on. */
export interface Unread extends Pick<UnreadCode, "field" | "reason"> {
  at: Span;
  values: readonly Value[];
  /** A text among them that was read, and that a diff compares by itself. */
  known?: string;
}

/** A diagnostic, with the code that it leaves unread. */
export interface Finding extends Diagnostic {
  unread?: Unread;
}

/** Why a value is not known, as a clause that begins with its source text. */
export function whyUnknown(value: Value): string {
  const reason = value.kind === "unknown" ? value.reason : undefined;
  if (value.kind !== "external") return `${quote(value.at)} ${reason ?? RUN_TIME}`;
  const [origin] = value.name.split(".");
  const where = origin === "builtins" ? "is not defined in these files" : `comes from the package ${origin}`;
  return `${quote(value.at)} ${where}`;
}

/** A finding at the place of the code that it leaves unread. */
export function unreadFinding(
  code: Code,
  message: string,
  unread: Unread,
  details: Pick<Partial<Diagnostic>, "fix" | "severity">,
): Finding {
  return { ...diagnostic(code, message, { ...placeOf(unread.at), ...details }), unread };
}

export function dynamicSchema(reason: string, cause: Value): Finding {
  const fix = `Give the tool's \`schema\` in the catalog, or ${SNAPSHOT}.`;
  return unreadFinding(
    "dynamic-schema",
    `The schema cannot be read: ${reason}.`,
    { at: cause.at, reason, values: [cause] },
    { fix },
  );
}

export const unknownSchema = (blocker: Value): Finding => dynamicSchema(whyUnknown(blocker), blocker);

export function dynamicName(blocker: Value, values: readonly Value[], severity?: Diagnostic["severity"]): Finding {
  const reason = whyUnknown(blocker);
  const fix = `Make the name a constant, declare the tool in the catalog, or ${SNAPSHOT}.`;
  return unreadFinding(
    "dynamic-name",
    `A tool is left out, as its name cannot be read: ${reason}.`,
    { at: blocker.at, reason, values },
    { severity, fix },
  );
}

/** `whole` is what is left out, of which `blocker` is a part. `field` is the catalog's key that would supply it. */
export function dynamicValue(what: string, blocker: Value, whole: Value, field = "schema"): Finding {
  const reason = whyUnknown(blocker);
  const isWording = field === "schema" && /^(value of ")?(description|title|list of examples|examples?)"?$/.test(what);
  const unread: Unread = { at: blocker.at, reason, values: [whole], field: isWording ? "description" : undefined };
  const fix = `Make it a constant, give the tool's \`${field}\` in the catalog, or ${SNAPSHOT}.`;
  return unreadFinding("dynamic-value", `The ${what} is left out: ${reason}.`, unread, { fix });
}

/** `how` says which of its possible values was read. */
export function assumedValue(what: string, value: Value, how = "with no environment variable set"): Finding {
  const reason = `the ${what} depends on ${quote(value.at)}`;
  const fix = `To read it as one deployment has it, ${SNAPSHOT}.`;
  return unreadFinding(
    "dynamic-value",
    `${capitalise(reason)}. It is read ${how}.`,
    { at: value.at, reason, values: [value], known: stringOf(defaultOf(value)) },
    { fix, severity: "note" },
  );
}

const capitalise = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function inexpressible(check: Value): Finding {
  const reason = `JSON Schema cannot express what ${quote(check.at)} checks`;
  const fix = "State the rule in a description, or give the tool's `schema` in the catalog.";
  return unreadFinding(
    "inexpressible-refinement",
    `${reason}, so a call that fits the schema may be refused.`,
    { at: check.at, reason, values: [check] },
    { fix },
  );
}

export function invalidDocTag(message: string, at: Span, fix: string): Diagnostic {
  return diagnostic("invalid-doc-tag", message, { ...placeOf(at), fix });
}

export function tooMuchCode(at: Span, module: Value): Finding {
  const reason = `${quote(at)} takes too many steps to follow`;
  const fix = `Declare the tools in a file of their own, or ${SNAPSHOT}.`;
  return unreadFinding(
    "limit-exceeded",
    `${reason}, so tools may be missing.`,
    { at, reason, values: [unknown(at), module] },
    { severity: "warning", fix },
  );
}

export function declaredTwice(at: Span): Diagnostic {
  return diagnostic("dynamic-value", "The tool is declared again here, differently. The other declaration is used.", {
    ...placeOf(at),
    fix: `Give the tool's \`description\` in the catalog, or ${SNAPSHOT}.`,
  });
}

export function outputLeftOut(type: Value, causes: readonly Diagnostic[]): Finding {
  const reason = `part of ${quote(type.at)} cannot be read`;
  const fix = `Give the tool's \`output_schema\` in the catalog, or ${SNAPSHOT}.`;
  return {
    ...unreadFinding(
      "dynamic-value",
      `The output schema is left out, as ${reason}.`,
      { at: type.at, reason, values: [type] },
      { fix },
    ),
    related: causes
      .filter(({ severity }) => severity === "error")
      .slice(0, 1)
      .map(({ file, line, column, message }) => ({ file, line, column, message })),
  };
}

export function instructionsLeftOut(value: Value): Diagnostic {
  return diagnostic("dynamic-value", `The server's instructions are left out: ${whyUnknown(value)}.`, {
    ...placeOf(value.at),
    severity: "note",
    fix: "Make them a constant, or give them as the catalog's `preamble`.",
  });
}

import {
  type Declaration,
  type DeclaredFields,
  type Diagnostic,
  diagnostic,
  type Gap,
  type Path,
  withoutUndefined,
} from "../../../core/model/index.js";
import { placeOf, quote, type Site } from "../modules/index.js";
import type { Unknown } from "../values/index.js";

export type Field = keyof DeclaredFields;

/** A tool as one piece of code declares it. */
export interface ToolDraft {
  id: string | Unknown;
  /** Where its name is. */
  site: Site;
  /** The object or class that it was read from. */
  origin?: Site;
  /** Other declarations of it, which run instead under some condition. */
  variants?: Site[];
  /** It is named after the function that returns it, for want of anything better. */
  isNamedAfterFactory?: boolean;
  /** It is only a tool if its name can be found. */
  isTentative?: boolean;
  fields: DeclaredFields;
  /** Where a field was written; for a schema, also each parameter, as `input_schema/name`. */
  sites: Map<string, Site>;
  problems: { field: Field; cause: Unknown }[];
}

const SNAPSHOT = "or take a snapshot of the running server with `toolreg import --mcp-command`";
const FIELD_WORDS: Partial<Record<Field, string>> = { input_schema: "schema", example_call: "sample_call" };

export function newDraft(id: string | Unknown, site: Site): ToolDraft {
  return { id, site, fields: {}, sites: new Map(), problems: [] };
}

export function addProblems(draft: ToolDraft, field: Field, causes: readonly Unknown[]): void {
  for (const cause of causes) draft.problems.push({ field, cause });
}

export function declarationOf({ site, fields, sites, problems, variants = [] }: ToolDraft, id: string): Declaration {
  const gaps = new Map<string, Gap>();
  for (const { field, cause } of problems) {
    const found = explain(cause, field, id);
    gaps.set([field, found.code, found.file, found.line, found.column].join(), { field, diagnostic: found });
  }
  for (const variant of variants)
    gaps.set(`${variant.node.start}`, { field: "input_schema", diagnostic: unusedVariant(variant, site, id) });
  // Only places are kept, so that the syntax trees can be freed.
  const [home, places] = [placeOf(site), new Map([...sites].map(([key, at]) => [key, placeOf(at)]))];
  const locate = ([field, keyword, name]: Path) =>
    (keyword === "properties" ? places.get(`${field}/${name}`) : undefined) ?? places.get(String(field)) ?? home;
  return { id, fields: withoutUndefined(fields), locate, ...(gaps.size > 0 && { gaps: [...gaps.values()] }) };
}

export function unnamedTool(cause: Unknown): Diagnostic {
  return diagnostic(
    "dynamic-name",
    `A tool is left out, as its name cannot be read: ${quote(cause.site)} ${cause.reason}.`,
    {
      ...placeOf(cause.site),
      fix: `Name it in a \`/** @tool name */\` comment, describe it in the catalog, ${SNAPSHOT}.`,
    },
  );
}

/** For code that hands on tools which were probably found where they are defined. */
export function unfollowedTools(site: Site, cause: Unknown): Diagnostic {
  return diagnostic(
    "dynamic-name",
    "Which tools pass through here is only known at run time, so every tool that the code defines is read.",
    {
      ...placeOf(site),
      severity: "note",
      fix: `Leave out any that is not offered with the source's \`exclude\`, ${SNAPSHOT}.`,
      related: [{ ...placeOf(cause.site), message: `${quote(cause.site)} ${cause.reason}.` }],
    },
  );
}

function unusedVariant(variant: Site, used: Site, tool: string): Diagnostic {
  return diagnostic(
    "dynamic-value",
    `"${tool}" is declared again here, differently, and only one of the two is read.`,
    {
      ...placeOf(variant),
      tool,
      fix: `Give the tool's \`schema\` in the catalog, ${SNAPSHOT}.`,
      related: [{ ...placeOf(used), message: "This one is read." }],
    },
  );
}

function explain({ site, reason, warning, severity, isAssumed }: Unknown, field: Field, tool?: string): Diagnostic {
  const [word, because] = [FIELD_WORDS[field] ?? field, `${quote(site)} ${reason}.`];
  const details = (fix: string) => ({ ...placeOf(site), tool, severity, fix });
  const inCatalog = `the tool's \`${word}\` in the catalog`;
  switch (warning) {
    case "invalid-doc-tag":
      return diagnostic(warning, because, details("Correct the tag, or remove it."));
    case "untyped-parameter":
      return diagnostic(
        warning,
        because,
        details(`Give it a type, in the code or as \`@param {type}\`, or give ${inCatalog}.`),
      );
    case "inexpressible-refinement": {
      const fix = `State the rule in a description, so that the model knows it, or give ${inCatalog}.`;
      return diagnostic(
        warning,
        `The ${word} of "${tool}" does not say all that the code checks: ${because}`,
        details(fix),
      );
    }
    default: {
      const fix = details(`Give ${inCatalog}, ${SNAPSHOT}.`);
      if (isAssumed) {
        const what = field === "binding" ? "name" : word;
        const message = `The ${what} of "${tool}" may differ at run time, and is read as with no option or variable set: ${because}`;
        return diagnostic(
          "dynamic-value",
          message,
          field === "binding" ? details("Name it in a `/** @tool name */` comment.") : fix,
        );
      }
      if (warning || field !== "input_schema") {
        return diagnostic("dynamic-value", `Part of the ${word} of "${tool}" cannot be read: ${because}`, fix);
      }
      return diagnostic("dynamic-schema", `The schema of "${tool}" cannot be read: ${because}`, fix);
    }
  }
}

import type { Node } from "oxc-parser";
import {
  type Declaration,
  type DeclaredFields,
  type Diagnostic,
  diagnostic,
  type Gap,
  listWords,
  type Path,
  type UnreadCode,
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
  variants?: ToolDraft[];
  /** What decides at run time whether it is offered. */
  conditions: Unknown[];
  /** The program registers tools, and was not seen to register this one. */
  isUnregistered?: boolean;
  /** Its framework, or the key of its schema. */
  family?: string;
  /** It is made by a package's function, such as the AI SDK's `tool`. */
  isOfPackage?: boolean;
  /** A `@tool` comment says that it is a tool. */
  isMarked?: boolean;
  /** The project's own function that the registering call goes to. */
  wrapper?: Node;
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
const FIELD_WORDS: Partial<Record<Field, string>> = {
  input_schema: "schema",
  example_call: "sample_call",
  binding: "declaration",
};

export function newDraft(id: string | Unknown, site: Site): ToolDraft {
  return { id, site, fields: {}, sites: new Map(), problems: [], conditions: [] };
}

export function addProblems(draft: ToolDraft, field: Field, causes: readonly Unknown[]): void {
  for (const cause of causes) draft.problems.push({ field, cause });
}

export function declarationOf(draft: ToolDraft, id: string, unread: UnreadCode[]): Declaration {
  const { site, fields, sites, problems, variants = [] } = draft;
  const gaps = new Map<string, Gap>();
  for (const { field, cause } of problems) {
    const found = explain(cause, field, id);
    const key = cause.isDefinitionUsed ? field : [field, found.code, found.file, found.line, found.column].join();
    if (!gaps.has(key)) gaps.set(key, { field, diagnostic: found });
  }
  for (const { site: variant } of variants)
    gaps.set(`${variant.node.start}`, { field: "input_schema", diagnostic: unusedVariant(variant, site, id) });
  // Only places are kept, so that the syntax trees can be freed.
  const [home, places] = [placeOf(site), new Map([...sites].map(([key, at]) => [key, placeOf(at)]))];
  const locate = ([field, keyword, name]: Path) =>
    (keyword === "properties" ? places.get(`${field}/${name}`) : undefined) ?? places.get(String(field)) ?? home;
  return {
    id,
    fields: withoutUndefined(fields),
    locate,
    ...(unread.length > 0 && { unread }),
    ...(gaps.size > 0 && { gaps: [...gaps.values()] }),
  };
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

export function guessedZod(site: Site, major = 4): Diagnostic {
  const message = `Zod ${major < 4 ? 3 : 4} is assumed, as no package.json, lockfile or node_modules settles which version this is.`;
  return diagnostic("guessed-version", message, {
    ...placeOf(site),
    fix: 'Zod 3 and 4 give different schemas. Name one in package.json, or import from "zod/v3" or "zod/v4".',
  });
}

export function unregisteredTool({ id, site }: ToolDraft, reason: string): Diagnostic {
  return diagnostic("unregistered-tool", `"${id}" is left out, because ${reason}.`, {
    ...placeOf(site),
    fix: "If it is offered, list the file that registers it under `sources`, or describe it in the catalog.",
  });
}

/** One note for all the tools that a condition decides. */
export function conditionalTools({ site, reason }: Unknown, ids: string[]): Diagnostic {
  const tools = `${listWords(
    ids.map((id) => `"${id}"`),
    3,
  )} ${ids.length === 1 ? "is" : "are"}`;
  return diagnostic("conditional-tool", `Whether ${tools} offered is decided at run time: ${quote(site)} ${reason}.`, {
    ...placeOf(site),
    fix: `Leave out any that you do not offer with the source's \`exclude\`, ${SNAPSHOT}.`,
  });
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

function explain(
  { site, reason, warning, severity, isAssumed, isDefinitionUsed }: Unknown,
  field: Field,
  tool?: string,
): Diagnostic {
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
      if (isDefinitionUsed) {
        return diagnostic(
          "dynamic-value",
          `The ${word} of "${tool}" is read as it is defined, and may be changed when it is registered: ${because}`,
          fix,
        );
      }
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

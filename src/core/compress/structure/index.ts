import { cached, memoize, type SchemaObject } from "../../model/index.js";
import { forEachSubschema } from "../../schema/index.js";
import { whyNotEquivalent } from "../check.js";
import { markReferredDefinitions } from "../marks.js";
import { extractDefinitions, inlineDefinitions, pruneDefinitions } from "./definitions.js";
import { dropGeneratedAnnotations, dropNoOps } from "./noise.js";
import { collapseUnions } from "./unions.js";

type Pass = readonly [name: string, run: (schema: SchemaObject) => SchemaObject];

export interface Structure {
  /** The shortest form that is shown to accept the same calls. It has every description of the original. */
  schema: SchemaObject;
  /** The schema after each pass. */
  steps: { pass: string; schema: SchemaObject }[];
  /** Why a pass was left out, if one was. */
  fallback?: string;
}

const PASSES: Pass[] = [
  ["unused definitions", pruneDefinitions],
  ["generated annotations", dropGeneratedAnnotations],
  ["no-op keywords", dropNoOps],
  ["inlined definitions", inlineDefinitions],
  ["collapsed unions", collapseUnions],
  ["extracted definitions", extractDefinitions],
];

/** The work that all levels share, done and checked once for each schema. */
export const structureOf = memoize((schema: SchemaObject) => shorten(markReferredDefinitions(schema), PASSES));

/** Runs those of `passes` whose result is shown to be equivalent. */
export function shorten(original: SchemaObject, passes: readonly Pass[]): Structure {
  // One comparison settles nearly every schema. Only when it fails is each pass checked on its own.
  const unchecked = runPasses(original, passes);
  const { schema } = unchecked;
  if (schema === original || cached(["equivalent", original, schema], () => !whyUnsafe(original, schema))) {
    return unchecked;
  }

  let fallback: string | undefined;
  const checked = ([name, run]: Pass): Pass => [
    name,
    (before) => {
      const after = run(before);
      const problem = whyUnsafe(before, after);
      if (problem === undefined) return after;
      fallback ??= `The pass "${name}" was left out: ${problem}`;
      return before;
    },
  ];
  return { ...runPasses(original, passes.map(checked)), fallback };
}

function runPasses(start: SchemaObject, passes: readonly Pass[]): Structure {
  let schema = start;
  const steps = passes.map(([pass, run]) => {
    schema = run(schema);
    return { pass, schema };
  });
  return { schema, steps };
}

function whyUnsafe(before: SchemaObject, after: SchemaObject): string | undefined {
  if (before === after) return undefined;
  // An open object accepts the same calls without a parameter, so the comparison alone would not miss it.
  const remaining = parameterNames(after);
  const lost = [...parameterNames(pruneDefinitions(before))].find((name) => !remaining.has(name));
  return lost === undefined
    ? whyNotEquivalent(before, after)
    : `it would remove the parameter ${JSON.stringify(lost)}.`;
}

function parameterNames(schema: SchemaObject, names = new Set<string>()): Set<string> {
  forEachSubschema(schema, (child, keyword, key) => {
    if (keyword === "properties") names.add(String(key));
    if (typeof child === "object") parameterNames(child, names);
  });
  return names;
}

import type { Manifest, SchemaObject, Tool } from "../model/index.js";
import { listWords, ToolregError } from "../model/index.js";
import { actionKey } from "./actions.js";
import { roundScore } from "./builder.js";
import { parametersOf } from "./parameters.js";
import type { CapabilityQuery, SelectedTool } from "./types.js";
import { labelsOf, type Vocabulary } from "./vocabulary.js";
import { contentWords, termsOf } from "./words.js";

const FACETS = { actions: "does", domains: "works on", accepts: "accepts", outputs: "gives" } as const;
type Facet = keyof typeof FACETS;

/** Tools that meet more of the query's values come first. */
export function findByCapability(
  manifest: Manifest,
  tools: readonly Tool[],
  vocabulary: Vocabulary,
  query: CapabilityQuery,
): SelectedTool[] {
  const unknown = Object.keys(query).find((key) => !Object.hasOwn(FACETS, key));
  if (unknown) throw new ToolregError(`"${unknown}" is no capability.`, `Use ${listWords(Object.keys(FACETS))}.`);
  const meets: Record<Facet, (tool: Tool, value: string) => boolean> = {
    actions: (tool, verb) => possibleActions(tool, vocabulary).includes(actionKey(verb.toLowerCase())),
    domains: (tool, domain) => mentions([tool.tool_id, ...labelsOf(manifest, tool)], domain),
    accepts: (tool, type) => mentions([tool.input_format, ...shapeOf(tool.input_schema)], type),
    outputs: (tool, type) => mentions(outputsOf(tool), type),
  };
  const asked = (Object.keys(FACETS) as Facet[])
    .map((facet) => ({ facet, values: [query[facet] ?? []].flat() }))
    .filter(({ values }) => values.length > 0);
  const total = asked.flatMap(({ values }) => values).length;
  return tools
    .flatMap((tool) => {
      const met = asked.map(({ facet, values }) => ({ facet, values: values.filter((v) => meets[facet](tool, v)) }));
      if (met.some(({ values }) => values.length === 0)) return [];
      const score = total === 0 ? 1 : roundScore(met.flatMap(({ values }) => values).length / total);
      const reason = met.map(({ facet, values }) => `${FACETS[facet]} ${listWords(values)}`).join("; ");
      return { tool_id: tool.tool_id, score, reason: reason || "no capability was asked for" };
    })
    .sort((a, b) => b.score - a.score);
}

/** The caller says that its word is a verb, so it also counts where the catalog alone does not show that. */
function possibleActions(tool: Tool, vocabulary: Vocabulary): string[] {
  const known = vocabulary.actionsOf(tool);
  const name = contentWords(tool.tool_id);
  if (known.length > 0) return name.length === 1 ? [...known, ...name.map(actionKey)] : known;
  return [name, contentWords(tool.description.slice(0, 80))].flatMap((words) => words.slice(0, 1)).map(actionKey);
}

function outputsOf({ output_type, output_schema, input_schema }: Tool): (string | undefined)[] {
  const declared = output_schema ? [output_schema.type ?? [], shapeOf(output_schema)].flat() : [];
  return [output_type, ...declared, ...parametersOf(input_schema).formats];
}

/** The names, types and formats of a schema's own properties. */
function shapeOf({ properties = {} }: SchemaObject): (string | undefined)[] {
  return Object.entries(properties).flatMap(([name, property]) =>
    typeof property === "boolean" ? name : [name, property.type, property.format].flat(),
  );
}

/** Whether one of `texts` has all the words of `phrase`. */
function mentions(texts: readonly (string | undefined)[], phrase: string): boolean {
  const wanted = termsOf(phrase);
  return texts.some((text = "") => {
    const terms = termsOf(text);
    return text === phrase || (wanted.length > 0 && wanted.every((term) => terms.includes(term)));
  });
}

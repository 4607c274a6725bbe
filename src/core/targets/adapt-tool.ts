import { type CompressedTool, summaryOf } from "../compress/index.js";
import { groupOf, type Manifest, nameWords, type SchemaObject, type Tool } from "../model/index.js";
import { accepts } from "../schema/index.js";
import { adaptSchema, appendSentences } from "./adapt/index.js";
import { freeTextOf, grammarSentence } from "./free-text.js";
import { renamedKeys, renameKeys } from "./keys.js";
import { groupWireName, wireName } from "./names.js";
import type { AdaptedTool, Target } from "./target.js";
import type { BundleWarnings } from "./warnings.js";

/** Fits one tool to a target, and reports what that changed. */
export function adaptTool(
  manifest: Manifest,
  target: Target,
  { tool, description, input_schema }: CompressedTool,
  strict: boolean,
  warnings: BundleWarnings,
): AdaptedTool {
  const dialect = strict && target.strict ? target.strict.dialect : target.dialect;
  let { schema, remark, losses } = adaptSchema(dialect, input_schema);
  // The author is told about the schema as written, in the same words at every level.
  if (losses.length > 0) warnings.adapted(tool, adaptSchema(dialect, tool.input_schema).losses);

  const name = wireName(manifest, target.names, tool.tool_id);
  const keys = target.keys && renamedKeys(target.keys, tool.input_schema);
  if (target.keys && keys?.size) schema = renameKeys(schema, keys, target.keys);
  warnings.renamed(tool, name, keys);
  // Other descriptions may mention the tool by its id, which a changed separator does not hide but a hash does.
  const isDisguised = name !== tool.tool_id && nameWords(name).join() !== nameWords(tool.tool_id).join();
  const freeText = freeTextOf(tool);
  const remarks = [
    remark,
    isDisguised ? `Stands for ${JSON.stringify(tool.tool_id)}.` : "",
    freeText && !target.takesFreeText ? grammarSentence(freeText.format, freeText.parameter) : "",
  ].filter(Boolean);

  const takesOutput = tool.output_schema && target.takesOutputSchema?.(tool.output_schema);
  if (takesOutput === false) warnings.outputLeftOut(tool);
  warnings.fieldsLeftOut(tool, target.refusedFields?.(tool) ?? []);
  const sendsExamples = target.takesExamples && manifest.build?.input_examples;
  return {
    tool,
    name,
    description: appendSentences(description, remarks) || undefined,
    schema: schema as AdaptedTool["schema"],
    outputSchema: takesOutput ? tool.output_schema : undefined,
    examples: sendsExamples ? examplesOf(tool, schema, keys, warnings) : undefined,
    textFormat: target.takesFreeText ? freeText?.format : undefined,
    strict,
    deferred: false,
  };
}

/** An example that its schema refuses would fail the whole request. */
function examplesOf(
  tool: Tool,
  schema: SchemaObject,
  keys: ReadonlyMap<string, string> | undefined,
  warnings: BundleWarnings,
) {
  const given = Object.entries(tool.example_call?.input ?? {});
  if (given.length === 0) return undefined;
  const example = Object.fromEntries(given.map(([key, value]) => [keys?.get(key) ?? key, value]));
  if (accepts(schema, example)) return [example];
  warnings.fieldsLeftOut(tool, ["sample_call"]);
  return undefined;
}

export function asDeferred(manifest: Manifest, target: Target, adapted: AdaptedTool): AdaptedTool {
  const id = groupOf(manifest, adapted.tool);
  const { description } = (id !== undefined && manifest.groups[id]) || {};
  const group = id === undefined ? undefined : { name: groupWireName(manifest, target.names, id), description };
  return { ...adapted, deferred: true, summary: summaryOf(manifest, adapted.tool) || undefined, group };
}

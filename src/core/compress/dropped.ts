import type { Level, Manifest, Tool } from "../model/index.js";
import { walkSchema } from "../schema/index.js";
import { draftOf } from "./levels.js";
import { contentStems, passagesOf, stems } from "./prose/index.js";

/** The sentences of `text`, which is one of the tool's descriptions, that say something the tool no longer does at `level`. */
export function droppedSentences(manifest: Manifest, tool: Tool, level: Level, text: string): string[] {
  const { description, input_schema } = draftOf(manifest, tool, level);
  const shown = [tool.tool_id, description];
  walkSchema(input_schema, (node) => void shown.push(node.description ?? "", ...Object.keys(node.properties ?? {})));
  const words = new Set(shown.flatMap(stems));
  const sentences = passagesOf(text).map((passage) => passage.text);
  return sentences.filter((sentence) => contentStems(sentence).some((stem) => !words.has(stem)));
}

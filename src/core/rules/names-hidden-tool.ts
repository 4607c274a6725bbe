import { filterTools, forEachText, listWords, mentionsOf, type Path, type Tool } from "../model/index.js";
import { defineRule, type RuleContext } from "./rule.js";

export const namesHiddenTool = defineRule({
  code: "names-hidden-tool",
  severity: "warning",
  description: "A description that a model reads names a tool that is hidden from it.",
  catalog(context) {
    const { manifest } = context;
    const offered = filterTools(manifest).tools;
    check(context, manifest.tools, offered, "no model is offered");
    for (const [name, profile] of Object.entries(manifest.profiles)) {
      check(context, offered, filterTools(manifest, profile).tools, `the profile "${name}" hides`);
    }
  },
});

/** Reports each of `visible` that names another of `all`. */
function check(context: RuleContext, all: readonly Tool[], visible: readonly Tool[], why: string): void {
  if (visible.length === all.length) return;
  const visibleIds = new Set(visible.map(({ tool_id }) => tool_id));
  const hiddenIds = all.map(({ tool_id }) => tool_id).filter((id) => !visibleIds.has(id));
  const hiddenIn = mentionsOf(hiddenIds, visibleIds);
  for (const tool of visible) {
    const { description, summary, usage, limitations, input_schema } = tool;
    const named = new Map<string, Path>();
    forEachText({ description, summary, usage, limitations, input_schema }, [], (text, path) => {
      if (path.length > 1 && path.at(-1) !== "description") return;
      for (const { id } of hiddenIn(text)) if (!named.has(id) && text !== path.at(-1)) named.set(id, [...path]);
    });
    const [first] = named.values();
    if (!first) continue;
    const names = listWords(
      [...named.keys()].map((id) => `"${id}"`),
      5,
    );
    context.report(tool, first, `"${tool.tool_id}" names ${names}, which ${why}.`, {
      fix: "Reword it. A model that reads the name may try to call the tool.",
    });
  }
}

import type { Path, Tool } from "../model/index.js";
import { matchesGlob } from "../model/index.js";
import { defineRule } from "./rule.js";

/** Names that lead nowhere, where that only loses a hint or a choice. Dependencies and groups have their own rules. */
export const unknownReference = defineRule({
  code: "unknown-reference",
  severity: "warning",
  description: "A name under `related`, or in a profile, matches nothing.",
  catalog(context) {
    const { tools, topics, groups, profiles } = context.manifest;
    const ids = [...context.ids, ...context.faulty];
    const categories = new Set(tools.flatMap((tool) => tool.category ?? []));
    const tags = new Set(tools.flatMap((tool) => tool.tags ?? []));
    const pages = new Set([...ids, ...categories, ...Object.keys(topics), ...Object.keys(groups)]);

    const check = (tool: Tool | undefined, path: Path, names: string[] = [], known: Set<string>, kind: string) => {
      for (const [index, name] of names.entries()) {
        if (known.has(name) || (/[*?]/.test(name) && kind === "tool" && ids.some((id) => matchesGlob(name, id))))
          continue;
        context.report(tool, [...path, index], `"${name}" under \`${path.at(-1)}\` matches no ${kind}.`, {
          fix: context.suggest(name, known) ?? "Correct it or remove it.",
        });
      }
    };
    for (const tool of tools) check(tool, ["related"], tool.related, pages, "tool or topic");
    for (const [name, { related }] of Object.entries(topics)) {
      check(undefined, ["topics", name, "related"], related, pages, "tool or topic");
    }
    const everyId = new Set(ids);
    for (const [name, profile] of Object.entries(profiles)) {
      check(undefined, ["profiles", name, "tools"], profile.tools, everyId, "tool");
      check(undefined, ["profiles", name, "exclude"], profile.exclude, everyId, "tool");
      check(undefined, ["profiles", name, "categories"], profile.categories, categories, "tool's category");
      check(undefined, ["profiles", name, "tags"], profile.tags, tags, "tool's tag");
    }
  },
});

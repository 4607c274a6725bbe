import { getOwn, groupOf, type Manifest, type Tool } from "../model/index.js";
import { actionKey, isCommonAction, openingVerb } from "./actions.js";
import { parametersOf } from "./parameters.js";
import { contentWords, stem, termsOf } from "./words.js";

/** The ids and display names of a tool's category and group, and its tags. */
export function labelsOf(manifest: Manifest, tool: Tool): string[] {
  const [category, group] = [tool.category, groupOf(manifest, tool)];
  const names = [category && getOwn(manifest.categories, category)?.name, group && manifest.groups[group]?.name];
  return [category, group, ...names, ...(tool.tags ?? [])].filter((label): label is string => Boolean(label));
}

/** The stems in which a catalog speaks of what its tools do, work on, give and take. */
export class Vocabulary {
  readonly #verbs = new Set<string>();
  readonly domains = new Set<string>();
  readonly outputs = new Set<string>();
  readonly features = new Set<string>();

  constructor(manifest: Manifest, tools: readonly Tool[]) {
    const learn = (set: Set<string>, texts: readonly string[]) => {
      for (const text of texts) for (const term of termsOf(text)) set.add(term);
    };
    for (const tool of tools) {
      learn(this.#verbs, [openingVerb(tool) ?? ""]);
      learn(this.domains, [tool.tool_id, ...labelsOf(manifest, tool)]);
      const { names, values, formats } = parametersOf(tool.input_schema);
      learn(this.outputs, [tool.output_type ?? "", ...formats]);
      learn(this.features, [...names, ...values]);
    }
    // Where most names open with a verb, so does one in which no verb is known.
    const names = tools.map(({ tool_id }) => contentWords(tool_id)).filter((words) => words.length > 1);
    const verbFirst = names.filter(([first = ""]) => this.isAction(first));
    const verbless = names.filter((words) => !words.some((word) => this.isAction(word)));
    if (2 * verbFirst.length > names.length)
      learn(
        this.#verbs,
        verbless.map(([first = ""]) => first),
      );
  }

  isAction(word: string): boolean {
    return this.#verbs.has(stem(word)) || isCommonAction(word);
  }

  /** The first verb in `text` that names something a tool does. "Runs" and "saved" are more often no verbs. */
  actionIn(text: string): string | undefined {
    return contentWords(text).find((word) => !/(?:ed|[^s]s)$/.test(word) && this.isAction(word));
  }

  /** The `actionKey`s of what a tool does: the first verb in its name, and the one that opens its description. */
  actionsOf(tool: Tool): string[] {
    const named = [this.actionIn(tool.tool_id), ...contentWords(tool.tool_id).filter(isCommonAction)];
    return [...named, openingVerb(tool)].filter((verb) => verb !== undefined).map(actionKey);
  }
}

import { approximateTokens, getOwn, groupOf, oneLine, type Tool } from "../../model/index.js";
import { fitPrompt, outline } from "../../prompts/index.js";
import type { Scope } from "../scope.js";

/** The instructions go into every request, so a large catalog's index is cut short. */
const INDEX_TOKENS = 1000;

/** Group prompts that are this short in all cost less in the instructions than one refused call would. */
const SHORT_PROMPTS_TOKENS = 300;

/** What a model must have read before it uses a tool: the active prompt of its group, and its limitations. */
export class Guidance {
  readonly #scope: Scope;
  readonly #nameOf: (tool: Tool) => string;

  constructor(scope: Scope, nameOf: (tool: Tool) => string) {
    this.#scope = scope;
    this.#nameOf = nameOf;
  }

  promptOf(tool: Tool): string | undefined {
    const { manifest } = this.#scope;
    return getOwn(manifest.groups, groupOf(manifest, tool) ?? "")?.system_prompt_active?.trim() || undefined;
  }

  get arePromptsShort(): boolean {
    const prompts = new Set(this.#scope.tools.map((tool) => this.promptOf(tool)));
    return approximateTokens([...prompts].join("\n")) <= SHORT_PROMPTS_TOKENS;
  }

  /**
   * A section for the prompt of each group among `prompted`, and one for the limitations of `named`. A model cannot
   * see a tool's group in its definition, so each section lists its members among `named`.
   */
  text(prompted: readonly Tool[], named: readonly Tool[]): string {
    const { manifest, tools } = this.#scope;
    const isNamed = new Set(named);
    const sections = outline(manifest, prompted).map(({ group, heading, categories }) => {
      const members = categories.flatMap((category) => category.tools);
      if (members.length === 0 || !group.system_prompt_active?.trim()) return "";
      const names =
        members.length === tools.length ? [] : members.filter((tool) => isNamed.has(tool)).map(this.#nameOf);
      return [`## ${heading}`, group.system_prompt_active.trim(), names.length > 0 ? `Tools: ${names.join(", ")}` : []]
        .flat()
        .join("\n");
    });
    const limits = named.flatMap((tool) =>
      tool.limitations ? `- ${this.#nameOf(tool)}: ${oneLine(tool.limitations)}` : [],
    );
    return this.#scope.masked(paragraphs([...sections, limits.length > 0 ? ["## Limits", ...limits].join("\n") : ""]));
  }

  /** The prompts of the groups that have no tool in scope. */
  inactiveText(): string {
    const sections = outline(this.#scope.maskedManifest, this.#scope.tools).map(({ group, heading, categories }) =>
      categories.length === 0 && group.system_prompt_inactive ? `## ${heading}\n${group.system_prompt_inactive}` : "",
    );
    return paragraphs(sections);
  }

  /** How to call `help`, and the names of the tools by category. */
  index(): string {
    const { manifest, tools } = this.#scope;
    const bare = { ...manifest, preamble: undefined, conventions: [] };
    return fitPrompt(bare, tools, { mode: "condensed", maxTokens: INDEX_TOKENS, count: approximateTokens }).text;
  }
}

export function paragraphs(parts: readonly (string | undefined)[]): string {
  return parts.flatMap((part) => part?.trim() || []).join("\n\n");
}

import { type Code, type Diagnostic, diagnostic, formatNumber, listWords, plural, type Tool } from "../model/index.js";
import { isConstraint } from "./adapt/index.js";
import { needsResponses } from "./billing/index.js";
import type { Obstacle } from "./strict.js";
import type { AdaptedTool, Allowance, SchemaLoss, Target } from "./target.js";

const MOST_NAMED = 4;
const USE_PROFILES = "Define `profiles` in the catalog, and send one profile's bundle with each request.";

const quote = (name: string) => JSON.stringify(name);
const some = (words: Iterable<string>) => listWords([...new Set(words)], MOST_NAMED);
const placeName = (parameter: string) => (parameter === "" ? "the root" : quote(parameter));

/** Whether the chosen model can be sent each of these targets' bundles at all. */
export function modelWarnings(
  model: string | undefined,
  names: readonly string[],
  available: readonly Target[],
): Diagnostic[] {
  const chat = available.filter(
    ({ name, billing }) => names.includes(name) && billing?.provider === "openai" && billing.api !== "responses",
  );
  if (model === undefined || chat.length === 0 || !needsResponses(model)) return [];
  const message = `${quote(model)} refuses tools on Chat Completions while it reasons, so a request with the ${some(chat.map(({ name }) => name))} bundle will fail.`;
  const fix =
    "Send the openai-responses bundle to the Responses API, and leave Chat Completions out of `build.targets`.";
  return [diagnostic("needs-responses-api", message, { fix })];
}

/** Reports what a bundle gave up: at most one diagnostic of each kind for a tool, and none that names a level. */
export class BundleWarnings {
  readonly diagnostics: Diagnostic[] = [];
  readonly #target: string;

  constructor(target: string) {
    this.#target = target;
  }

  renamed(tool: Tool, name: string, keys: ReadonlyMap<string, string> | undefined): void {
    const fix = "Pass the model's calls through `resolveCall`, which maps them back, or choose a legal name.";
    const subject = quote(tool.tool_id);
    if (name !== tool.tool_id) {
      const message = `${this.#target} refuses the name ${subject}, so it is sent as ${quote(name)}.`;
      this.#add("renamed-for-target", message, fix, tool);
    }
    if (!keys?.size) return;
    const pairs = some([...keys].map(([key, wireKey]) => `${quote(key)} as ${quote(wireKey)}`));
    this.#add("renamed-for-target", `${this.#target} refuses some keys of ${subject}, so it gets ${pairs}.`, fix, tool);
  }

  adapted(tool: Tool, losses: readonly SchemaLoss[]): void {
    const subject = quote(tool.tool_id);
    const moved = losses.filter((loss) => loss.kind === "moved");
    if (moved.length > 0) {
      const keywords = listWords([...new Set(moved.map(({ keyword }) => `\`${keyword}\``))]);
      const places = some(moved.map(({ parameter }) => placeName(parameter)));
      const message = `${this.#target} cannot express ${keywords} at ${places} of ${subject}, so the description says it instead.`;
      const fix = moved.some(({ keyword }) => isConstraint(keyword))
        ? "Pass the model's calls through `resolveCall`, which still checks it."
        : "Check it in the tool, since `resolveCall` does not.";
      this.#add("moved-to-description", message, fix, tool);
    }
    const untyped = losses.filter((loss) => loss.kind === "untyped");
    if (untyped.length > 0) {
      const places = some(untyped.map(({ parameter }) => placeName(parameter)));
      const message = `${this.#target} needs a schema for ${places} of ${subject}, so it is sent as taking any value.`;
      this.#add("untyped-for-target", message, "Give each value a `type`, and each array its `items`.", tool);
    }
    const cut = losses.filter((loss) => loss.kind === "cut");
    if (cut.length > 0) {
      const loop = cut[0]?.loop;
      const cause = loop ? `the loop ${loop.join(" > ")}` : "references this deep";
      const message = `${this.#target} cannot express ${cause} in ${subject}, so the schema stops at ${some(cut.map(({ parameter }) => placeName(parameter)))}.`;
      const fix = "Deeper calls still pass `resolveCall`, but the model is not shown their form.";
      this.#add("references-cut", message, fix, tool);
    }
  }

  nonStrict(tool: Tool, { reason, fix }: Obstacle): void {
    this.#add("sent-non-strict", `${quote(tool.tool_id)} is sent non-strict in ${this.#target}: ${reason}.`, fix, tool);
  }

  overAllowance(tools: readonly Tool[], { tools: most, optionalParameters, unions }: Allowance): void {
    const allowance = `${most} strict tools, with ${optionalParameters} optional parameters and ${unions} unions among them`;
    const names = some(tools.map((tool) => quote(tool.tool_id)));
    const message = `${this.#target} allows a request ${allowance}, so ${names} ${tools.length > 1 ? "are" : "is"} sent non-strict.`;
    this.#add("strict-allowance", message, USE_PROFILES, tools.length === 1 ? tools[0] : undefined);
  }

  outputLeftOut(tool: Tool): void {
    const message = `The output schema of ${quote(tool.tool_id)} is left out of ${this.#target}: older clients take only an object.`;
    this.#add("output-schema-left-out", message, "Wrap the output in an object.", tool);
  }

  fieldsLeftOut(tool: Tool, fields: readonly string[]): void {
    if (fields.length === 0) return;
    const message = `${this.#target} would refuse ${some(fields.map((field) => `\`${field}\``))} of ${quote(tool.tool_id)}, so the tool is sent without.`;
    this.#add("field-left-out", message, "Give each the form that the API documents, or remove it.", tool);
  }

  checkCount({ maxTools }: Target, count: number): void {
    if (maxTools === undefined || count <= maxTools) return;
    const message = `${this.#target} takes at most ${plural(maxTools, "tool")} in a request, and this bundle has ${formatNumber(count)}.`;
    this.#add("too-many-for-target", message, USE_PROFILES);
  }

  checkDescriptions({ longDescription }: Target, tools: readonly AdaptedTool[]): void {
    if (longDescription === undefined) return;
    const { characters, consequence } = longDescription;
    for (const { tool, description = "" } of tools) {
      if (description.length <= characters) continue;
      const message = `In ${this.#target}, the description of ${quote(tool.tool_id)} is over ${formatNumber(characters)} characters, which ${consequence}.`;
      this.#add("long-for-target", message, "Move the detail to a help topic, or use the minimal level.", tool);
    }
  }

  #add(code: Code, message: string, fix: string, tool?: Tool): void {
    this.diagnostics.push(diagnostic(code, message, { tool: tool?.tool_id, fix }));
  }
}

// How far the estimate of the bill is from the counts that providers reported. Run: node bench/token-estimate.mjs
import { pathToFileURL } from "node:url";
import { estimateBilledTokens } from "../dist/core/targets/billing/estimate.js";
import { familyOf } from "../dist/core/targets/billing/models.js";
import { loadCounter } from "../dist/host/tokenizer/count.js";
import { corpusJson, median, percentile, printTable } from "./support.mjs";

/** For each provider, the relative error of each recorded request. */
export async function estimateErrors() {
  const counters = { o200k_base: await loadCounter("o200k_base"), cl100k_base: await loadCounter("cl100k_base") };
  const errors = { openai: [], anthropic: [], gemini: [] };
  for (const { api, model, request, inputTokens, outlier } of corpusJson("token-truth.json").cases) {
    if (outlier) continue;
    const family = familyOf(model);
    const count = counters[family.encoding];
    const billed = { definitions: definitionsIn(request), api: api === "openai-responses" ? "responses" : undefined };
    const tools = estimateBilledTokens(family, billed, count);
    const rest = REST_OF_REQUEST[family.provider](request, family, count);
    const miss = Math.abs(tools + rest - inputTokens);
    // A provider's fixed overhead is most of a small request, and flatters the error of the whole.
    errors[family.provider].push({ whole: miss / inputTokens, definitions: miss / (tools - overhead(family, api)) });
  }
  return errors;
}

const overhead = (family, api) => (api === "openai-responses" ? family.responsesOverhead : family.overhead);

function definitionsIn({ functions, tools = functions }) {
  return [tools]
    .flat()
    .flatMap((tool) => tool.functionDeclarations ?? tool.function_declarations ?? tool.function ?? tool)
    .map((tool) => ({
      name: tool.name,
      description: tool.description,
      schema: tool.parameters ?? tool.input_schema ?? tool.parameters_json_schema ?? tool.parametersJsonSchema ?? {},
    }));
}

function textOf(content) {
  if (Array.isArray(content)) return content.map(textOf).join("");
  return typeof content === "object" ? textOf(content.text ?? content.content ?? content.parts) : (content ?? "");
}

/** The reported counts cover whole requests. This is the part that is not toolreg's to estimate. */
const REST_OF_REQUEST = {
  openai({ instructions, messages, input = messages }, _family, count) {
    const turns = [...(instructions ? [instructions] : []), ...[input].flat()];
    // On Chat, the tools join the system message if there is one, and so need no frame of their own.
    const sharedFrame = messages?.some(({ role }) => role === "system") ? 4 : 0;
    return turns.reduce((sum, turn) => sum + 4 + count(textOf(turn)), 3 - sharedFrame);
  },
  anthropic({ system, messages, tool_choice }, { factor }, count) {
    // Anthropic documents a longer hidden prompt where a tool call is forced.
    const forced = ["any", "tool"].includes(tool_choice?.type) ? (factor > 1.2 ? 120 : 92) : 0;
    return 7 + forced + Math.round(factor * count(textOf([system ?? "", ...messages])));
  },
  gemini: ({ systemInstruction, contents }, _family, count) => count(textOf([systemInstruction ?? "", ...contents])),
};

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  const rows = Object.entries(await estimateErrors()).map(([provider, errors]) => {
    const [whole, definitions] = [errors.map((error) => error.whole), errors.map((error) => error.definitions)];
    const figures = [median(whole), percentile(whole, 0.9), median(definitions)];
    return [provider, String(errors.length), ...figures.map(percent)];
  });
  printTable([
    ["Provider", "Requests", "Median error", "90th percentile", "Median, against the definitions alone"],
    ...rows,
  ]);
}

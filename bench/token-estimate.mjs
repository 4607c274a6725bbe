// How far the estimate of the bill is from the counts that providers reported. Run: node bench/token-estimate.mjs
import { pathToFileURL } from "node:url";
import { familyOf, shownText } from "../dist/core/targets/index.js";
import { loadCounters } from "../dist/host/tokenizer/index.js";
import { corpusJson, median, percentile, printTable } from "./support.mjs";

/** The factors that a fit may choose from. OpenAI's tokenizers are public, so its factor is not fitted. */
const FACTORS = Array.from({ length: 31 }, (_, step) => 0.5 + step / 20);

/**
 * For each provider, three lists of errors. The shipped constants were fitted to these same requests, so the other two
 * fit them afresh: `heldOut` without any request that has the same tools, and `larger` on the smaller requests alone.
 */
export async function estimateErrors() {
  const counters = await loadCounters();
  const { cases } = corpusJson("token-truth.json");
  const samples = cases.filter(({ outlier }) => !outlier).map((recorded) => toSample(recorded, counters));
  const errorsOf = (provider) => {
    const own = samples.filter(({ family }) => family.provider === provider);
    const refitted = (tested, isTraining) =>
      tested.flatMap((sample) => {
        const training = own.filter((other) => other.constants === sample.constants && isTraining(other, sample));
        return training.length === 0 ? [] : errorOf(sample, fit(training));
      });
    const large = percentile(
      own.map(({ size }) => size),
      0.75,
    );
    return {
      shipped: own.map((sample) => errorOf(sample, sample.shipped)),
      heldOut: refitted(own, (other, sample) => other.tools !== sample.tools),
      larger: refitted(
        own.filter(({ size }) => size >= large),
        ({ size }) => size < large,
      ),
    };
  };
  return Object.fromEntries(["openai", "anthropic", "gemini"].map((provider) => [provider, errorsOf(provider)]));
}

function toSample({ api: recordedApi, model, request, inputTokens }, counters) {
  const family = familyOf(model);
  const count = counters[family.encoding];
  const api = recordedApi === "openai-responses" ? "responses" : undefined;
  const definitions = definitionsIn(request);
  const shipped = { factor: family.factor, overhead: api ? family.responsesOverhead : family.overhead };
  return {
    family,
    shipped,
    constants: JSON.stringify([api, shipped]),
    tools: JSON.stringify(definitions),
    size: definitions.length === 0 ? 0 : count(shownText(family.form, definitions)),
    rest: REST_OF_REQUEST[family.provider](request, family, count),
    inputTokens,
  };
}

const residual = ({ size, rest, inputTokens }, factor) =>
  inputTokens - rest.fixed - Math.round(factor * size) - Math.round(factor * rest.text);

/** A provider's fixed overhead is most of a small request, and flatters the error of the whole. */
function errorOf(sample, { factor, overhead }) {
  const miss = Math.abs(residual(sample, factor) - overhead);
  return { whole: miss / sample.inputTokens, definitions: miss / (factor * sample.size) };
}

/** The factor and overhead with the least absolute error. */
function fit(samples) {
  const fits = (samples[0].family.provider === "openai" ? [1] : FACTORS).map((factor) => {
    const residuals = samples.map((sample) => residual(sample, factor));
    const overhead = median(residuals);
    return { factor, overhead, error: residuals.reduce((sum, one) => sum + Math.abs(one - overhead), 0) };
  });
  return fits.reduce((best, one) => (one.error < best.error ? one : best));
}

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
    const text = turns.reduce((sum, turn) => sum + count(textOf(turn)), 0);
    return { fixed: 3 + 4 * turns.length - sharedFrame, text };
  },
  anthropic({ system, messages, tool_choice }, { factor }, count) {
    // Anthropic documents a longer hidden prompt where a tool call is forced.
    const forced = ["any", "tool"].includes(tool_choice?.type) ? (factor > 1.2 ? 120 : 92) : 0;
    return { fixed: 7 + forced, text: count(textOf([system ?? "", ...messages])) };
  },
  gemini({ systemInstruction, contents }, _family, count) {
    return { fixed: 0, text: count(textOf([systemInstruction ?? "", ...contents])) };
  },
};

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const percent = (share) => `${(100 * share).toFixed(1)}%`;
  const rows = Object.entries(await estimateErrors()).flatMap(([provider, trials]) =>
    Object.entries(trials).map(([trial, errors]) => {
      const [whole, definitions] = [errors.map((error) => error.whole), errors.map((error) => error.definitions)];
      const figures = [median(whole), percentile(whole, 0.9), median(definitions)];
      return [provider, trial, String(errors.length), ...figures.map(percent)];
    }),
  );
  printTable([["Provider", "Trial", "Requests", "Median error", "90th percentile", "Definitions alone"], ...rows]);
}

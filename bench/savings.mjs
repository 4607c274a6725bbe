// What each level and prompt saves on the corpus's MCP servers, or on the given inputs: savings.mjs [INPUT...]
import { basename } from "node:path";
import { explainCompression } from "../dist/core/compress/index.js";
import { filterTools } from "../dist/core/model/filter.js";
import { formatNumber } from "../dist/core/model/text.js";
import { renderPrompt } from "../dist/core/prompts/index.js";
import { makeBundle } from "../dist/core/targets/index.js";
import { loadCounter } from "../dist/host/tokenizer/count.js";
import { compile } from "../dist/pipeline/compile.js";
import { corpusFiles, corpusPath, median, printTable } from "./support.mjs";

const LEVELS = ["lossless", "lean", "compact", "minimal"];
const PROMPTS = ["signatures", "condensed"];

const count = await loadCounter("o200k_base");
const given = process.argv.slice(2);
const inputs = given.length > 0 ? given : corpusFiles("mcp").map((file) => corpusPath("mcp", file));
const percent = (share) => `${(100 * share).toFixed(1)}%`;

function measure({ manifest, authoredSchemas }) {
  const { tools } = filterTools(manifest);
  const authored = tools.map(({ tool_id: name, description }) => ({
    name,
    description,
    input_schema: authoredSchemas.get(name),
  }));
  const before = count(JSON.stringify(authored));
  const bundles = LEVELS.map((level) => makeBundle(manifest, tools, { target: "anthropic", level }).bundle);
  const after = [
    ...bundles.map((bundle) => count(JSON.stringify(bundle.tools)) + count(bundle.instructions)),
    ...PROMPTS.map((mode) => count(renderPrompt(manifest, tools, { mode }))),
  ];
  const { fallbacks } = explainCompression(manifest, tools, "lossless", { count });
  return { tools: tools.length, before, savings: after.map((size) => 1 - size / before), fallbacks: fallbacks.length };
}

const results = [];
for (const input of inputs) {
  const compilation = await compile(input);
  if (compilation.ok) results.push({ name: basename(input), ...measure(compilation) });
  else console.log(`${basename(input)} does not build, and is left out.`);
}
const columns = [...LEVELS, ...PROMPTS];
printTable([
  ["Input", "Tools", "Tokens", ...columns, "Fallbacks"],
  ...results.map(({ name, tools, before, savings, fallbacks }) => [
    name,
    tools,
    formatNumber(before),
    ...savings.map(percent),
    fallbacks,
  ]),
  ["Median", "", "", ...columns.map((_, at) => percent(median(results.map(({ savings }) => savings[at])))), ""],
]);

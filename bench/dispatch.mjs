// What toolset.dispatch adds to a call among 1,000 tools.
import { Registry } from "../dist/core/index.js";
import { compileValue } from "../dist/pipeline/index.js";
import { median, percentile, printTable } from "./support.mjs";

const [TOOLS, CALLS] = [1000, 20_000];

const toolOf = (index) => ({
  name: `search_orders_${index}`,
  description: `Search the orders of shop ${index}.`,
  inputSchema: {
    type: "object",
    properties: {
      customer: { type: "string", pattern: "^C-\\d+$" },
      status: { enum: ["open", "paid", "shipped"] },
      limit: { type: "integer", minimum: 1, maximum: 100 },
      tags: { type: "array", items: { type: "string" } },
      since: { type: "string", format: "date" },
    },
    required: ["customer"],
  },
});
const input = { customer: "C-2077", status: "paid", limit: 20, tags: ["gift", "fragile"], since: "2026-01-31" };
const tools = Array.from({ length: TOOLS }, (_, index) => toolOf(index));
const registry = Registry.from((await compileValue({ tools }, "tools", { lint: false })).manifest);
const handlers = Object.fromEntries(tools.map(({ name }) => [name, async ({ customer }) => ({ customer })]));

const plain = (name) => ({ name, arguments: JSON.stringify(input) });
const wrapped = (name) => ({ name: "call_tool", arguments: JSON.stringify({ name, arguments: input }) });
const bare = async ({ name, arguments: text }) => ({ ok: true, result: await handlers[name](JSON.parse(text)) });
const dispatcher = (target, mode) => registry.toolset({ target, mode, handlers }).dispatch;

async function time(dispatch, callOf) {
  const times = [];
  for (let i = 0; i < CALLS; i++) {
    const call = callOf(tools[(i * 7919) % TOOLS].name);
    const begun = performance.now();
    const outcome = await dispatch(call);
    times.push(performance.now() - begun);
    if (!outcome.ok) throw new Error(outcome.errors[0].message);
  }
  return times;
}

const runs = [
  ["JSON.parse and the handler", await time(bare, plain)],
  ["dispatch, anthropic", await time(dispatcher("anthropic", "all"), plain)],
  ["dispatch, strict OpenAI", await time(dispatcher("openai-responses-strict", "all"), plain)],
  ["dispatch through call_tool", await time(dispatcher("openai-responses", "search"), wrapped)],
];
const base = median(runs[0][1]);
printTable([
  ["A call among 1,000 tools", "Median ms", "p95 ms", "Added ms"],
  ...runs.map(([label, times]) => [
    label,
    ...[median(times), percentile(times, 0.95), median(times) - base].map((ms) => ms.toFixed(3)),
  ]),
]);

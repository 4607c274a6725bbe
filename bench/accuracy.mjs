// Right calls at each level, on the corpus's BFCL live requests. Each request has tools of its own, so it gets its own
// catalog. The order is shuffled and replies are cached, so a run that is stopped early is a fair sample.
//   accuracy.mjs --model NAME --base-url URL [--level none,compact,minimal] [--concurrency N] [--offline]
import { parseArgs } from "node:util";
import { Chalk } from "chalk";
import { attemptAll } from "../dist/commands/accuracy/attempt.js";
import { scoreRuns } from "../dist/commands/accuracy/scores.js";
import { mapValues, sha256Hex } from "../dist/core/model/index.js";
import { ModelClient } from "../dist/host/model/index.js";
import { compileValue } from "../dist/pipeline/index.js";
import { accuracyText } from "../dist/report/accuracy.js";
import { corpusLines } from "./support.mjs";

const { values: flags } = parseArgs({
  options: {
    model: { type: "string" },
    "base-url": { type: "string" },
    level: { type: "string", default: "none,compact,minimal" },
    concurrency: { type: "string", default: "1" },
    offline: { type: "boolean" },
  },
});
const levels = flags.level.split(",");
const client = new ModelClient({
  model: flags.model,
  baseUrl: flags["base-url"],
  api: "chat",
  extraBody: { temperature: 0, seed: 1, max_tokens: 256 },
  timeoutSeconds: 7200,
  offline: flags.offline,
});

/** BFCL names types as Python does. */
const TYPES = { dict: "object", float: "number", tuple: "array", any: undefined };

function jsonSchema({ type, properties, items, ...rest }) {
  return {
    type: type in TYPES ? TYPES[type] : type,
    ...rest,
    properties: properties && mapValues(properties, jsonSchema),
    items: items && jsonSchema(items),
  };
}

/** BFCL lists the accepted values of each key, with "" for "may be left out". */
function accepted(value) {
  if (Array.isArray(value)) return value.map(accepted);
  if (value === null || typeof value !== "object") return value;
  return mapValues(value, (choices) =>
    Array.isArray(choices) ? { any_of: choices.map(accepted), optional: choices.includes("") } : choices,
  );
}

/** BFCL's own checker ignores case, spaces and these marks. */
const normalise = (text) =>
  text
    .toLowerCase()
    .replace(/[ ,./\-_*^]/g, "")
    .replaceAll("'", '"');

async function caseOf({ id, goal, functions, answer }) {
  const tools = functions.map(({ name, description, parameters }) => ({
    name,
    description,
    inputSchema: jsonSchema(parameters),
  }));
  const { manifest, diagnostics } = await compileValue({ tools }, "tools.json", { lint: false });
  if (!manifest) throw new Error(`${id} does not build: ${JSON.stringify(diagnostics)}`);
  const [[tool, values]] = Object.entries(answer);
  return { file: id, goal, tools: [tool], arguments: accepted(values), manifest, normalise };
}

const shuffled = corpusLines("calls", "bfcl-live.jsonl").toSorted((a, b) =>
  sha256Hex(a.id) < sha256Hex(b.id) ? -1 : 1,
);
const cases = await Promise.all(shuffled.map(caseOf));
const setups = levels.map((level) => ({ mode: "all", level }));
const runs = await attemptAll(cases, setups, client, {
  concurrency: Number(flags.concurrency),
  onProgress: flags.offline ? undefined : console.error,
});

// Only the cases that every level answered count, so that all rows are about the same requests.
const isComplete = (_, index) => runs.every(({ outcomes }) => outcomes[index].verdict !== "failed");
const complete = runs.map((run) => ({ ...run, outcomes: run.outcomes.filter(isComplete) }));
const scored = cases.filter(isComplete);
console.log(`${scored.length} of ${cases.length} requests were answered at every level.\n`);
const report = { model: flags.model, cases: scored.length, levels: scoreRuns(scored, complete) };
console.log(accuracyText(report, new Chalk({ level: 0 })));

import { type CompressedTool, compressTools, summaryOf } from "../../core/compress/index.js";
import type { CountTokens, Manifest, SchemaObject, Tool } from "../../core/model/index.js";
import { formatNumber, listWords, plural } from "../../core/model/index.js";
import { walkSchema } from "../../core/schema/index.js";
import { parameterAt } from "../../core/targets/index.js";
import type { TokenReport } from "./types.js";

/** One thing that an author could do. `saved` is in tokens for each request. */
export interface TokenFix {
  kind: "level" | "descriptions" | "enum" | "parameter" | "selection";
  saved: number;
  message: string;
}

/** In tokens: what a description, an enum or a parameter must cost before it is worth a mention. */
const LONG_DESCRIPTION = 150;
const LARGE_ENUM = 100;
const HEAVY_PARAMETER = 400;
/** A fix that saves a smaller share of a request is not worth the trouble. */
const LEAST_SHARE = 0.01;
const SELECTED_TOOLS = 10;

/**
 * The best fix first. Edits are counted on what `lean` leaves, so none claims what compression saves already. Sending
 * fewer tools comes last whatever it saves, since it changes the agent and not only the catalog.
 */
export function tokenFixes(manifest: Manifest, tools: readonly Tool[], report: TokenReport, count: CountTokens) {
  const lean = compressTools(manifest, tools, "lean").tools;
  const fixes = [
    useLevel(report),
    shortenDescriptions(manifest, lean, count),
    dropEnum(lean, count),
    splitParameter(lean, count),
  ].filter((fix) => fix !== undefined);
  const worthwhile = fixes.filter(({ saved }) => saved > LEAST_SHARE * report.authored.tokens);
  return [...worthwhile.sort((a, b) => b.saved - a.saved), ...sendFewer(report)];
}

function useLevel({ levels }: TokenReport): TokenFix | undefined {
  const [best] = levels
    .filter(({ level }) => level !== "none" && level !== "minimal")
    .sort((a, b) => a.after - b.after);
  if (best === undefined) return undefined;
  const [pass] = best.passes.toSorted((a, b) => b.saved - a.saved);
  const cause = pass && pass.saved > 0 ? ` The pass "${pass.pass}" saves most, ${formatNumber(pass.saved)}.` : "";
  const check = best.level === "compact" ? " `toolreg eval --model` checks it on your model." : "";
  const message = `Send the ${best.level} bundle that \`toolreg build\` writes. It accepts the same calls.${cause}${check}`;
  return { kind: "level", saved: best.before - best.after, message };
}

function shortenDescriptions(manifest: Manifest, tools: CompressedTool[], count: CountTokens): TokenFix | undefined {
  const long = tools
    .map(({ tool, description }) => ({ tool, tokens: count(JSON.stringify(description)) }))
    .filter(({ tokens }) => tokens >= LONG_DESCRIPTION)
    .sort((a, b) => b.tokens - a.tokens);
  if (long.length === 0) return undefined;
  const saved = long.reduce(
    (sum, { tool, tokens }) => sum + tokens - count(JSON.stringify(summaryOf(manifest, tool))),
    0,
  );
  const names = listWords(
    long.map(({ tool }) => tool.tool_id),
    3,
  );
  const message = `Cut the description of ${names} to one line, and move the rest to \`usage\` or a help topic.`;
  return { kind: "descriptions", saved, message };
}

function dropEnum(tools: CompressedTool[], count: CountTokens): TokenFix | undefined {
  const uses = new Map<string, { place: string; values: number; times: number }>();
  for (const { tool, input_schema } of tools) {
    walkSchema(input_schema, (node, path) => {
      if (node.enum === undefined) return;
      const text = JSON.stringify(node.enum);
      const use = uses.get(text) ?? {
        place: `"${parameterAt(path)}" in ${tool.tool_id}`,
        values: node.enum.length,
        times: 0,
      };
      uses.set(text, { ...use, times: use.times + 1 });
    });
  }
  const large = [...uses].map(([text, use]) => ({ ...use, tokens: count(text) })).filter((e) => e.tokens >= LARGE_ENUM);
  const [worst] = large.sort((a, b) => b.tokens * b.times - a.tokens * a.times);
  if (worst === undefined) return undefined;
  const elsewhere = worst.times > 1 ? ` (and in ${plural(worst.times - 1, "other place")})` : "";
  const message = `Take the enum of ${plural(worst.values, "value")} off ${worst.place}${elsewhere}, and list them in a help topic.`;
  return { kind: "enum", saved: worst.tokens * worst.times, message };
}

/** An optional parameter can go without making its tool uncallable. One of the same name often recurs across tools. */
function splitParameter(tools: CompressedTool[], count: CountTokens): TokenFix | undefined {
  const byName = new Map<string, { saved: number; ids: string[] }>();
  for (const { tool, input_schema } of tools) {
    for (const [name, schema] of optionalParameters(input_schema)) {
      const tokens = count(JSON.stringify(schema));
      if (tokens < HEAVY_PARAMETER) continue;
      const uses = byName.get(name) ?? { saved: 0, ids: [] };
      uses.saved += tokens;
      uses.ids.push(tool.tool_id);
      byName.set(name, uses);
    }
  }
  const [worst] = [...byName].sort(([, a], [, b]) => b.saved - a.saved);
  if (worst === undefined) return undefined;
  const [name, { saved, ids }] = worst;
  const message = `Move the optional parameter "${name}" of ${listWords(ids, 3)} to a tool that is sent only when needed.`;
  return { kind: "parameter", saved, message };
}

function optionalParameters({ properties = {}, required }: SchemaObject) {
  const needed = new Set(required);
  return Object.entries(properties).filter(([name]) => !needed.has(name));
}

function sendFewer({ tools, authored, levels }: TokenReport): TokenFix[] {
  if (tools.length < 3 * SELECTED_TOOLS) return [];
  const total = levels.find(({ level }) => level === "lean")?.after ?? authored.tokens;
  const message = `Send about ${SELECTED_TOOLS} tools with a request: define \`profiles\`, set \`build.defer_loading\`, or use \`toolreg select\`.`;
  return [{ kind: "selection", saved: Math.round(total * (1 - SELECTED_TOOLS / tools.length)), message }];
}

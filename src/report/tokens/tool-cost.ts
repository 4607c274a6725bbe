import { compressTools } from "../../core/compress/index.js";
import {
  type CountTokens,
  type Encoding,
  formatNumber,
  LEVELS,
  type Level,
  type Manifest,
  plainDefinition,
  plural,
  type Schema,
  type SchemaObject,
  type Tool,
} from "../../core/model/index.js";
import { walkSchema } from "../../core/schema/index.js";
import { escapeLine } from "../escape.js";
import { type Paint, table } from "../terminal.js";
import { editsFor, type ToolEdit } from "./tool-edits.js";

/** Where one tool's tokens go. All counts are of its minified name, description and schema. */
export interface ToolCost {
  tool: string;
  encoding: Encoding;
  tokens: number;
  description: number;
  /** The tool by itself, with nothing shared. */
  levels: { level: Level; tokens: number }[];
  /** Heaviest first. A definition that parameters refer to is listed as `$defs.Name`. */
  parameters: ParameterCost[];
  /** Best first. Each saving is counted by itself, so they may overlap. */
  edits: ToolEdit[];
}

type CostBreakdown = Pick<ToolCost, "description" | "parameters" | "edits">;

export interface ParameterCost {
  name: string;
  tokens: number;
  /** The part of `tokens` that is descriptions. */
  prose: number;
}

export function toolCost(manifest: Manifest, tool: Tool, encoding: Encoding, count: CountTokens): ToolCost {
  const size = (one: Tool) => count(JSON.stringify(plainDefinition(one)));
  const levels = LEVELS.slice(1).flatMap((level) =>
    compressTools(manifest, [tool], level).tools.map((one) => ({ level, tokens: size({ ...tool, ...one }) })),
  );
  return { tool: tool.tool_id, encoding, tokens: size(tool), levels, ...costBreakdown(manifest, tool, count) };
}

export function costBreakdown(manifest: Manifest, tool: Tool, count: CountTokens): CostBreakdown {
  const size = (value: unknown) => count(JSON.stringify(value));
  const costOf = (name: string, key: string, schema: Schema): ParameterCost => {
    let prose = 0;
    walkSchema(schema, ({ description }: SchemaObject) => {
      if (description) prose += size(description);
    });
    return { name, tokens: size({ [key]: schema }) - 1, prose };
  };
  const { properties = {}, $defs = {} } = tool.input_schema;
  const parameters = [
    ...Object.entries(properties).map(([name, schema]) => costOf(name, name, schema)),
    ...Object.entries($defs).map(([name, schema]) => costOf(`$defs.${name}`, name, schema)),
  ];
  return {
    description: size(tool.description),
    parameters: parameters.sort((a, b) => b.tokens - a.tokens),
    edits: editsFor(manifest, tool, count),
  };
}

export function toolCostText(cost: ToolCost, { paint, top }: { paint: Paint; top: number }): string {
  const { tokens, parameters, edits } = cost;
  const rest = parameters.slice(top);
  const sum = (key: "tokens" | "prose") => rest.reduce((total, one) => total + one[key], 0);
  const parts = [
    ...[...parameters.slice(0, top), { name: "(description)", tokens: cost.description, prose: cost.description }].sort(
      (a, b) => b.tokens - a.tokens,
    ),
    ...(rest.length > 0
      ? [{ name: `(${plural(rest.length, "other")})`, tokens: sum("tokens"), prose: sum("prose") }]
      : []),
  ];
  const rows = parts.map((part) => [
    escapeLine(part.name),
    formatNumber(part.tokens),
    `${Math.round((100 * part.tokens) / tokens)}%`,
    formatNumber(part.prose),
  ]);
  const advice = table(
    edits.map(({ saved, message }) => [`  ${paint.green(`-${formatNumber(saved)}`)}`, escapeLine(message)]),
    "rl",
  );
  return [
    `${paint.bold(escapeLine(cost.tool))}: ${plural(tokens, "token")} (${cost.encoding})`,
    cost.levels.map(({ level, tokens: left }) => `${level} ${formatNumber(left)}`).join(", "),
    "",
    ...table([["parameter", "tokens", "share", "prose"].map((heading) => paint.dim(heading)), ...rows], "lrrr"),
    "",
    ...(edits.length > 0 ? [paint.bold("What to edit"), ...advice] : ["No edit would save much."]),
  ].join("\n");
}

import { Registry } from "../../src/core/index.js";
import { manifestOf } from "../support/manifest.js";

/** An object schema that requires each of `names`. */
export const takes = (...names) => ({
  type: "object",
  properties: Object.fromEntries(names.map((name) => [name, { type: "string" }])),
  required: names,
});

const format = { type: "object", properties: { format: { enum: ["csv", "pdf"] } } };
const readOnly = { annotations: { readOnlyHint: true } };

export const OFFICE = [
  {
    tool_id: "getWeather",
    description: "Get the current weather in a city.",
    input_schema: takes("city"),
    ...readOnly,
  },
  { tool_id: "get_weather_forecast", description: "Get the weather forecast for a city.", ...readOnly },
  { tool_id: "get_weather_alerts", description: "Get the weather warnings for a city.", ...readOnly },
  { tool_id: "send_email", description: "Send a message.", category: "mail", input_schema: takes("to", "body") },
  { tool_id: "archive_email", description: "Put old messages away.", category: "mail" },
  { tool_id: "create_invoice", description: "Create an invoice.", category: "billing", related: ["lookup_rates"] },
  { tool_id: "void_invoice", description: "Void an invoice.", category: "billing", input_schema: takes("invoice_id") },
  { tool_id: "lookup_rates", description: "Look up VAT rates.", category: "billing", ...readOnly },
  { tool_id: "export_ledger", description: "Export the ledger.", input_schema: format, output_type: "table" },
  { tool_id: "draw_chart", description: "Draw a chart.", input_format: "table", output_type: "image" },
  { tool_id: "create_directory", description: "Create a directory.", input_schema: takes("path") },
  { tool_id: "delete_file", description: "Delete a file.", input_schema: takes("path") },
  { tool_id: "compose", description: "Drafts a section.", goals: ["Write the risk analysis"] },
  { tool_id: "airqualityindex", description: "Planning something outdoors?" },
  { tool_id: "train_tickets", description: "查询火车余票信息" },
];

/** A registry of the office's tools. `changes` holds fields to add, by tool id; an unknown id is a new tool. */
export function office(changes = {}, options = {}, header = {}) {
  const tools = new Map(OFFICE.map((tool) => [tool.tool_id, tool]));
  for (const [tool_id, fields] of Object.entries(changes))
    tools.set(tool_id, { ...tools.get(tool_id), tool_id, ...fields });
  return Registry.from(manifestOf([...tools.values()], header), options);
}

export const idsOf = (selection) => (selection.tools ?? selection).map(({ tool_id }) => tool_id);

export const reasonFor = (selection, id) => selection.tools.find(({ tool_id }) => tool_id === id)?.reason;

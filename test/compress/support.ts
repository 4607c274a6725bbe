import { compressTools } from "../../src/core/compress/index.js";
import { manifestOf } from "../support/manifest.js";

export const LEVELS = ["lossless", "lean", "compact", "minimal"];

export const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
export const text = (description, rest = {}) => ({ type: "string", description, ...rest });

export function compressAll(tools, level) {
  const manifest = manifestOf(tools);
  return compressTools(manifest, manifest.tools, level);
}

export const compressOne = (tool, level) => compressAll([{ tool_id: "update_hive", ...tool }], level).tools[0];

export const compressSchema = (input_schema, level = "lossless") => compressOne({ input_schema }, level).input_schema;

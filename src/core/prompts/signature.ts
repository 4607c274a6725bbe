import type { CompressedTool } from "../compress/index.js";
import { memoize, type SchemaObject } from "../model/index.js";
import { countRefs } from "../schema/index.js";
import { commentOn, membersText, nameText, ROOT_TYPE, typeText } from "./type-text.js";

/** One line, such as `move(node: Node, to?: "top"|"bottom") where Node = {id: string, children?: Node[]}`. */
export function signatureOf({ tool, input_schema }: CompressedTool): string {
  return tool.tool_id + parameterList(input_schema);
}

const parameterList = memoize((schema: SchemaObject): string => {
  const isPlain = !(schema.$ref || schema.allOf || schema.anyOf || schema.oneOf);
  const named = Object.entries(schema.$defs ?? {}).map(([name, type]) => `${nameText(name)} = ${typeText(type)}`);
  if (countRefs(schema).has("#")) named.push(`${ROOT_TYPE} = these arguments`);
  const where = named.length > 0 ? ` where ${named.join("; ")}` : "";
  const members = membersText(schema) || (schema.additionalProperties === true ? "[key: string]: any" : "");
  return `(${isPlain ? `${members}${commentOn(schema)}` : typeText(schema)})${where}`;
});

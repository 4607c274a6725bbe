import { type Tool, unicodeEscape } from "../core/model/index.js";
import { BANNER } from "./banner.js";
import { declareTypes, type NamedType, Names } from "./declarations.js";
import { type Field, membersOf, type ObjectType, type Type } from "./types.js";

const RESERVED = "ToolId ToolArguments ToolResults Handler Handlers Context Id Record Promise AbortSignal".split(" ");

/** One file without imports. */
export function typescriptTypes(tools: readonly Tool[]): string {
  const declared = declareTypes(tools, new Names(RESERVED));
  const table = (typeOf: (entry: (typeof declared.tools)[number]) => string) =>
    declared.tools.map((entry) => `  ${keyText(entry.tool.tool_id)}: ${typeOf(entry)};\n`).join("");
  const handlers = declared.tools.map(({ tool }) => {
    const comment = docComment({ description: tool.description, deprecated: tool.stability === "deprecated" }, "  ");
    return `${comment}  ${keyText(tool.tool_id)}: Handler<${quoted(tool.tool_id)}, Context>;\n`;
  });
  return [
    `// ${BANNER}\n`,
    "export type ToolId = keyof ToolArguments;\n",
    `export interface ToolArguments {\n${table(({ argumentsType }) => argumentsType)}}\n`,
    `export interface ToolResults {\n${table(({ resultType }) => resultType ?? "unknown")}}\n`,
    "type Handler<Id extends ToolId, Context> = (\n  args: ToolArguments[Id],\n  context: Context,\n) => ToolResults[Id] | Promise<ToolResults[Id]>;\n",
    `export type Handlers<Context = { signal: AbortSignal }> = {\n${handlers.join("")}};\n`,
    ...declared.types.map(
      (named) => `${docComment(named, "")}export type ${named.name} = ${typeText(named.type, named, "")};\n`,
    ),
  ].join("\n");
}

function typeText(type: Type, scope: NamedType, indent: string): string {
  switch (type.is) {
    case "any":
      return "unknown";
    case "primitive":
      return type.name === "integer" ? "number" : type.name;
    case "literal":
      return typeof type.value === "string" ? quoted(type.value) : String(type.value);
    case "reference":
      return scope.nameOf(type.ref);
    case "array": {
      const items = typeText(type.items, scope, indent);
      return membersOf(type.items).length > 1 ? `(${items})[]` : `${items}[]`;
    }
    case "union":
      return [...new Set(type.members.map((member) => typeText(member, scope, indent)))].join(" | ") || "never";
    case "object":
      return objectText(type, scope, indent);
  }
}

function objectText({ fields, rest }: ObjectType, scope: NamedType, indent: string): string {
  if (fields.size === 0) return rest ? `{ [key: string]: ${typeText(rest, scope, indent)} }` : "Record<string, never>";
  const inner = `${indent}  `;
  const lines = [...fields].map(
    ([name, field]) =>
      `${docComment(field, inner)}${inner}${keyText(name)}${field.required ? "" : "?"}: ${typeText(field.type, scope, inner)};\n`,
  );
  // An index signature has to cover the named keys too.
  return `{\n${lines.join("")}${rest ? `${inner}[key: string]: unknown;\n` : ""}${indent}}`;
}

const quoted = (text: string) => JSON.stringify(text).replace(/[\u2028-\u202e\u2066-\u2069]/g, unicodeEscape);

const keyText = (name: string) => (/^[A-Za-z_$][\w$]*$/.test(name) ? name : quoted(name));

/** Nothing in the text can end the comment, or act as a tag or a directive. */
function docComment({ description = "", deprecated }: Pick<Field, "description" | "deprecated">, indent: string) {
  const lines = description
    .trim()
    .replace(/[^\P{Cc}\r\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, unicodeEscape)
    .replaceAll("*/", "*\\/")
    .replace(/(?<![\w\\])@/g, "\\@")
    .split(/\r\n|[\r\n\u2028\u2029]/)
    .concat(deprecated ? "@deprecated" : []);
  while (lines[0] === "") lines.shift();
  if (lines.length <= 1) return lines.map((line) => `${indent}/** ${line} */\n`).join("");
  return `${indent}/**\n${lines.map((line) => `${`${indent} * ${line}`.trimEnd()}\n`).join("")}${indent} */\n`;
}

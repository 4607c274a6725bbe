import { asObject, isReadOnly, type Manifest, type SchemaObject, type Tool } from "../core/model/index.js";
import { outline, typeText } from "../core/prompts/index.js";
import { ASSERTIONS, resolveRef } from "../core/schema/index.js";
import { escapeMarkdown, markdownCode } from "../report/index.js";

/** Objects within objects. Deeper ones are named by their type only. */
const MAX_DEPTH = 3;

/** A reference for people: the tools by group, each with a table of parameters. `level` is that of its top headings. */
export function markdownReference(manifest: Manifest, tools: readonly Tool[], level: number): string {
  const sections = outline(manifest, tools).filter(({ categories }) => categories.length > 0);
  const isGrouped = sections.some(({ id }) => id !== undefined);
  const heading = (depth: number, text: string) => `${"#".repeat(Math.min(level + depth, 6))} ${text}`;
  const blocks = sections.flatMap(({ id, heading: title, group, categories }) => [
    ...(isGrouped ? [heading(0, id === undefined ? "Other tools" : escapeMarkdown(title))] : []),
    ...paragraphs(group.description),
    ...categories
      .flatMap((category) => category.tools)
      .flatMap((tool) => [heading(Number(isGrouped), markdownCode(tool.tool_id)), ...toolBlocks(tool)]),
  ]);
  return `${blocks.join("\n\n")}\n`;
}

function toolBlocks(tool: Tool): string[] {
  const marks = [
    isReadOnly(tool) && "Read-only.",
    !isReadOnly(tool) && tool.annotations?.destructiveHint === true && "Destructive.",
    tool.stability === "deprecated" && "Deprecated.",
    tool.stability === "experimental" && "Experimental.",
  ].filter(Boolean);
  const rows = parameterRows(tool.input_schema, tool.input_schema, "", 1);
  const table = ["| Parameter | Type | Required | Description |", "| --- | --- | --- | --- |", ...rows].join("\n");
  return [
    ...(marks.length > 0 ? [`_${marks.join(" ")}_`] : []),
    ...[tool.description, tool.usage, tool.limitations].flatMap(paragraphs),
    ...(tool.dependencies.length > 0 ? [`Needs ${tool.dependencies.map((id) => markdownCode(id)).join(", ")}.`] : []),
    rows.length > 0 ? table : "No parameters.",
  ];
}

/** Line breaks are kept, so that a list in a description still reads as one. */
function paragraphs(text = ""): string[] {
  const lines = (paragraph: string) => paragraph.split("\n").map((line) => escapeMarkdown(line.trim()));
  return text.trim() === ""
    ? []
    : text
        .trim()
        .split(/\n\s*\n/)
        .map((paragraph) => lines(paragraph).join("\\\n"));
}

function parameterRows(root: SchemaObject, holder: SchemaObject, prefix: string, depth: number): string[] {
  const rows = shapesOf(root, holder, true).flatMap(({ shape, isCertain }) =>
    Object.entries(shape.properties ?? {}).flatMap(([name, written]) => {
      const schema = followed(root, asObject(written));
      const items = schema.items === undefined ? undefined : followed(root, asObject(schema.items));
      const required = shape.required?.includes(name) ? (isCertain ? "yes" : "in one form") : "";
      const cells = [markdownCode(prefix + name, true), markdownCode(kindOf(schema), true), required, notesOn(schema)];
      const inner = `${prefix}${name}${items ? "[]" : ""}.`;
      return [
        `| ${cells.join(" | ")} |`,
        ...(depth < MAX_DEPTH ? parameterRows(root, items ?? schema, inner, depth + 1) : []),
      ];
    }),
  );
  return [...new Set(rows)];
}

/** A schema, and those that it combines. */
function shapesOf(
  root: SchemaObject,
  shape: SchemaObject,
  isCertain: boolean,
): { shape: SchemaObject; isCertain: boolean }[] {
  const choices = [...(shape.anyOf ?? []), ...(shape.oneOf ?? [])].filter((one) => asObject(one).type !== "null");
  const parts = [...(shape.allOf ?? []), ...choices].map((part) => followed(root, asObject(part)));
  const isSure = (index: number) => isCertain && (index < (shape.allOf?.length ?? 0) || choices.length === 1);
  return [{ shape, isCertain }, ...parts.flatMap((part, index) => shapesOf(root, part, isSure(index)))];
}

function followed(root: SchemaObject, { $ref, ...own }: SchemaObject): SchemaObject {
  return $ref === undefined ? own : { ...followed(root, asObject(resolveRef(root, $ref) ?? true)), ...own };
}

/** An object's members have rows of their own. */
function kindOf(schema: SchemaObject): string {
  const shallow = (node: SchemaObject): SchemaObject => {
    const { type, enum: values, const: value, items, anyOf = node.oneOf, properties, $ref, allOf } = node;
    const isObject = properties ?? $ref ?? allOf;
    const below = { items: items && shallow(asObject(items)), anyOf: anyOf?.map((one) => shallow(asObject(one))) };
    return { type: type ?? (isObject ? "object" : undefined), enum: values, const: value, ...below };
  };
  return typeText(shallow(schema)).replaceAll('"|"', '" | "');
}

function notesOn(schema: SchemaObject): string {
  const isFact = (keyword: string) =>
    keyword === "default" ||
    (ASSERTIONS.has(keyword) && typeof schema[keyword] !== "object" && !/^(type|const|add|uneval)/.test(keyword));
  const facts = Object.keys(schema)
    .filter(isFact)
    .map((keyword) => markdownCode(`${keyword}: ${JSON.stringify(schema[keyword])}`, true));
  return [escapeMarkdown((schema.description ?? "").trim()), facts.join(", ")].filter(Boolean).join(" ");
}

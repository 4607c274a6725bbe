import { formatNumber, oneLine } from "../core/model/index.js";
import { parameterOutline } from "../core/prompts/index.js";
import type { HelpReply, IndexPage, ListPage, ToolPage } from "../core/runtime/index.js";
import { escapeTerminal } from "./escape.js";
import { type Paint, table } from "./terminal.js";

/** A paragraph, or nothing. */
type Block = string | undefined;

/** A reply of the help tool, laid out for a person at a terminal. */
export function helpText(reply: HelpReply, paint: Paint): string {
  const layout = new Layout(paint);
  const seeAlso = "see_also" in reply ? layout.field("See also", reply.see_also) : undefined;
  return [...blocksOf(reply, layout), seeAlso].filter(Boolean).join("\n\n");
}

function blocksOf(reply: HelpReply, layout: Layout): Block[] {
  if (!reply.success) return [layout.lines(reply.error, layout.field("Suggestions", reply.suggestions))];
  switch (reply.kind) {
    case "index":
      return indexBlocks(reply, layout);
    case "tool":
      return toolBlocks(reply, layout);
    case "category":
    case "group":
      return listBlocks(reply, layout);
    case "topic":
      return [
        layout.heading(reply.topic, reply.summary),
        layout.text(reply.content),
        layout.field("Related", reply.related),
      ];
    case "matches":
      return [
        layout.heading("Matches"),
        layout.rows(reply.matches.map(({ topic, kind, summary }) => [topic, kind, summary])),
      ];
  }
}

function indexBlocks({ name, version, categories, groups, topics }: IndexPage, layout: Layout): Block[] {
  const sections = categories.map(({ topic, tools, more }) => layout.field(topic, [...tools, ...andMore(more)]));
  return [
    layout.heading(name, version),
    layout.lines(...sections) || "No tools are available.",
    layout.field("Groups", groups),
    topics && layout.lines(layout.heading("Topics"), layout.rows(topics.map(({ topic, summary }) => [topic, summary]))),
  ];
}

function toolBlocks(page: ToolPage, layout: Layout): Block[] {
  const { type, schema, example } = page.returns ?? {};
  const json = (value: unknown) => (value === undefined ? undefined : JSON.stringify(value));
  return [
    layout.heading(page.tool_id, [page.title, page.stability].filter(Boolean).join(", ")),
    layout.text(page.description),
    layout.lines(layout.field("Use", page.usage), layout.field("Limits", page.limitations)),
    layout.text(parameterOutline(page.parameters)),
    layout.text(page.notes),
    layout.lines(
      layout.field("Sample call", json(page.sample_call)),
      layout.field("Returns", type),
      layout.field("Result schema", json(schema)),
      layout.field("Sample result", typeof example === "string" ? example : json(example)),
      layout.field("Annotations", json(page.annotations)),
      layout.field("Category", page.category),
      layout.field("Group", page.group),
      layout.field("Needs", page.dependencies),
      layout.field("Related", page.related),
      layout.field("Topics", page.topics),
    ),
  ];
}

function listBlocks({ topic, kind, name, description, instructions, tools, more }: ListPage, layout: Layout): Block[] {
  const rows = tools.map(({ tool_id, summary, core, stability }) => {
    const marks = [core && "core", stability].filter(Boolean).join(", ");
    return [tool_id, marks ? `${summary} (${marks})` : summary];
  });
  return [
    layout.heading(topic, name ? `${kind}: ${name}` : kind),
    layout.text(description),
    layout.text(instructions),
    layout.lines(layout.rows(rows), ...andMore(more)),
  ];
}

function andMore(count: number | undefined): string[] {
  return count === undefined ? [] : [`and ${formatNumber(count)} more`];
}

/** All of the catalog's text passes through here, so none of it can drive the terminal. */
class Layout {
  readonly #paint: Paint;

  constructor(paint: Paint) {
    this.#paint = paint;
  }

  text(text = ""): string {
    return escapeTerminal(text.trim());
  }

  heading(name: string, remark?: string): string {
    return this.#paint.bold(this.text(name)) + (remark ? `  ${this.#paint.dim(this.text(remark))}` : "");
  }

  field(label: string, value: string | string[] | undefined): Block {
    const text = this.text([value ?? []].flat().join(", "));
    return text ? `${this.#paint.bold(`${this.text(label)}:`)} ${text}` : undefined;
  }

  rows(rows: (string | undefined)[][]): string {
    return table(rows.map((row) => ["", ...row.map((cell) => this.text(oneLine(cell ?? "")))])).join("\n");
  }

  lines(...lines: Block[]): string {
    return lines.filter(Boolean).join("\n");
  }
}

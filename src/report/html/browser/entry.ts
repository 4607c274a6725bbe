import { formatNumber, type Level } from "../../../core/model/index.js";
import type { ToolForm } from "../data/index.js";
import { comparedJson } from "./compare.js";
import type { Browser, Child, Element, Listing } from "./types.js";
import { visible } from "./visible.js";

/** One tool of the catalog. Its body is made when it is first opened. Text only ever goes into text nodes. */
export function createEntry({ document }: Browser, listing: Listing, level: Level): Element {
  const { tool_id, summary, group, category, tags, traits, dependencies, dependents, forms } = listing;
  const { authored, [level]: compressed } = forms;

  const make = (tag: string, className: string, children: Child[]) => {
    const element = document.createElement(tag);
    if (className) element.className = className;
    for (const child of children) element.append(typeof child === "string" ? visible(child) : child);
    return element;
  };
  const link = (id: string) => {
    const anchor = make("a", "", [make("code", "", [id])]);
    anchor.setAttribute("href", `#tool=${encodeURIComponent(id)}`);
    return anchor;
  };
  const fact = (label: string, values: Child[]) => {
    const list = values.flatMap((value, index) => (index > 0 ? [", ", value] : [value]));
    return values.length > 0 ? [make("div", "", [make("dt", "", [label]), make("dd", "", list)])] : [];
  };
  const pane = (title: string, form: ToolForm, other: ToolForm, mark: "del" | "ins") => {
    const sent = ({ description, input_schema }: ToolForm) => ({ name: tool_id, description, input_schema });
    // The indent is a box of its own, so that a long line wraps under its start.
    const json = comparedJson(sent(form), sent(other)).map(({ depth, runs }) => {
      const marked = runs.map(({ text, differs }) => (differs && text ? make(mark, "", [text]) : text));
      return make("span", "line", [make("span", "", ["  ".repeat(depth)]), make("span", "", marked)]);
    });
    const count = form.tokens === undefined ? "offered to no model" : `${formatNumber(form.tokens)} tokens`;
    return make("div", "", [make("h3", "", [`${title} `, make("small", "", [count])]), make("pre", "", json)]);
  };
  const body = () => [
    make("dl", "facts", [
      ...fact("Group", group ? [group] : []),
      ...fact("Category", category ? [category] : []),
      ...fact("Tags", tags),
      ...fact("Needs", dependencies.map(link)),
      ...fact("Needed by", dependents.map(link)),
    ]),
    make("div", "columns", [
      pane("Original", authored, compressed ?? authored, "del"),
      ...(compressed ? [pane(`At ${level}`, compressed, authored, "ins")] : []),
    ]),
  ];

  const counts = [authored.tokens, compressed?.tokens].filter((count) => count !== undefined).map(formatNumber);
  const badges = traits.flatMap((trait) => [" ", make("span", "badge", [trait])]);
  const entry = make("details", "entry", [
    make("summary", "", [
      make("span", "name", [make("code", "", [tool_id]), ...badges]),
      make("bdi", "gist", [summary]),
      make("span", "count", [counts.join(" → ")]),
    ]),
  ]);
  entry.addEventListener("toggle", () => {
    if (entry.children.length === 1) entry.append(...body());
  });
  return entry;
}

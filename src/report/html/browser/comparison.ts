import { plural } from "../../../core/model/index.js";
import type { ToolForm } from "../data/index.js";
import type { View } from "./address.js";
import { alignedJson, type Line, type Row } from "./compare.js";
import { type Child, type Element, window } from "./dom.js";
import { button, make } from "./elements.js";
import { type Catalog, type Form, formName, type Listing } from "./listing.js";

/** Deeper lines are indented no further, so that a phone has room for their text. */
const DEEPEST_INDENT = 9;

export interface Comparison {
  element: Element;
  show(sides: Pick<View, "left" | "right">): void;
}

/** Two forms of a tool, line beside line, under a control for each. A tool that no model sees has only one. */
export function createComparison(
  listing: Listing,
  { levels }: Catalog,
  change: (to: Partial<View>) => void,
): Comparison {
  const { tool_id, forms } = listing;
  const definitionAt = (form: Form) => {
    const { description, input_schema }: ToolForm = forms[form] ?? forms.authored;
    return { name: tool_id, description, input_schema };
  };
  const isOffered = forms.authored.tokens !== undefined;
  const sides = (["left", "right"] as const).slice(0, isOffered ? 2 : 1).map((side) => {
    const offered: Form[] = isOffered ? [...(side === "left" ? ["authored" as const] : []), ...levels] : ["authored"];
    const select = make(
      "select",
      offered.map((form) => optionFor(form, forms[form]?.tokens)),
    );
    select.setAttribute("aria-label", side === "left" ? "First form" : "Second form");
    select.setAttribute("autocomplete", "off");
    select.addEventListener("input", () => change({ [side]: select.value }));
    const pane = make(`pre.${side}`);
    const copy = copyButton(pane, () => JSON.stringify(definitionAt(select.value as Form), null, 2));
    return { side, select, pane, head: make(`div.side.${side}`, select, copy) };
  });
  const legend = make("p.note");
  const panes = make(
    "div.panes",
    sides.map(({ pane }) => pane),
  );
  const heads = make(
    "div.sides",
    sides.map(({ head }) => head),
  );

  let drawn = "";
  const show: Comparison["show"] = (wanted) => {
    const { left, right } = isOffered ? wanted : ({ left: "authored", right: "authored" } as const);
    if (drawn === `${left} ${right}`) return;
    drawn = `${left} ${right}`;
    const rows = alignedJson(definitionAt(left), definitionAt(right));
    for (const { side, select, pane } of sides) {
      select.value = { left, right }[side];
      pane.replaceChildren();
      for (const [index, row] of rows.entries()) pane.append(drawLine(row, side, index));
    }
    legend.replaceChildren(...(isOffered ? legendFor(rows, left, right) : ["No model is offered this tool."]));
  };
  return { element: make(`div.comparison${isOffered ? "" : ".single"}`, heads, legend, panes), show };
}

function legendFor(rows: readonly Row[], left: Form, right: Form): Child[] {
  if (!rows.some(differs)) return ["The two are the same."];
  const first = left === "authored" ? "the original" : left;
  return [make("del", "Red"), ` marks what only ${first} has, and `, make("ins", "green"), ` what only ${right} has.`];
}

function optionFor(form: Form, tokens: number | undefined): Element {
  const name = form === "authored" ? formName(form) : form;
  const option = make("option", name, tokens !== undefined && ` · ${plural(tokens, "token")}`);
  option.value = form;
  return option;
}

function copyButton(pane: Element, json: () => string): Element {
  const copy = button("Copy JSON", async () => {
    try {
      const { clipboard } = window.navigator;
      if (!clipboard) throw new Error("There is no clipboard.");
      await clipboard.writeText(json());
      copy.textContent = "Copied";
    } catch {
      window.getSelection()?.selectAllChildren(pane);
      copy.textContent = "Selected";
    }
    setTimeout(() => Object.assign(copy, { textContent: "Copy JSON" }), 1500);
  });
  return copy;
}

const isMarked = (line: Line | undefined) => line?.runs.some(({ differs, text }) => differs && text) ?? false;
const differs = (row: Row) => row.some(isMarked);

/** Each side stays one element, so that selecting it gives its JSON. The grid puts a row's two lines together. */
function drawLine(row: Row, side: "left" | "right", index: number): Element {
  const [line, mark] = side === "left" ? [row[0], "del"] : [row[1], "ins"];
  const indent = 2 * Math.min(line?.depth ?? 0, DEEPEST_INDENT);
  const runs = line?.runs.map(({ text, differs }) => (differs && text ? make(mark, text) : text));
  const element = make(`span.line.${!line ? "gap" : differs(row) ? "changed" : "same"}`, " ".repeat(indent), runs);
  element.style.setProperty("order", `${index}`);
  element.style.setProperty("--indent", `${indent}ch`);
  return element;
}

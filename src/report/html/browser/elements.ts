import { formatNumber } from "../../../core/model/index.js";
import { toolAddress } from "./address.js";
import { type Child, type Element, window } from "./dom.js";
import { visible } from "./visible.js";

// The pieces that the script builds with. Text only ever goes into text nodes.

export function byId(id: string): Element {
  const element = window.document.getElementById(id);
  if (element === null) throw new Error(`The page has no #${id}.`);
  return element;
}

/** `selector` is a tag with any classes, as in `span.badge`. */
export function make(selector: string, ...children: (Child | false | undefined | readonly Child[])[]): Element {
  const [tag = "span", ...classes] = selector.split(".");
  const element = window.document.createElement(tag);
  if (classes.length > 0) element.className = classes.join(" ");
  for (const child of children.flat()) if (child) element.append(typeof child === "string" ? visible(child) : child);
  return element;
}

export function button(label: string, onClick: () => void): Element {
  const element = make("button.plain", label);
  element.addEventListener("click", onClick);
  return element;
}

export function toolLink(id: string): Element {
  const anchor = make("a", make("code", id));
  anchor.setAttribute("href", toolAddress(id));
  return anchor;
}

/** Puts the first `shown` items into `list`. Returns that and, if there are more, a button that adds them. */
export function expandable<T>(
  list: Element,
  items: readonly T[],
  shown: number,
  draw: (item: T) => Element,
): Element[] {
  const add = (some: readonly T[]) => {
    for (const item of some) list.append(draw(item));
  };
  // A button in place of one item would save nothing.
  const isLong = items.length > shown + 1;
  add(isLong ? items.slice(0, shown) : items);
  if (!isLong) return [list];
  const more = button(`and ${formatNumber(items.length - shown)} more`, () => {
    add(items.slice(shown));
    list.children[shown]?.setAttribute("tabindex", "-1");
    list.children[shown]?.focus({ preventScroll: true });
    more.remove();
  });
  return [list, more];
}

import type { Level } from "../../../core/model/index.js";
import type { ReportTool } from "../data/index.js";

export interface Listing extends Omit<ReportTool, "traits"> {
  /** Also `never-used`, with a history. */
  traits: string[];
  /** Into the choices of the group filter. */
  groupIndex: number;
  dependents: string[];
}

export interface Criteria {
  query: string;
  /** An index, or empty for all. */
  group: string;
  order: string;
  level: Level;
}

// The part of the DOM that the script uses. TypeScript's own "dom" library would declare `name`, `status`, `event` and
// the like as globals of the whole program, where they do not exist.

export interface Browser {
  document: {
    createElement(tag: string): Element;
    getElementById(id: string): Element | null;
    addEventListener(type: "click", listener: (event: { target: Element }) => void): void;
  };
  location: { hash: string };
  addEventListener(type: "hashchange", listener: () => void): void;
}

export type Child = Element | string;

export interface Element {
  className: string;
  hidden: boolean;
  textContent: string;
  readonly children: ArrayLike<Element>;
  /** Of a control. */
  value: string;
  /** Of `<details>`. */
  open: boolean;
  addEventListener(type: "click" | "input" | "toggle", listener: () => void): void;
  append(...children: Child[]): void;
  closest(selector: string): Element | null;
  focus(options?: { preventScroll: boolean }): void;
  getAttribute(name: string): string | null;
  replaceChildren(...children: Child[]): void;
  scrollIntoView(): void;
  setAttribute(name: string, value: string): void;
}

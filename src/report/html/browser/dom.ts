// The part of the DOM that the script uses. TypeScript's own "dom" library would declare `name`, `status`, `event` and
// the like as globals of the whole program, where they do not exist.

export interface Window {
  document: {
    createElement(tag: string): Element;
    getElementById(id: string): Element | null;
    querySelectorAll(selector: string): Iterable<Element>;
    addEventListener(type: "click", listener: (event: Click) => void): void;
  };
  history: {
    readonly state: unknown;
    pushState(state: unknown, unused: "", address: string): void;
    replaceState(state: unknown, unused: "", address?: string): void;
  };
  location: { hash: string };
  /** Only a secure context has a clipboard. */
  navigator: { clipboard?: { writeText(text: string): Promise<void> } };
  addEventListener(type: "popstate", listener: () => void): void;
  getSelection(): { selectAllChildren(element: Element): void } | null;
}

export interface Click {
  target: Element;
  ctrlKey: boolean;
  metaKey: boolean;
  shiftKey: boolean;
  preventDefault(): void;
}

export type Child = Element | string;

export interface Element {
  className: string;
  hidden: boolean;
  textContent: string;
  readonly children: ArrayLike<Element>;
  readonly dataset: Record<string, string | undefined>;
  readonly style: { setProperty(name: string, value: string): void };
  /** Of a control. */
  value: string;
  /** Of `<details>`. */
  open: boolean;
  addEventListener(type: "click", listener: (event: Click) => void): void;
  addEventListener(type: "input" | `pointer${"enter" | "leave"}` | `focus${"in" | "out"}`, listener: () => void): void;
  append(...children: Child[]): void;
  closest(selector: string): Element | null;
  focus(options?: { preventScroll: boolean }): void;
  getAttribute(name: string): string | null;
  querySelector(selector: string): Element | null;
  querySelectorAll(selector: string): Iterable<Element>;
  remove(): void;
  replaceChildren(...children: Child[]): void;
  scrollIntoView(): void;
  setAttribute(name: string, value: string): void;
}

/** The global object. Only the page's script may use it. */
export const window = globalThis as unknown as Window;

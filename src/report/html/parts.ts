import { splitAtCode, toolAddress } from "./browser/index.js";
import { type Content, html, type Markup } from "./markup.js";

// The pieces that the sections are made of.

export function card(title: Content, ...body: Content[]): Markup {
  return html`<div class="card"><h3>${title}</h3>${body}</div>`;
}

export function note(text: Content): Markup {
  return html`<p class="note">${text}</p>`;
}

/** Stands in for a section that has nothing to show, and says why. */
export function empty(why: string): Markup {
  return html`<p class="empty">${withCode(why)}</p>`;
}

export function warning(text: Content): Markup {
  return html`<p class="warning">${text}</p>`;
}

/** What the marks of a picture mean. Each key is drawn by its class. */
export function legend(...keys: (false | [className: string, meaning: Content])[]): Markup {
  const items = keys.map((key) => key && html`<li><i class="key ${key[0]}"></i>${key[1]}</li>`);
  return html`<ul class="legend">${items}</ul>`;
}

export function withCode(message: string): Markup {
  return html`${splitAtCode(message, (text) => html`<code>${text}</code>`)}`;
}

export function toolLink(id: string): Markup {
  return html`<a href="${toolAddress(id)}"><code>${breakable(id)}</code></a>`;
}

/** Lets a long name wrap between its words. */
export function breakable(name: string): Content {
  return name.split(/(?<=[_./-])/).map((word, index) => [index > 0 && html`<wbr>`, word]);
}

/** A length for SVG or CSS. */
export function fraction(part: number, whole: number): string {
  return `${(whole === 0 ? 0 : (100 * part) / whole).toFixed(2)}%`;
}

/** Only a picture of a number that stands beside it. */
export function bar(part: number, whole: number, tone = ""): Markup {
  return html`<svg class="bar ${tone}" aria-hidden="true"><rect width="${fraction(part, whole)}" height="100%" rx="2"/></svg>`;
}

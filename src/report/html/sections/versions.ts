import { plural } from "../../../core/model/index.js";
import { signed } from "../../diff-layout.js";
import type { Report } from "../data/index.js";
import { html, type Markup } from "../markup.js";
import { empty, fraction, note } from "../parts.js";

/** On a wide screen. */
const SEEN_AT_ONCE = 13;

export function versionsSection({ archive }: Report): Markup {
  if (archive === undefined) {
    return empty(
      "These tools did not come from an output folder, so they have no versions. Run `toolreg build`, and report on the folder that it writes.",
    );
  }
  const { versions, older } = archive;
  if (versions.length < 2) return empty("There is one version so far. Each build that changes a tool adds another.");
  const most = Math.max(...versions.map(({ total }) => total));
  const columns = versions.map(({ version, tools, total }, index) => {
    const previous = versions[index - 1]?.total;
    const change = previous === undefined ? "" : previous === total ? "±0" : signed(total - previous);
    return html`<li>
      <span><b>${total}</b> <small>${change}</small></span>
      <svg aria-hidden="true"><rect y="${fraction(most - total, most)}" width="100%" height="105%" rx="3"/></svg>
      <span><code>${version}</code> <small>${plural(tools, "tool")}</small></span>
    </li>`;
  });
  // Newest first, laid out from the right, so that a long chart opens scrolled to the present.
  return html`<div class="card">
    <ol class="versions" tabindex="0" aria-label="Tokens of each version, newest first">${columns.reverse()}</ol>
    ${note([
      "Tokens as authored. Earlier versions are not kept as they were written, so their totals are worked back from the newest.",
      versions.length > SEEN_AT_ONCE && " The chart scrolls left to earlier versions.",
      older > 0 && ` ${plural(older, "older version is", "older versions are")} not shown.`,
    ])}
  </div>`;
}

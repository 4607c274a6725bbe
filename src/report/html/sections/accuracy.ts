import { plural } from "../../../core/model/index.js";
import { setupName } from "../../accuracy.js";
import { percent, points } from "../../selection.js";
import type { Accuracy, AccuracyRow, Report, WrongCall } from "../data/index.js";
import { type Content, html, type Markup } from "../markup.js";
import { bar, card, empty, note, warning } from "../parts.js";
import { more, table, toolNames } from "../tables.js";

const SHOWN_CASES = 10;

export function accuracySection({ accuracy, tools }: Report): Markup {
  const [baseline] = accuracy?.levels ?? [];
  if (accuracy === undefined || baseline === undefined) {
    return empty(
      "Add `--eval FILE`, with what `toolreg eval --model NAME --format json` printed, to see whether a model still makes the right calls.",
    );
  }
  const { model, cases, levels } = accuracy;
  const known = new Set(tools.map(({ tool_id }) => tool_id));
  const headings = ["Level", "", "Right call", `Against ${setupName(baseline)}`, "Right tool", "Valid", "Input tokens"];
  return html`
    ${provenance(accuracy)}
    ${card(
      html`<bdi>${model}</bdi>, on ${plural(cases, "case")}`,
      table("Accuracy by level", headings, levels.map(scoreRow)),
      note(
        "A right call has the right tool and the right arguments. Ranges are 95% intervals. Input tokens are the mean for a case, as the model's API reported them.",
      ),
    )}
    ${levels.map((score) => caseList(`Lost at ${setupName(score)}`, score.lost, known))}
    ${caseList(`Wrong even at ${setupName(baseline)}`, baseline.misses, known)}`;
}

function provenance({ measured_on, manifest_version, unknown }: Accuracy): Content {
  if (measured_on === "these-tools") return undefined;
  if (measured_on === "unknown") return warning("These results do not say which tools they were measured on.");
  return html`<div class="warning"><b>These results are not about the tools of this report.</b>
    They were measured on other tools, or on another version of these${manifest_version && html` (<code>${manifest_version}</code>)`}.
    ${unknown.length > 0 && html`They name tools that are not here: ${toolNames(unknown, { known: new Set() })}`}
  </div>`;
}

function scoreRow(score: AccuracyRow): Content[] {
  const { right_call, right_call_interval: interval, right_tool, valid_arguments, tokens, failed } = score;
  const share = (value: number | null) => (value === null ? "-" : percent(value));
  return [
    html`${setupName(score)} ${failed > 0 && html`<small class="bad">${plural(failed, "request")} failed</small>`}`,
    bar(right_call ?? 0, 1),
    html`<b>${share(right_call)}</b> <small>${interval?.map(percent).join(" to ")}</small>`,
    verdict(score),
    share(right_tool),
    share(valid_arguments),
    tokens ?? "-",
  ];
}

function verdict({ difference }: AccuracyRow): Content {
  if (difference === undefined) return undefined;
  const [low, high] = difference.interval;
  const [tone, word] = high < 0 ? ["bad", "worse"] : low > 0 ? ["good", "better"] : ["", "no clear difference"];
  return html`<span class="${tone}">${word}</span>
    <small>${points(difference.right_call)} points (${points(low)} to ${points(high)})</small>`;
}

function caseList(
  title: string,
  cases: readonly (WrongCall & { dropped?: string[] })[],
  known: ReadonlySet<string>,
): Content {
  const items = cases.map(({ goal, tools, reason, dropped = [] }) => {
    const passages = dropped.map((sentence) => html`<p class="evidence"><b>Dropped</b> ${sentence}</p>`);
    return html`<dt>${toolNames(tools, { known })}</dt><dd><div><p><q>${goal}</q></p>${note(reason)}${passages}</div></dd>\n`;
  });
  return (
    items.length > 0 &&
    html`<details class="card changes">
      <summary>${title} <span class="badge">${items.length}</span></summary>
      <dl>${items.slice(0, SHOWN_CASES)}</dl>
      ${more(items.length - SHOWN_CASES, html`<dl>${items.slice(SHOWN_CASES)}</dl>`)}
    </details>`
  );
}

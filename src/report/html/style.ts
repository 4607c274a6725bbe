export const NARROW = "(max-width: 44rem)";

/** OKLCH hue angles, in an order that keeps neighbours apart. They share a lightness, and so their contrast. */
export const HUES = [255, 165, 70, 305, 20, 205, 120, 345];

const COLOURS = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --line: #dde1e7; --edge: #7b8494; --ink: #171c26; --muted: #556070;
  --accent: #1d56c4; --good: #11683a; --bad: #b3261e; --warn: #8a5a00; --added: #d5f3df; --removed: #fde0dd;
  --pale: 0.9; --deep: 0.8; --solid: 0.62;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #0f1319; --card: #181d26; --line: #2b3340; --edge: #758094; --ink: #e8ecf2; --muted: #a0abbb;
    --accent: #8ab4ff; --good: #68d397; --bad: #ff9389; --warn: #e6b450; --added: #16402a; --removed: #502220;
    --pale: 0.33; --deep: 0.45; --solid: 0.7;
  }
}
:root { --hue: ${HUES[0]}; --chroma: 0.075; --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "Liberation Mono", monospace; }
${HUES.map((hue, index) => `.hue-${index} { --hue: ${hue}; }`).join("\n")}
.hue-none { --chroma: 0.01; }
`;

const PAGE = `
* { box-sizing: border-box; }
[hidden] { display: none !important; }
html { scroll-padding-top: 4rem; print-color-adjust: exact; }
body {
  max-width: 74rem; margin: 0 auto; padding: 0 1.5rem; background: var(--page); color: var(--ink);
  font: 0.9375rem/1.5 system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif;
  font-variant-numeric: tabular-nums; overflow-wrap: anywhere;
}
h1, h2, h3, p, dl, dd, ol, ul, pre { margin: 0; padding: 0; }
h1 { font-size: 1.75rem; line-height: 1.25; letter-spacing: -0.02em; }
h2 { font-size: 1.25rem; letter-spacing: -0.01em; }
h3 { font-size: 0.9375rem; margin-bottom: 0.375rem; }
header { padding: 1.75rem 0 0.5rem; }
footer { padding: 2.5rem 0; }
nav {
  position: sticky; top: 0; z-index: 1; display: flex; overflow-x: auto; margin: 0 -0.25rem;
  background: var(--page); border-bottom: 1px solid var(--line);
}
nav a { flex: none; margin-right: 1rem; padding: 0.625rem 0.25rem; color: var(--muted); font-weight: 600; outline-offset: -2px; }
section { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 0.5rem; margin-top: 2rem; }
section:focus-visible { outline: none; }
section:has(> .empty) { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 1rem; }
section:has(> .empty) + section:has(> .empty) { margin-top: 0.5rem; }
section:has(> .empty) h2 { flex: 0 0 13rem; color: var(--muted); font-size: 0.9375rem; }
section > .empty { flex: 1 1 20rem; padding: 0; border: 0; font-size: 0.875rem; }
a { color: var(--accent); text-decoration: none; }
a:hover { text-decoration: underline; }
:focus-visible { outline: 2px solid var(--accent); }
code, pre { font-family: var(--mono); font-size: 0.8125rem; unicode-bidi: isolate; }
pre { white-space: pre-wrap; }
small, .note { color: var(--muted); font-size: 0.8125rem; font-weight: 400; }
ins, del { color: var(--ink); }
ins { background: var(--added); text-decoration: none; }
del { background: var(--removed); }
.evidence del + ins { margin-left: 0.25em; }
summary { cursor: pointer; }
.good { color: var(--good); font-weight: 600; }
.bad { color: var(--bad); font-weight: 600; }
.badge {
  padding: 0.0625rem 0.5rem; border: 1px solid var(--line); border-radius: 1rem; background: var(--card);
  color: var(--muted); font-size: 0.75rem; font-weight: 600; letter-spacing: 0; vertical-align: middle; white-space: nowrap;
}
h1 .badge { font-size: 0.875rem; }
.card, .figures > div, .entries { background: var(--card); border: 1px solid var(--line); border-radius: 0.625rem; }
.card { min-width: 0; padding: 0.875rem 1rem; }
.card > .note, .card > pre, .more > .note { margin-top: 0.5rem; }
.card > summary { font-weight: 600; }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)); gap: 0.75rem; }
.empty { padding: 1rem; border: 1px dashed var(--edge); border-radius: 0.625rem; color: var(--muted); }
.warning { padding: 0.625rem 1rem; border: 1px solid var(--warn); border-left-width: 3px; border-radius: 0.625rem; background: var(--card); }
.more > summary, button.plain { color: var(--accent); font-size: 0.8125rem; }
.more > summary { width: fit-content; padding: 0.25rem 0; list-style: none; }
.more > summary::-webkit-details-marker { display: none; }
.more > summary:hover, button.plain:hover { text-decoration: underline; }
.more[open] > summary span { display: none; }
.more[open] > summary:has(span)::after { content: "Show fewer"; }
:is(.note, .warning, dt) > .more:not([open]), :is(.note, .warning, dt) > .more:not([open]) > summary { display: inline-block; padding: 0; }
.scroll:has(+ .more:not([open])) .rest { display: none; }
.scroll { max-width: 100%; overflow-x: auto; }
.figures { display: flex; flex-wrap: wrap; gap: 0.75rem; margin-top: 1.25rem; }
.figures > div { flex: 1 1 9.5rem; padding: 0.75rem 1rem; color: var(--muted); font-size: 0.8125rem; }
.figures strong { display: block; color: var(--ink); font-size: 1.75rem; line-height: 1.3; letter-spacing: -0.02em; }
table { width: 100%; border-collapse: collapse; font-size: 0.875rem; }
th, td { padding: 0.3125rem 0 0.3125rem 0.875rem; text-align: right; white-space: nowrap; }
th:first-child { min-width: 7rem; padding-left: 0; font-weight: 400; text-align: left; white-space: normal; }
thead th { color: var(--muted); font-size: 0.75rem; font-weight: 400; }
thead th::first-letter, label::first-letter { text-transform: uppercase; }
tbody tr { border-top: 1px solid var(--line); }
tfoot tr { border-top: 1px solid var(--line); color: var(--muted); }
tfoot tr:last-child, tfoot tr:last-child th { color: var(--ink); font-weight: 600; }
td:has(small) { overflow-wrap: normal; white-space: normal; }
table small { display: block; font-size: 0.75rem; }
td:has(.bar, .meter) { width: 28%; }
.fixes { list-style: none; }
.fixes li { display: grid; grid-template-columns: minmax(4.75rem, max-content) minmax(0, 1fr); gap: 0.75rem; padding: 0.3125rem 0; }
.fixes li > b { text-align: right; }
`;

const CHARTS = `
.bar, .meter, .swatch, .versions svg { color: oklch(var(--solid) calc(var(--chroma) * 1.7) var(--hue)); fill: currentColor; }
.bar { display: block; width: 100%; height: 0.625rem; }
.meter { display: block; height: 0.625rem; border-radius: 2px; background: currentColor; }
.bar.bad { color: var(--bad); }
.bar.bad, #accuracy .bar { border-radius: 2px; background: var(--line); }
.swatch { display: inline-block; width: 0.625rem; height: 0.625rem; margin-right: 0.5rem; border-radius: 2px; background: currentColor; }
.legend { display: flex; flex-wrap: wrap; gap: 0.125rem 1.25rem; color: var(--muted); font-size: 0.8125rem; list-style: none; }
.key { display: inline-block; width: 1.25rem; height: 0.75rem; margin-right: 0.375rem; border-radius: 3px; vertical-align: -1px; }
.key.kept { background: var(--light); }
.key.dropped { background: var(--heavy); }
.key.foundation { border: 1px solid var(--accent); background: oklch(var(--pale) 0.035 var(--hue)); }
.key.unoffered { border: 1px dashed var(--edge); }
.key.arrow { height: 0; border-top: 3px solid var(--tone, var(--edge)); border-radius: 0; vertical-align: middle; }
.key.indirect { border-top-style: dotted; }
.key, .tile { --light: oklch(var(--pale) calc(var(--chroma) * 0.65) var(--hue)); --heavy: oklch(var(--deep) calc(var(--chroma) * 1.2) var(--hue)); }
.outgoing { --tone: var(--accent); }
.incoming { --tone: var(--warn); }
.treemap { position: relative; height: 27.5rem; margin: 0 -3px; font-size: 0.75rem; line-height: 1.25; }
.region, .tiles, .tile { position: absolute; overflow: hidden; }
.region { margin: 3px; container-type: size; }
.region-name { height: 1.375rem; overflow: hidden; color: var(--muted); font-size: 0.8125rem; line-height: 1.375rem; text-overflow: ellipsis; white-space: nowrap; }
.region-name b { color: var(--ink); unicode-bidi: isolate; }
.tiles { inset: 1.375rem 0 0; }
.tiles:only-child { top: 0; }
.tile {
  margin: 1px; border-radius: 4px; color: var(--ink); container-type: size;
  background: linear-gradient(var(--light) var(--kept), var(--heavy) 0);
}
a.tile:hover { outline: 2px solid var(--ink); outline-offset: -2px; text-decoration: none; }
.tile span { display: block; padding: 0.3125rem 0.375rem; }
.tile b { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 3; overflow: hidden; font-weight: 600; overflow-wrap: normal; }
@container (max-height: 4.25rem) { .tile b { -webkit-line-clamp: 2; } }
@container (max-height: 3.3rem) or (max-width: 6rem) {
  .tile span { padding: 0.1875rem 0.25rem; font-size: 0.6875rem; }
  .tile b { font-weight: 400; overflow-wrap: anywhere; }
}
@container (max-height: 2.9rem) { .tile b { margin-bottom: 2rem; } }
@container (max-height: 2rem) { .tile b { -webkit-line-clamp: 1; word-break: break-all; } }
@container (max-height: 1.2rem) or (max-width: 3.25rem) { .tile span { display: none; } }
@container (max-height: 2.5rem) { .region-name { display: none; } .tiles { top: 0; } }
.versions { display: flex; flex-direction: row-reverse; gap: 0.5rem; overflow-x: auto; list-style: none; text-align: center; }
.versions li { flex: 1 0 4.75rem; max-width: 11rem; }
.versions li:first-child { margin-right: auto; }
.versions li:last-child { margin-left: auto; }
.versions small { display: block; min-height: 1.25rem; }
.versions svg { display: block; width: min(70%, 7rem); height: 8rem; margin: 0 auto 0.25rem; }
.versions li + li svg { --chroma: 0.02; }
.graphs { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-evenly; gap: 1.5rem 2.5rem; }
.definitions { position: absolute; width: 0; height: 0; fill: var(--edge); }
.graph { display: block; }
.graph path { fill: none; stroke: var(--edge); stroke-width: 1.25; }
.graph:has(.outgoing, .incoming) path[class=""] { opacity: 0.25; }
.graph path:is(.outgoing, .incoming) { stroke: var(--tone); stroke-width: 2.5; }
.graph path.indirect { stroke-dasharray: 3 3; }
.graphs .narrow { display: none; }
.graph rect { fill: var(--page); stroke: var(--edge); }
.graph .foundation rect { fill: oklch(var(--pale) 0.035 var(--hue)); stroke: var(--accent); }
.graph .unoffered rect { fill: var(--card); stroke-dasharray: 4 3; }
.graph text { fill: var(--ink); font: 12px var(--mono); text-anchor: middle; }
`;

const LISTS = `
.changes { border-left: 3px solid var(--edge); }
.breaking { border-left-color: var(--bad); }
.unproven, .caution { border-left-color: var(--warn); }
.added, .minor { border-left-color: var(--good); }
.changes dl { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 4fr); gap: 0.625rem 1rem; margin-top: 0.625rem; }
section > .note + .note { margin-top: -0.375rem; }
.changes dd { display: grid; gap: 0.5rem; }
.evidence { margin-top: 0.25rem; padding: 0.375rem 0.625rem; border-radius: 0.375rem; background: var(--page); font-size: 0.8125rem; }
.evidence b { margin-right: 0.375rem; }
`;

const CATALOG = `
#catalog:has(#finder:not([hidden])) { min-height: 100vh; }
.finder { display: flex; flex-wrap: wrap; gap: 0.75rem; }
label { flex: 1 1 8rem; min-width: 0; color: var(--muted); font-size: 0.8125rem; }
label:first-child { flex: 4 1 16rem; }
input, select, button {
  display: block; width: 100%; height: 2.375rem; padding: 0 0.625rem; border: 1px solid var(--edge); border-radius: 0.375rem;
  background: var(--card); color: var(--ink); font: inherit; font-size: 1rem;
}
::placeholder { color: var(--muted); }
button { cursor: pointer; }
button.plain { display: inline-block; width: auto; height: auto; padding: 0.25rem 0; border: 0; background: none; white-space: nowrap; }
.entries:empty, #unknown:empty { display: none; }
#linked { border-color: var(--accent); }
#linked::before { content: "Opened from a link. It is not in the list below."; display: block; padding: 0.5rem 1rem 0; color: var(--muted); font-size: 0.8125rem; }
.entry + .entry { border-top: 1px solid var(--line); }
.entry > summary { display: grid; grid-template-columns: 0.5rem minmax(0, 2fr) minmax(0, 3fr) auto 7.5rem; gap: 0 0.75rem; align-items: baseline; padding: 0.5rem 1rem; }
.entry > summary::-webkit-details-marker { display: none; }
.entry > summary::before { content: ""; border: solid transparent; border-width: 4px 0 4px 6px; border-left-color: var(--edge); width: 0; }
.entry[open] > summary::before { rotate: 90deg; }
.entry > summary:hover code { color: var(--accent); }
.name code { font-weight: 600; }
.gist, .uses { color: var(--muted); font-size: 0.875rem; text-align: left; }
.count, .uses { font-size: 0.875rem; text-align: right; white-space: nowrap; }
.uses:not(:empty) { min-width: 4.5rem; }
.body { padding: 0.25rem 1rem 1rem 2.25rem; font-size: 0.875rem; }
.body > .columns { gap: 1rem 2.5rem; margin: 1rem 0; }
.body .fixes li { grid-template-columns: minmax(2.75rem, max-content) minmax(0, 1fr); }
.facts { display: flex; flex-wrap: wrap; gap: 0 1.5rem; font-size: 0.8125rem; line-height: 1.7; }
.facts dt { display: inline; color: var(--muted); }
.facts dd { display: inline; unicode-bidi: isolate; }
.facts button.plain { margin-left: 0.375rem; padding: 0; }
.names > * + *::before { content: ", "; }
`;

// The two sides of a comparison are laid into one grid, where the script gives the lines of a row the same order.
const COMPARISON = `
.sides, .panes { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); column-gap: 0.75rem; }
.single :is(.sides, .panes) { grid-template-columns: minmax(0, 1fr); margin-top: 0.5rem; }
.side { display: flex; align-items: center; gap: 0 0.75rem; }
.side select { width: auto; min-width: 0; max-width: 100%; height: 2rem; font-size: 0.875rem; font-weight: 600; }
.comparison > .note { margin: 0.375rem 0; }
.comparison del { text-decoration: none; }
.panes pre { display: contents; font-size: 0.75rem; }
.line { padding: 0 0.5rem 0 calc(var(--indent) + 2ch + 0.5rem); border-left: 3px solid transparent; background: var(--page); text-indent: calc(-2ch - var(--indent)); }
.left .changed:has(del) { border-color: var(--bad); }
.right .changed:has(ins) { border-color: var(--good); }
`;

const OTHER_MEDIA = `
@media ${NARROW} {
  html { scroll-padding-top: 4.75rem; }
  body { padding: 0 0.875rem; }
  nav { flex-wrap: wrap; justify-content: space-between; margin: 0 -0.875rem; padding: 0 0.5rem; font-size: 0.75rem; }
  nav a { flex: 1 0 auto; margin: 0; padding: 0.4375rem 0.25rem; text-align: center; }
  .figures > div { flex-basis: 8rem; }
  th, td { padding-left: 0.625rem; }
  td:has(.bar, .meter) { width: 18%; }
  table { font-size: 0.8125rem; }
  table:has(td small) tr > * { vertical-align: top; }
  table:has(td small) th:first-child { min-width: 0; overflow-wrap: normal; }
  /* Columns that a phone can do without. */
  .body tr > :nth-child(2), .costs tr > :is(:nth-child(2), :nth-child(4)), #accuracy tr > :is(:nth-child(2), :nth-child(5), :nth-child(6)) { display: none; }
  thead th { overflow-wrap: normal; white-space: normal; }
  .costs th:first-child { min-width: 5.5rem; }
  .treemap { height: 35rem; }
  .graphs .wide, .legend li:has(.arrow) { display: none; }
  .graphs .narrow { display: block; }
  .narrow .graph { max-width: 100%; height: auto; }
  .changes dl, .fixes li { grid-template-columns: minmax(0, 1fr); gap: 0.125rem; }
  .fixes li > b { text-align: left; }
  .changes dd + dt { margin-top: 0.625rem; }
  .entry > summary { grid-template-columns: 0.5rem minmax(0, 1fr) auto; padding-inline: 0.625rem; }
  .gist { grid-area: 2 / 2; }
  .gist:has(+ .uses:empty) { grid-column-end: 4; }
  .uses { grid-area: 2 / 3; }
  .body { padding-inline: 0.625rem; }
  .sides, .panes { grid-template-columns: minmax(0, 1fr); }
  .side { margin-top: 0.375rem; }
  .side select { flex: 1; height: 2.375rem; padding: 0 0.25rem; font-size: 1rem; font-weight: 400; }
  .line { position: relative; padding-left: calc(var(--indent) + 2ch + 1rem); border: 0; }
  .line.gap { display: none; }
  /* Still there to be selected, so that the side's JSON stays whole. */
  .right .same { position: absolute; width: 1px; height: 1px; padding: 0; overflow: hidden; opacity: 0; white-space: pre; }
  .changed::before { position: absolute; left: 0.25rem; text-indent: 0; }
  .comparison:not(.single) .left.side::before, .left .changed::before { content: "−"; color: var(--bad); font-weight: 700; }
  .right.side::before, .right .changed::before { content: "+"; color: var(--good); font-weight: 700; }
}
@media (forced-colors: active) { .tile { border: 1px solid; } .graph text { fill: LinkText; } .graph a rect { fill: Canvas; } }
@media print { nav, .finder, button { display: none; } .card, .treemap { break-inside: avoid; } }
`;

export const STYLE = [COLOURS, PAGE, CHARTS, LISTS, CATALOG, COMPARISON, OTHER_MEDIA].join("");

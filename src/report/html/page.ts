import { createHash } from "node:crypto";
import script from "#page-script";
import type { Report } from "./data/index.js";
import { html, Markup } from "./markup.js";
import {
  accuracySection,
  adviceSection,
  catalogSection,
  changesSection,
  dependenciesSection,
  headline,
  savingsSection,
  usageSection,
  versionsSection,
  weightsSection,
} from "./sections/index.js";
import { STYLE } from "./style.js";

/** The whole page. It loads nothing, and its policy lets only its own script and style sheet run. */
export function reportPage(report: Report): string {
  const { name, version, digest } = report;
  const weights = weightsSection(report);
  const sections = [
    { id: "tokens", label: "Tokens", title: "Where the tokens go", body: weights.markup },
    { id: "advice", label: "Advice", title: "What would save most", body: adviceSection(report) },
    { id: "savings", label: "Savings", title: "What compression saves", body: savingsSection(report) },
    { id: "accuracy", label: "Accuracy", title: "Accuracy", body: accuracySection(report) },
    { id: "versions", label: "Versions", title: "Tokens across versions", body: versionsSection(report) },
    { id: "changes", label: "Changes", title: "The latest changes", body: changesSection(report) },
    { id: "dependencies", label: "Dependencies", title: "Dependencies", body: dependenciesSection(report) },
    { id: "usage", label: "Usage", title: "How the tools are used", body: usageSection(report) },
    { id: "catalog", label: "Catalog", title: "Catalog", body: catalogSection(report) },
  ];
  const style = `${STYLE}${weights.style}`;
  const policy = [
    "default-src 'none'",
    `style-src ${hashOf(style)}`,
    `script-src ${hashOf(script)}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  return html`<!doctype html>
    <html lang="en">
    <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="${new Markup(policy.join("; "))}">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta name="generator" content="toolreg">
      <title>${name}: tool report</title>
      <style>${new Markup(style)}</style>
    </head>
    <body>
      <header>
        <h1><bdi>${name}</bdi> ${report.archive && html`<span class="badge">${version}</span>`}</h1>
        <p class="note">What the agent's tools cost, how they changed and how they fit together.</p>
      </header>
      <nav aria-label="Sections">${sections.map(({ id, label }) => html`<a href="#${id}">${label}</a>`)}</nav>
      <main>
        ${headline(report)}
        ${sections.map(({ id, title, body }) => html`<section id="${id}"><h2>${title}</h2>${body}</section>\n`)}
      </main>
      <footer class="note">Made by toolreg from <code>${digest}</code></footer>
      ${report.tools.length > 0 && html`<script>${new Markup(script)}</script>`}
    </body>
    </html>\n`.source;
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

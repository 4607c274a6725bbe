import { type Manifest, PROMPT_MODES, type PromptMode, unicodeEscape } from "../model/index.js";

/** What a YAML block cannot hold, or what YAML 1.1 readers take for a line break. */
const UNPRINTABLE = /[^\t\n -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]/gu;

/** The prompts as one YAML file. It is written by hand because the runtime must bundle without a YAML library. */
export function scaffoldYaml(manifest: Manifest, prompts: Record<PromptMode, string>): string {
  return [
    "# Written by `toolreg build`. Edit the catalog, not this file.",
    `name: ${quoted(manifest.name)}`,
    `manifest_version: ${quoted(manifest.version)}`,
    `manifest_digest: ${quoted(manifest.digest)}`,
    "prompts:",
    ...PROMPT_MODES.map((mode) => `  ${mode}: ${block(prompts[mode])}`),
    "",
  ].join("\n");
}

function block(text: string): string {
  const survivesBlock = /^\S/.test(text) && /\S\n$/.test(text.slice(-2)) && text.search(UNPRINTABLE) < 0;
  return survivesBlock ? `|\n${text.slice(0, -1).replace(/^(?=.)/gm, "    ")}` : quoted(text);
}

function quoted(text: string): string {
  return JSON.stringify(text).replace(UNPRINTABLE, unicodeEscape);
}

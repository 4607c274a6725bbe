import type { Manifest, Profile, Tool } from "../core/model/index.js";
import {
  type CountTokens,
  type Diagnostic,
  diagnostic,
  filterTools,
  formatNumber,
  type Level,
  listWords,
  memoize,
  PROMPT_MODES,
  type PromptMode,
} from "../core/model/index.js";
import { fitPrompt, groupSnippets, renderPrompt, scaffoldYaml } from "../core/prompts/index.js";
import { helpBundle } from "../core/runtime/index.js";
import { inOneSlice, makeSlicedBundle, type SlicedBundle, type Target } from "../core/targets/index.js";
import { fileNames } from "../host/store/index.js";
import type { Counters } from "../host/tokenizer/index.js";

interface BundleOptions {
  targets: readonly string[];
  available: readonly Target[];
  levels: readonly Level[];
  counters: Counters;
  onProgress?: (status: string) => void;
}

/** The bundles and prompts of the whole catalog, or of one profile. Paths are from the output folder. */
export interface BundlesAndPrompts {
  tools: Tool[];
  bundles: Map<string, SlicedBundle>;
  /** Prompts, and the bundles of the runtime's own tools. */
  others: Map<string, string | SlicedBundle>;
  diagnostics: Diagnostic[];
}

const fileNamesOf = memoize((section: object) => fileNames(Object.keys(section)));

export function bundlesAndPrompts(
  manifest: Manifest,
  profileName: string | undefined,
  options: BundleOptions,
): BundlesAndPrompts {
  const profile = profileName === undefined ? undefined : manifest.profiles[profileName];
  const { tools } = filterTools(manifest, profile);
  const emitted: BundlesAndPrompts = { tools, bundles: new Map(), others: new Map(), diagnostics: [] };
  const safeName = (section: "groups" | "profiles", name: string) => {
    const safe = fileNamesOf(manifest[section]).get(name) as string;
    if (safe !== name) emitted.diagnostics.push(renamedFile(name, safe));
    return safe;
  };
  const folder = profileName === undefined ? "" : `profiles/${safeName("profiles", profileName)}/`;

  const { targets, levels, available } = options;
  const wanted = targets.flatMap((target) =>
    levels.map((level) => ({ target, level, available, path: `${folder}bundles/${target}.${level}.json` })),
  );
  const make = memoize((settings: (typeof wanted)[number]) => {
    options.onProgress?.(`Making ${settings.path}`);
    return makeSlicedBundle(manifest, tools, settings);
  });
  // A second thread may be at work on `compact`, so the other levels go first.
  for (const settings of wanted) if (settings.level !== "compact") make(settings);
  for (const settings of wanted) {
    const { bundle, diagnostics } = make(settings);
    emitted.bundles.set(settings.path, bundle);
    for (const found of diagnostics) emitted.diagnostics.push(found);
  }
  for (const target of targets)
    emitted.others.set(`${folder}bundles/${target}.help.json`, inOneSlice(helpBundle(manifest, target, available)));

  options.onProgress?.(`Making ${folder}prompts`);
  const { prompts, note } = promptsFor(manifest, tools, profile, options.counters.o200k_base);
  if (note) emitted.diagnostics.push({ ...note, message: `In the profile "${profileName}", ${note.message}` });
  for (const mode of PROMPT_MODES) emitted.others.set(`${folder}prompts/${mode}.md`, prompts[mode]);
  emitted.others.set(`${folder}prompts/tool_discovery_scaffold.yaml`, scaffoldYaml(manifest, prompts));
  for (const { group, active, inactive } of groupSnippets(manifest, tools)) {
    const stem = `${folder}prompts/groups/${safeName("groups", group)}`;
    emitted.others.set(`${stem}.active.md`, active).set(`${stem}.inactive.md`, inactive);
  }
  return emitted;
}

function promptsFor(manifest: Manifest, tools: Tool[], profile: Profile | undefined, count: CountTokens) {
  const maxTokens = profile?.max_tokens;
  const prompts = {} as Record<PromptMode, string>;
  const trimmed: string[] = [];
  const tooLong: string[] = [];
  for (const mode of PROMPT_MODES) {
    const fitted = maxTokens === undefined ? undefined : fitPrompt(manifest, tools, { mode, maxTokens, count });
    prompts[mode] = fitted?.text ?? renderPrompt(manifest, tools, { mode });
    if (fitted?.fits === false) tooLong.push(`${mode}.md`);
    else if (fitted?.leftOut.length) trimmed.push(`${mode}.md`);
  }
  const budget = `${formatNumber(maxTokens ?? 0)} tokens`;
  const fix = "Raise `max_tokens`, or narrow the profile. `toolreg prompt --profile NAME` says what is left out.";
  if (tooLong.length > 0) {
    const message = `even the tersest form of ${listWords(tooLong)} is over ${budget}.`;
    return { prompts, note: diagnostic("prompt-trimmed", message, { severity: "warning", fix }) };
  }
  const message = `${listWords(trimmed)} stepped down to a terser form to fit ${budget}.`;
  return { prompts, note: trimmed.length > 0 ? diagnostic("prompt-trimmed", message, { fix }) : undefined };
}

function renamedFile(name: string, safe: string): Diagnostic {
  const message = `${JSON.stringify(name)} is not a safe file name everywhere, so its files are named "${safe}".`;
  return diagnostic("renamed-file", message, { fix: "Use letters, digits, - and _, and do not rely on letter case." });
}

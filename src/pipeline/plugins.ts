import { CODES, type CodeInfo, nameTaken, ToolregError, withPlugins } from "../core/model/index.js";
import { RULES, type Rule } from "../core/rules/index.js";
import { availableTargets, type Target } from "../core/targets/index.js";
import { SOURCE_KINDS, type SourceKind } from "../sources/index.js";

export type Plugin = Rule | Target | SourceKind;

/** All that a command can use: what is built in, and then its plug-ins. */
export interface Extensions {
  rules: readonly Rule[];
  targets: readonly Target[];
  sources: readonly SourceKind[];
  /** Every diagnostic code that can be reported. */
  codes: Record<string, CodeInfo>;
}

export function extensionsWith(plugins: readonly Plugin[] = []): Extensions {
  const rules = withPlugins(RULES, plugins, "rule");
  const sources = withPlugins(SOURCE_KINDS, plugins, "source");
  const codes = new Map<string, CodeInfo>(Object.entries(CODES));
  const add = (kind: Plugin["kind"], code: string, { severity, description }: CodeInfo) => {
    if (codes.has(code)) throw nameTaken(kind, code);
    if (!["error", "warning", "note"].includes(severity) || typeof description !== "string")
      throw new ToolregError(
        `The plug-in code "${code}" lacks a severity or a description.`,
        'Give it a `description`, and a `severity` of "error", "warning" or "note".',
      );
    codes.set(code, { severity, description });
  };
  for (const rule of rules) add("rule", rule.code, rule);
  for (const [code, info] of sources.flatMap((source) => Object.entries(source.codes ?? {}))) add("source", code, info);
  return { rules, targets: availableTargets(plugins), sources, codes: Object.fromEntries(codes) };
}

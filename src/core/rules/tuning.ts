import type { Catalog, RuleSetting } from "../model/index.js";
import { type CodeInfo, type Diagnostic, diagnostic, didYouMean, getOwn } from "../model/index.js";

/** Applies the catalog's `rules`. No setting touches an error, so none can ship an invalid manifest. */
export function tune(diagnostics: readonly Diagnostic[], rules: Record<string, RuleSetting> = {}): Diagnostic[] {
  return diagnostics.flatMap((found) => {
    const setting = getOwn(rules, found.code);
    if (setting === undefined || found.severity === "error") return found;
    if (setting === "off" || setting === false) return [];
    return { ...found, severity: setting === "warn" ? "warning" : setting };
  });
}

/** Settings under `rules` that have no effect. */
export function idleSettings(
  { header: { rules = {} }, locate }: Catalog,
  codes: Record<string, CodeInfo>,
): Diagnostic[] {
  return Object.entries(rules).flatMap(([code, setting]) => {
    const severity = getOwn(codes, code)?.severity;
    const place = locate(["rules", code]);
    if (severity === undefined) {
      const fix = didYouMean(code, Object.keys(codes)) ?? "A rule's name is the code that its diagnostics show.";
      return diagnostic("unknown-rule", `There is no rule named "${code}".`, { ...place, fix });
    }
    if (severity !== "error" || setting === "error") return [];
    const message = `"${code}" is an error, and errors cannot be turned down.`;
    return diagnostic("unknown-rule", message, { ...place, fix: "Remove the setting." });
  });
}

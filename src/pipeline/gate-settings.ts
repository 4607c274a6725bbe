import { CHANGE_KINDS } from "../core/diff/index.js";
import type { Catalog, CatalogHeader, Diagnostic, GatePolicy, Versioning } from "../core/model/index.js";
import { diagnostic, didYouMean, isRecord } from "../core/model/index.js";

// Catalogs may have used the names `gate` and `versioning` before toolreg did, and those must go on building.

const VERSIONINGS: readonly Versioning[] = ["every-build", "release"];

const isVerdict = (value: unknown) => value === "fail" || value === "pass";
const isKind = (key: string) => CHANGE_KINDS.some((kind) => kind === key);

/** Nothing if `gate` shows no sign of being meant for toolreg. */
export function gateOf({ gate }: CatalogHeader): GatePolicy | undefined {
  const isOurs = isRecord(gate) && Object.entries(gate).some(([key, value]) => isKind(key) || isVerdict(value));
  return isOurs ? (gate as GatePolicy) : undefined;
}

export function versioningOf({ build }: CatalogHeader): Versioning {
  return VERSIONINGS.find((choice) => choice === build?.versioning) ?? "every-build";
}

export function gateSettingProblems({ header, locate }: Catalog): Diagnostic[] {
  const gate = gateOf(header);
  const problems = Object.entries(gate ?? {}).flatMap(([kind, verdict]) => {
    if (isKind(kind) && isVerdict(verdict)) return [];
    const [message, fix] = isKind(kind)
      ? [`"${kind}" cannot be ${JSON.stringify(verdict)}.`, "Write fail or pass."]
      : [
          `There is no kind of change "${kind}".`,
          didYouMean(kind, CHANGE_KINDS) ?? "docs/reference/changes.md lists the kinds.",
        ];
    return diagnostic("invalid-value", message, { ...locate(["gate", kind]), fix });
  });
  const ignored = (path: string[], fix: string) =>
    diagnostic("invalid-value", `"${path.join(".")}" has no value that toolreg knows, and is ignored.`, {
      ...locate(path),
      severity: "warning",
      fix,
    });
  if (header.gate !== undefined && !gate && JSON.stringify(header.gate) !== "{}") {
    problems.push(ignored(["gate"], "Write a map such as { tool-added: pass }, or rename the key to x-gate."));
  }
  if ((header.build?.versioning ?? "every-build") !== versioningOf(header)) {
    problems.push(ignored(["build", "versioning"], "Write release or every-build."));
  }
  return problems;
}

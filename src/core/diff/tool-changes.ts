import { getOwn, isReadOnly, jsonEqual, type Tool, toPointer } from "../model/index.js";
import { compareSchemas } from "../schema/index.js";
import type { ChangeDraft, ChangeSeverity } from "./change.js";
import type { ChangeKind } from "./kinds.js";
import { routeChanges } from "./routes.js";
import { schemaChanges } from "./schema-changes.js";
import { differingKeys, missingFrom } from "./sets.js";
import { gainedInstructions, suspiciousInTool } from "./suspicious-text.js";
import { code, codes, keyChange, literal, nowAndWas } from "./wording.js";
import { diffWords, whatHappened } from "./words.js";

const PROSE = {
  description: "description",
  summary: "summary",
  usage: "usage note",
  limitations: "note on limitations",
} as const;

const SETTINGS: [field: keyof Tool, kind: ChangeKind, severity: ChangeSeverity][] = [
  ["title", "description-changed", "patch"],
  ["input_format", "format-changed", "minor"],
  ["output_type", "format-changed", "minor"],
  ["category", "placement-changed", "minor"],
  ["group", "placement-changed", "minor"],
  ["core", "selection-changed", "minor"],
  ["level", "selection-changed", "patch"],
];

/** What MCP takes a hint to be when a tool leaves it out. */
const HINT_DEFAULTS = { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true };

const ROUTE_KEYS = ["method", "path", "parameters"];

/** How two versions of a tool differ, apart from where it is offered. */
export function toolChanges(old: Tool, next: Tool, exact: boolean): ChangeDraft[] {
  const routes = routeChanges(old, next);
  const isBindingExplained = differingKeys(old.binding, next.binding).every(
    ([key]) => key === "fixed_arguments" || (routes.length > 0 && ROUTE_KEYS.includes(key)),
  );
  return [
    ...gainedInstructions(() => suspiciousInTool(old), suspiciousInTool(next)),
    ...fieldChanges(old, next).filter(({ kind }) => kind !== "binding-changed" || !isBindingExplained),
    ...routes,
    ...fixedArgumentChanges(old, next),
    ...schemaChanges("parameter", old.input_schema, next.input_schema, exact),
    ...outputChanges(old, next, exact),
    ...annotationChanges(old, next),
    ...stabilityChanges(old, next),
    ...dependencyChanges(old, next),
  ];
}

/** A model cannot see these, yet every call changes. The values are not shown, since reports get posted. */
function fixedArgumentChanges({ binding: old }: Tool, { binding: next }: Tool): ChangeDraft[] {
  return differingKeys(old?.fixed_arguments, next?.fixed_arguments).map(([name, before, after]) => {
    const what =
      before === undefined ? "is now fixed" : after === undefined ? "is no longer fixed" : "is fixed at another value";
    return {
      kind: "fixed-argument-changed",
      path: toPointer(["fixed_arguments", name]),
      message: `The argument ${code(name)} ${what}.`,
      severity: "minor",
      caution: true,
      detail: [after],
    };
  });
}

function outputChanges({ output_schema: old }: Tool, { output_schema: next }: Tool, exact: boolean): ChangeDraft[] {
  if (old && next) return schemaChanges("output", old, next, exact);
  if (next) return [{ kind: "output-added", path: "/", message: "The output now has a schema.", severity: "minor" }];
  if (!old) return [];
  const removed = { kind: "output-removed", path: "/", message: "The output no longer has a schema." } as const;
  const promise = compareSchemas(true, old, { exact: true });
  if (promise.verdict !== "breaking")
    return [{ ...removed, severity: promise.verdict === "safe" ? "patch" : "unproven" }];
  return [{ ...removed, severity: "breaking", witness: promise.witness, witness_kind: "output" }];
}

function annotationChanges(old: Tool, next: Tool): ChangeDraft[] {
  return differingKeys(old.annotations, next.annotations).map(([name, before, after]): ChangeDraft => {
    const base = { path: toPointer(["annotations", name]), detail: [after] };
    if (name === "readOnlyHint" && before === true) {
      const message = "The tool is no longer read-only. Hosts that ran it without asking may have to ask.";
      return { ...base, kind: "tool-no-longer-read-only", message, severity: "minor", caution: true };
    }
    const assumed = getOwn(HINT_DEFAULTS, name);
    const change = { ...base, kind: "annotation-changed", severity: "patch" } as const;
    if ((before ?? assumed) === (after ?? assumed) && assumed !== undefined) {
      const verb = after === undefined ? "no longer states" : "now states";
      return { ...change, message: `Annotation ${code(name)} ${verb} its default, ${literal(assumed)}.` };
    }
    const message = `Annotation ${nowAndWas(name, before, after)}.`;
    if (name === "destructiveHint" && before === false && !isReadOnly(next)) {
      return { ...change, message: `The tool may now be destructive. ${message}`, severity: "minor", caution: true };
    }
    return { ...change, message, severity: assumed === undefined ? "patch" : "minor" };
  });
}

function stabilityChanges({ stability: old = "stable" }: Tool, { stability: next = "stable" }: Tool): ChangeDraft[] {
  if (old === next) return [];
  const base = { path: "/stability", severity: "minor", detail: next } as const;
  if (next === "deprecated") return [{ ...base, kind: "tool-deprecated", message: "The tool is now deprecated." }];
  const message = `The tool is now ${next} (was ${old}).`;
  if (next === "stable") return [{ ...base, kind: "stability-changed", message }];
  return [
    { ...base, kind: "stability-changed", message: `${message} Later breaks will pass the gate.`, caution: true },
  ];
}

function dependencyChanges({ dependencies: old }: Tool, { dependencies: next }: Tool): ChangeDraft[] {
  const change = (kind: ChangeKind, verb: string) => (id: string) => {
    const message = `The tool ${verb} on ${code(id)}.`;
    return { kind, path: "/dependencies", message, severity: "minor", detail: id } as const;
  };
  return [
    ...missingFrom(old, next).map(change("dependency-added", "now depends")),
    ...missingFrom(next, old).map(change("dependency-removed", "no longer depends")),
  ];
}

function fieldChanges(old: Tool, next: Tool): ChangeDraft[] {
  const drafts: ChangeDraft[] = [];
  const compare = (field: keyof Tool, kind: ChangeKind, describe: () => Partial<ChangeDraft> & { message: string }) => {
    if (jsonEqual(old[field], next[field])) return;
    drafts.push({ kind, path: `/${field}`, severity: "patch", detail: [next[field]], ...describe() });
  };
  const happened = (field: keyof Tool) => whatHappened(old[field], next[field]);

  for (const field of Object.keys(PROSE) as (keyof typeof PROSE)[]) {
    compare(field, "description-changed", () => ({
      message: `The ${PROSE[field]} ${happened(field)}.`,
      words: diffWords(old[field] ?? "", next[field] ?? ""),
    }));
  }
  for (const [field, kind, severity] of SETTINGS) {
    compare(field, kind, () => ({ message: `Its ${nowAndWas(field, old[field], next[field])}.`, severity }));
  }
  for (const field of ["tags", "related", "goals"] as const) {
    compare(field, "selection-changed", () => ({
      message: `Its ${code(field)} ${listChange(old[field], next[field])}.`,
    }));
  }
  compare("example_call", "example-changed", () => ({ message: `The sample call ${happened("example_call")}.` }));
  for (const field of ["binding", "metadata"] as const) {
    compare(field, `${field}-changed`, () => ({ message: `The ${field} ${keyChange(old[field], next[field])}.` }));
  }
  return drafts;
}

function listChange(old: readonly string[] = [], next: readonly string[] = []): string {
  const [gained, lost] = [missingFrom(old, next), missingFrom(next, old)];
  const parts = [gained.length > 0 && `gained ${codes(gained)}`, lost.length > 0 && `lost ${codes(lost)}`];
  return `list ${parts.filter(Boolean).join(", and ") || "is in another order"}`;
}

import { resolve } from "node:path";
import { build, diff, type PlacedDiff, validate } from "../../commands/index.js";
import { type Diagnostic, hasErrors } from "../../core/model/index.js";
import { disk } from "../../host/files/index.js";
import { Checkout, findBase, type WorkflowRun } from "../../host/github/index.js";
import { findCatalog, type Plugin, type SourceLines } from "../../pipeline/index.js";
import { portablePath } from "../../sources/index.js";
import { loadPlugins } from "../plugins.js";
import type { Inputs } from "./inputs.js";

export interface Review {
  ok: boolean;
  base?: string;
  /** What is wrong with the checkout's own tools and outputs. */
  findings: SourceLines & { diagnostics: Diagnostic[] };
  /** There if the base has tools. `sides` are the inputs that would give `toolreg diff` the same result. */
  comparison?: PlacedDiff & { sides: [string, string] };
}

/** Checks the tools of the checkout, and compares them with those of its base. */
export async function review(inputs: Inputs, run: WorkflowRun): Promise<Review> {
  const plugins = await loadPlugins(inputs.plugins);
  const checkout = new Checkout(process.cwd(), run);
  const base = inputs.base ? checkout.commit(inputs.base) : findBase(run.event, checkout);
  const comparison = base === undefined ? undefined : await compare(inputs, plugins, base, checkout);
  const findings = await check(inputs, plugins, comparison);
  return { ok: comparison?.ok !== false && !hasErrors(findings.diagnostics), base, findings, comparison };
}

async function compare(
  inputs: Inputs,
  plugins: Plugin[],
  base: string,
  checkout: Checkout,
): Promise<Review["comparison"]> {
  const { failOn, failOnUnread } = inputs;
  const [given, oldFiles] = [resolve(inputs.path), checkout.files(base)];
  const path = findCatalog(given) ?? given;
  // A catalog that was moved is followed. Taken for a new one, it would pass with any break.
  const oldPath = oldFiles.stat(path) ? path : (findCatalog(given, oldFiles) ?? checkout.formerPath(path, base));
  if (oldPath === undefined) return undefined;

  const revision = base.slice(0, 12);
  const shown = (absolute: string) => portablePath(process.cwd(), absolute) || ".";
  const sides: [string, string] = [`git:${revision}:${shown(oldPath)}`, shown(path)];
  const result = await diff(...sides, { failOn, failOnUnread, plugins });
  const isBaseEmpty = result.diagnostics.some(({ code, file }) => code === "no-tools" && file?.startsWith(revision));
  return isBaseEmpty ? undefined : { ...result, sides };
}

async function check({ path, check }: Inputs, plugins: Plugin[], comparison?: PlacedDiff): Promise<Review["findings"]> {
  if (!check) return comparison?.report ? { ...comparison, diagnostics: [] } : validate(path, { plugins });
  const result = await build(path, { check: true, plugins });
  // A project that commits no outputs has none that could be stale.
  const hasOutputs = result.output && disk.stat(result.output.folder);
  return { ...result, diagnostics: result.diagnostics.filter(({ code }) => hasOutputs || code !== "stale-output") };
}

import { type Declaration, type Diagnostic, memoize } from "../../core/model/index.js";
import type { SourceFile, Workspace } from "../workspace/index.js";
import { dependsOnArgument, emptyTrace, Machine, stringOf, TOOL_WORDS } from "./evaluate/index.js";
import { dynamicName, tooMuchCode } from "./findings.js";
import { jsonSchemaOf } from "./schema/index.js";
import {
  type Candidate,
  Candidates,
  callSites,
  compositionFindings,
  declare,
  defaultInstanceOf,
  instanceSite,
  literalSites,
  markedSites,
  unreadImports,
} from "./tools/index.js";

interface Scan {
  candidates: Candidate[];
  findings: Diagnostic[];
}

/**
 * Reads the tools that Python files declare, without running them. Given all `sources` beforehand, it can tell that
 * a tool whose name one file leaves to its caller is named in another.
 */
export function createPythonReader(
  workspace: Workspace,
  sources: readonly SourceFile[] = [],
): (file: SourceFile) => Declaration[] {
  const machine = new Machine(workspace, jsonSchemaOf);
  const known = new Candidates();
  const sourceSet = new Set(sources);
  const reported = new Set<string>();
  const scanOnce = memoize((file: SourceFile) => {
    const found = scan(machine, file);
    for (const candidate of found.candidates) known.add(candidate);
    return found;
  });
  for (const file of sources) scanOnce(file);

  return (file) => {
    const { candidates: all, findings } = scanOnce(file);
    const candidates = all.filter(({ site }) =>
      [site.name, site.class ?? site.function ?? site].some(({ at }) => !workspace.isExcluded(at.file.path)),
    );
    const unnamed = candidates.flatMap((candidate) => (candidate.declaration ? [] : namelessFinding(candidate, known)));
    const unread = unreadImports(workspace, machine.modules, machine.modules.load(file).statements, sourceSet);
    for (const finding of [...findings, ...unnamed, ...unread]) {
      const key = JSON.stringify(finding);
      if (!reported.has(key)) workspace.report(finding);
      reported.add(key);
    }
    return candidates.flatMap((candidate) =>
      candidate.declaration && known.take(candidate) ? candidate.declaration : [],
    );
  };
}

function scan(machine: Machine, file: SourceFile): Scan {
  const module = machine.modules.load(file);
  if (module.error) {
    const severity = TOOL_WORDS.test(file.text) ? "error" : "warning";
    return { candidates: [], findings: [{ ...module.error, severity }] };
  }
  const { trace } = module;
  const size = file.text.length;
  machine.within(trace, size, () => machine.explore(module, (span) => span.file === file));
  // What is evaluated from here on only describes tools; it declares none.
  return machine.within(emptyTrace(), size, () => {
    const marked = markedSites(machine, module);
    const examples = trace.classes.flatMap((type) => defaultInstanceOf(machine, type) ?? []);
    const sites = [
      ...callSites(machine, trace),
      ...marked.sites,
      ...examples.flatMap((example) => instanceSite(machine, example, true)),
      ...trace.instances.flatMap((instance) => instanceSite(machine, instance, false)),
      ...literalSites(trace.dicts),
    ];
    const candidates = sites.map((site) => {
      const id = stringOf(site.name);
      return { file, site, declaration: id === undefined ? undefined : declare(machine, site, id) };
    });
    const unfollowed = trace.abandoned ? [tooMuchCode(trace.abandoned)] : [];
    return { candidates, findings: [...marked.findings, ...compositionFindings(trace.calls), ...unfollowed] };
  });
}

function namelessFinding(candidate: Candidate, known: Candidates): Diagnostic | [] {
  const { name, mayForward } = candidate.site;
  // A function that registers whatever it is given declares nothing by itself.
  if (!dependsOnArgument(name)) return dynamicName(name);
  return known.isNamedElsewhere(candidate) ? [] : dynamicName(name, mayForward ? "note" : undefined);
}

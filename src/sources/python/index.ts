import type { Declaration, Diagnostic } from "../../core/model/index.js";
import type { SourceFile, Workspace } from "../workspace/index.js";
import { TOOL_WORDS } from "./evaluate/calls.js";
import { Interpreter } from "./evaluate/interpreter.js";
import { emptyTrace } from "./evaluate/machine.js";
import { dependsOnArgument, stringOf } from "./evaluate/values.js";
import { dynamicName, tooMuchCode } from "./findings.js";
import { jsonSchemaOf } from "./schema/builder.js";
import { callSites } from "./tools/calls.js";
import { exampleOf, instanceSite } from "./tools/classes.js";
import { compositionFindings } from "./tools/composition.js";
import { declare } from "./tools/declare.js";
import { unreadImports } from "./tools/imported.js";
import { literalSites } from "./tools/literals.js";
import { markedSites } from "./tools/markers.js";
import { type Mention, Mentions } from "./tools/mentions.js";

interface Survey {
  mentions: Mention[];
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
  const interpreter = new Interpreter(workspace, jsonSchemaOf);
  const known = new Mentions();
  const surveys = new Map<SourceFile, Survey>();
  const sourceSet = new Set(sources);
  const reported = new Set<string>();
  const surveyOnce = (file: SourceFile) => {
    let found = surveys.get(file);
    if (!found) {
      found = survey(interpreter, file);
      surveys.set(file, found);
      for (const mention of found.mentions) known.add(mention);
    }
    return found;
  };
  for (const file of sources) surveyOnce(file);

  return (file) => {
    const { mentions, findings } = surveyOnce(file);
    const unnamed = mentions.flatMap((mention) => (mention.declaration ? [] : namelessFinding(mention, known)));
    const unread = unreadImports(workspace, interpreter.modules, interpreter.modules.load(file).statements, sourceSet);
    for (const finding of [...findings, ...unnamed, ...unread]) {
      const key = JSON.stringify(finding);
      if (!reported.has(key)) workspace.report(finding);
      reported.add(key);
    }
    return mentions.flatMap((mention) => (mention.declaration && known.take(mention) ? mention.declaration : []));
  };
}

function survey(interpreter: Interpreter, file: SourceFile): Survey {
  const module = interpreter.modules.load(file);
  if (module.error) {
    const severity = TOOL_WORDS.test(file.text) ? "error" : "warning";
    return { mentions: [], findings: [{ ...module.error, severity }] };
  }
  const { trace } = module;
  const size = file.text.length;
  interpreter.within(trace, size, () => interpreter.explore(module, (span) => span.file === file));
  // What is evaluated from here on only describes tools; it declares none.
  return interpreter.within(emptyTrace(), size, () => {
    const marked = markedSites(interpreter, module);
    const examples = trace.classes.flatMap((type) => exampleOf(interpreter, type) ?? []);
    const sites = [
      ...callSites(interpreter, trace),
      ...marked.sites,
      ...examples.flatMap((example) => instanceSite(interpreter, example, true)),
      ...trace.instances.flatMap((instance) => instanceSite(interpreter, instance, false)),
      ...literalSites(trace.dicts),
    ];
    const mentions = sites.map((site) => {
      const id = stringOf(site.name);
      return { file, site, declaration: id === undefined ? undefined : declare(interpreter, site, id) };
    });
    const unfollowed = trace.abandoned ? [tooMuchCode(trace.abandoned)] : [];
    return { mentions, findings: [...marked.findings, ...compositionFindings(trace.calls), ...unfollowed] };
  });
}

function namelessFinding(mention: Mention, known: Mentions): Diagnostic | [] {
  const { name, mayForward } = mention.site;
  // A function that registers whatever it is given declares nothing by itself.
  if (!dependsOnArgument(name)) return dynamicName(name);
  return known.isNamedElsewhere(mention) ? [] : dynamicName(name, mayForward ? "note" : undefined);
}

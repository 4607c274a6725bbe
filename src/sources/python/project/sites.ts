import { memoize } from "../../../core/model/index.js";
import type { SourceFile } from "../../workspace/index.js";
import { type ClassValue, emptyTrace, type FunctionValue, type Machine, stringOf } from "../evaluate/index.js";
import type { Finding } from "../findings.js";
import { parsePython } from "../syntax/index.js";
import {
  callSites,
  defaultInstanceOf,
  instanceSite,
  literalSites,
  markedSites,
  mayBeNamed,
  type Site,
} from "../tools/index.js";
import type { Run } from "./runs.js";

interface FoundSites {
  sites: { run: Run; site: Site }[];
  findings: { file: SourceFile; finding: Finding }[];
}

/** What `work` evaluates only describes tools; it declares none. */
export function describing<T>(machine: Machine, { text }: SourceFile, work: () => T): T {
  return machine.within(emptyTrace(), text.length, work);
}

/** Every place that declares a tool, with the run that met it. */
export function findSites(machine: Machine, runs: readonly Run[], isSource: (file: SourceFile) => boolean): FoundSites {
  const inEach = (some: readonly Run[], find: (run: Run) => Site[]) =>
    some.flatMap((run) => describing(machine, run.file, () => find(run)).map((site) => ({ run, site })));
  const made = inEach(runs, ({ trace }) => [
    ...callSites(machine, trace),
    ...trace.instances.flatMap((instance) => instanceSite(machine, instance, false)),
    ...literalSites(trace.dicts),
  ]);

  const findings: FoundSites["findings"] = [];
  const marked = ({ file, entry }: Run): Site[] => {
    const { markers } = parsePython(file);
    if (entry || markers.length === 0) return [];
    const targets = definitionsIn(runs).get(file) ?? [];
    const found = markedSites(machine, markers, targets);
    for (const finding of found.findings) findings.push({ file, finding });
    return found.sites;
  };
  // A class stands for a tool by itself only if no code makes one of it, since `__init__` may rename it.
  const instantiated = new Set(
    made.flatMap(({ site: { object, name } }) =>
      object?.kind === "instance" && stringOf(name) ? object.class.definition : [],
    ),
  );
  const defined = inEach(
    runs.filter(({ file }) => isSource(file)),
    (run) => {
      const classes = run.trace.classes.filter((type) => !instantiated.has(type.definition) && mayBeNamed(type));
      const instances = classes.flatMap((type) => defaultInstanceOf(machine, type) ?? []);
      return [...marked(run), ...instances.flatMap((instance) => instanceSite(machine, instance, true))];
    },
  );
  return { sites: [...made, ...defined], findings };
}

const definitionsIn = memoize((runs: readonly Run[]) => {
  const byFile = new Map<SourceFile, (FunctionValue | ClassValue)[]>();
  for (const value of runs.flatMap(({ trace }) => [...trace.functions, ...trace.methods, ...trace.classes])) {
    const values = byFile.get(value.at.file) ?? [];
    byFile.set(value.at.file, values);
    values.push(value);
  }
  return byFile;
});

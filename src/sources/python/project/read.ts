import { type Declaration, type Diagnostic, diagnostic, type UnreadCode } from "../../../core/model/index.js";
import type { SourceFile, Workspace } from "../../workspace/index.js";
import {
  cleandoc,
  constant,
  defaultOf,
  dependsOnArgument,
  dict,
  itemsOf,
  Machine,
  primitiveOf,
  runTimeTests,
  stringOf,
  testsOf,
} from "../evaluate/index.js";
import { assumedValue, dynamicName, type Finding, instructionsLeftOut } from "../findings.js";
import { jsonSchemaOf } from "../schema/index.js";
import { placeOf, type Span } from "../syntax/index.js";
import { declare, optionOf, type Site } from "../tools/index.js";
import { bestCandidates, type Candidate, type NamedCandidate, spanKey } from "./candidates.js";
import { FastMcpVersions } from "./fastmcp-version.js";
import { fileFindings } from "./file-findings.js";
import { Fingerprints } from "./fingerprint.js";
import { Offering } from "./offering.js";
import { Reachability } from "./reachability.js";
import { followProject, type Run } from "./runs.js";
import { type Server, Servers } from "./servers.js";
import { describing, findSites } from "./sites.js";

/** What one source file contributes. */
export interface FileReading {
  declarations: Declaration[];
  diagnostics: Diagnostic[];
  unread: UnreadCode[];
  /** What the servers that it makes tell a model about their tools. */
  instructions: string[];
}

/** Reads files together, since one may define a tool that another names, registers or mounts. */
export function readProject(workspace: Workspace, sources: readonly SourceFile[]): Map<SourceFile, FileReading> {
  return new ProjectReader(workspace, sources).read();
}

class ProjectReader {
  readonly #workspace: Workspace;
  readonly #machine: Machine;
  readonly #readings: Map<SourceFile, FileReading>;
  readonly #runs: Run[];
  readonly #servers: Servers;
  readonly #versions: FastMcpVersions;
  readonly #findings: { file: SourceFile; finding: Finding }[] = [];

  constructor(workspace: Workspace, sources: readonly SourceFile[]) {
    this.#workspace = workspace;
    this.#machine = new Machine(workspace, jsonSchemaOf);
    this.#readings = new Map(
      sources.map((file) => [file, { declarations: [], diagnostics: [], unread: [], instructions: [] }]),
    );
    this.#runs = followProject(this.#machine, sources);
    this.#servers = new Servers(this.#runs.filter(({ file }) => !workspace.isExcluded(file.path)));
    this.#versions = new FastMcpVersions(workspace);
  }

  read(): Map<SourceFile, FileReading> {
    const [machine, runs, servers] = [this.#machine, this.#runs, this.#servers];
    const isSource = (file: SourceFile) => this.#readings.has(file);
    const isExcluded = ({ at }: { at: Span }) => this.#workspace.isExcluded(at.file.path);
    const found = findSites(machine, runs, isSource);
    const sites = found.sites.filter(({ site }) => ![site.name, site.class ?? site.function ?? site].some(isExcluded));
    this.#findings.push(...found.findings);
    const declaring = new Set(sites.filter(({ site }) => servers.serverOf(site)).map(({ run }) => run.file));
    const reachability = new Reachability(machine, runs, servers, declaring);
    const candidates = sites.flatMap(({ run, site }) => this.#candidatesOf(run, site, reachability));
    const offering = new Offering(runs, candidates, servers, reachability);
    const handlers = new Set(sites.flatMap(({ site }) => site.function?.definition ?? []));
    const fingerprints = new Fingerprints(machine, this.#workspace, handlers);

    for (const { file, declaration, unread } of bestCandidates(this.#declareOffered(candidates, offering))) {
      const recorded = unread.map((code) => fingerprints.record(code));
      this.#readings
        .get(file)
        ?.declarations.push({ ...declaration, ...(recorded.length > 0 && { unread: distinct(recorded) }) });
    }
    for (const file of this.#readings.keys()) {
      for (const finding of fileFindings(this.#workspace, machine, file, runs, isSource)) this.#report(file, finding);
    }
    for (const server of servers.all) this.#readInstructions(server);
    for (const finding of [...servers.findings, ...offering.findings]) this.#report(finding.unread?.at.file, finding);
    for (const {
      file,
      finding: { unread, ...found },
    } of this.#findings) {
      this.#readings.get(file)?.diagnostics.push(found);
      if (unread) this.#readings.get(file)?.unread.push(fingerprints.record(unread));
    }
    for (const reading of this.#readings.values()) {
      reading.diagnostics = distinct(reading.diagnostics);
      reading.unread = distinct(reading.unread);
    }
    return this.#readings;
  }

  /** One for each name that the tool is served by. None if it belongs to no source, or is taken away again. */
  #candidatesOf(run: Run, site: Site, reachability: Reachability): Candidate[] {
    const own = site.name.at.file === site.at.file ? site.at.file : undefined;
    const file = [own, run.file, site.name.at.file].find((one) => one && this.#readings.has(one));
    if (!file) return [];
    const server = this.#servers.serverOf(site);
    const importTests = server && !run.entry ? reachability.importTests(run.file) : [];
    // What decides whether the server is made at all is no condition of one tool.
    const ofServer = testsOf(server?.value.condition);
    const tests = [
      ...runTimeTests(site.condition).filter((test) => !ofServer.includes(test)),
      ...(server?.value.at.file === run.file ? [] : importTests),
    ];
    const { prefix = "" } = this.#workspace.sourceOf(file.path) ?? {};
    const context = { file, run, server, prefix, importTests };
    const name = stringOf(defaultOf(site.name));
    if (!server || name === undefined) return [{ ...context, site, id: name, tests }];
    const tags = (itemsOf(site.options.get("tags")) ?? []).map((tag) => stringOf(tag) ?? "");

    return this.#servers.routesOf(server, name).flatMap(({ id, steps, tests: mounted }) => {
      if (steps.some((step) => step.server.removed.has(step.name))) return [];
      const isOff = steps.some(
        (step) => step.server.disabled.has(step.name) || tags.some((tag) => step.server.disabledTags.has(tag)),
      );
      const options = isOff ? new Map(site.options).set("enabled", constant(false, site.at)) : site.options;
      // A catalog may give the prefix of a mount as the source's own, which is added later.
      const hasPrefix = id.length - name.length >= prefix.length && id.startsWith(prefix);
      return {
        ...context,
        site: { ...site, options },
        id: hasPrefix ? id.slice(prefix.length) : id,
        tests: [...tests, ...mounted],
      };
    });
  }

  #declareOffered(candidates: readonly Candidate[], offering: Offering): NamedCandidate[] {
    const verdicts = candidates.map((candidate) => ({ candidate, ...offering.verdictOn(candidate) }));
    const offeredIds = new Set(verdicts.flatMap(({ candidate, leftOutAs }) => (leftOutAs ? [] : candidate.id)));
    const namedSites = new Set(candidates.flatMap(({ id, site }) => (id === undefined ? [] : spanKey(site.at))));
    return verdicts.flatMap(({ candidate, leftOutAs, findings, unread }) => {
      const { file, site, id } = candidate;
      if (leftOutAs && id !== undefined && !offeredIds.has(id)) this.#report(file, unregistered(id, site, leftOutAs));
      if (leftOutAs) return [];
      if (id === undefined) {
        this.#reportNameless(candidate, namedSites.has(spanKey(site.at)));
        return [];
      }
      const injected = this.#workspace.sourceOf(file.path)?.injected ?? [];
      const fastMcp = () => this.#versions.behaviourAt(site.name.at.file === file ? site.name.at : site.at);
      const reading = describing(this.#machine, file, () => declare(this.#machine, site, id, { injected, fastMcp }));
      if (site.name.kind === "unknown") findings.push(assumedValue("name", site.name));
      for (const { unread: code, ...found } of findings) {
        reading.declaration.gaps?.push({ field: "enabled", diagnostic: { ...found, tool: id } });
        if (code) unread.push(code);
      }
      return { ...candidate, ...reading, id, unread: [...reading.unread, ...unread] };
    });
  }

  #reportNameless({ file, site, tests }: Candidate, isNamedElsewhere: boolean): void {
    const { name, mayForward, options } = site;
    const given = dict(site.at, options);
    const values = [
      name,
      given,
      ...[site.function, site.class, site.rest].filter((value) => value !== undefined),
      ...tests,
    ];
    // A function that registers whatever it is given declares nothing by itself.
    if (!dependsOnArgument(name)) this.#report(file, dynamicName(name, values));
    else if (isNamedElsewhere) return;
    else
      this.#report(
        file,
        mayForward ? { ...dynamicName(name, values, "note"), unread: undefined } : dynamicName(name, values),
      );
  }

  /** A client gets those of the outermost server only. */
  #readInstructions({ value, mounts }: Server): void {
    const options =
      value.kind === "call" ? value.arguments.keywords : value.kind === "instance" ? value.attributes : undefined;
    const given = options && mounts.length === 0 ? optionOf(options, ["instructions"]) : undefined;
    const text = given && primitiveOf(defaultOf(given));
    if (typeof text === "string") this.#readings.get(value.at.file)?.instructions.push(cleandoc(text));
    else if (given && text === undefined) this.#report(value.at.file, instructionsLeftOut(given));
  }

  /** What is found in a file that is not a source is counted under the first that is. */
  #report(file: SourceFile | undefined, finding: Finding): void {
    const [first] = this.#readings.keys();
    const home = file && this.#readings.has(file) ? file : first;
    if (home) this.#findings.push({ file: home, finding });
  }
}

const distinct = <T>(items: readonly T[]): T[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

function unregistered(id: string, { name }: Site, cause: string): Diagnostic {
  return diagnostic("unregistered-tool", `The tool "${id}" is left out: ${cause}.`, {
    ...placeOf(name.at),
    tool: id,
    fix: "Register it or delete it. If code outside the sources registers it, mark it with `# @tool`.",
  });
}

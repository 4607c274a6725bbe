import type { Node } from "oxc-parser";
import { append, type Declaration, type Diagnostic, type UnreadCode } from "../../core/model/index.js";
import type { SourceFile, Workspace } from "../workspace/index.js";
import { findSharedWrites, Interpreter } from "./evaluate/index.js";
import {
  type Candidate,
  candidatesIn,
  instructionsIn,
  isPassingOn,
  type Occurrence,
  reconcile,
  Search,
  whatIsOffered,
  withoutClashingGuesses,
} from "./frameworks/index.js";
import { Module, ModuleGraph, type Site } from "./modules/index.js";
import type { Doc } from "./syntax/index.js";
import {
  applyToolDoc,
  conditionalTools,
  declarationOf,
  guessedZod,
  idInDoc,
  markersIn,
  readMarked,
  strayMarker,
  type ToolDraft,
  type TypeReaders,
  unfollowedTools,
  unnamedTool,
  unregisteredTool,
} from "./tools/index.js";
import { CommentTypes, TypeReader } from "./types/index.js";
import { UnreadRecorder } from "./unread/index.js";
import type { Unknown } from "./values/index.js";

/** A tool or a finding, and the files that it could be said to belong to, likeliest first. */
export type Result = { paths: string[] } & (
  | { declaration: Declaration }
  | { diagnostic: Diagnostic }
  | { unread: UnreadCode }
  | { instructions: string }
);

/** Searches files together, since a tool may be defined in one and registered in another. */
export class Project {
  readonly #workspace: Workspace;
  readonly #evaluator: Interpreter;
  readonly #assuming: Interpreter;
  readonly #types: TypeReaders;
  readonly #recorder: UnreadRecorder;
  readonly #searched = new Set<Module>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#evaluator = new Interpreter(new ModuleGraph(workspace));
    this.#assuming = new Interpreter(this.#evaluator.graph, true);
    this.#recorder = new UnreadRecorder(this.#evaluator, this.#assuming);
    const code = new TypeReader(this.#evaluator);
    this.#types = {
      evaluator: this.#evaluator,
      code,
      comments: new CommentTypes(code),
      injectedIn: ({ file }) => workspace.sourceOf(file.path)?.injected ?? [],
    };
  }

  /** What `files` declare, and the files that they import, `depth` imports deep. No file is searched twice. */
  search(files: readonly SourceFile[], depth: number): Result[] {
    const { modules, results } = this.#open(files, depth);
    const { graph } = this.#evaluator;
    graph.addSearched(modules);
    const sharedWrites = findSharedWrites(graph.usage.modules, new Interpreter(graph));
    for (const evaluator of [this.#evaluator, this.#assuming]) evaluator.sharedWrites = sharedWrites;
    const search = new Search(this.#evaluator, this.#assuming);
    const occurrences = search.readAll(modules.flatMap(candidatesIn));
    const byNode = new Map<Node, Occurrence[]>();
    for (const occurrence of occurrences.filter(({ candidate }) => candidate.kind !== "offer")) {
      const sites = [occurrence.candidate.site, occurrence.origin, ...occurrence.trail];
      for (const node of new Set(sites.flatMap((site) => site?.node ?? []))) append(byNode, node, occurrence);
    }
    const marked = modules.flatMap((module) => this.#readMarkers(module, byNode));
    const found: Result[] = [
      ...results,
      ...marked,
      ...this.#resultsOf(occurrences),
      ...instructionsIn(modules, this.#evaluator),
    ];
    const [guess, tool] = [graph.guesses.get("zod"), found.find((result) => "declaration" in result)];
    if (guess && tool) found.push({ paths: tool.paths, diagnostic: guessedZod(guess.site, guess.major) });
    return found.filter(({ paths }) => !this.#workspace.isExcluded(paths[0] ?? ""));
  }

  /** A `@tool` comment adds to the framework's declaration that it stands before, or else makes a tool of a function. */
  #readMarkers(module: Module, declarations: Map<Node, Occurrence[]>): Result[] {
    const { path } = module.file;
    return markersIn(module).flatMap(({ doc, subject }) => {
      const declared = subject && declarations.get(subject);
      for (const occurrence of declared ?? []) addMarker(occurrence, doc, module);
      if (declared) return [];
      this.#evaluator.startTask();
      const draft = subject && readMarked(doc, subject, module, this.#workspace.pathFromRoot(path), this.#types);
      return [draft ? this.#resultOf(draft, [draft.site]) : { paths: [path], diagnostic: strayMarker(doc, module) }];
    });
  }

  #resultsOf(all: readonly Occurrence[]): Result[] {
    const { kept, dropped } = whatIsOffered(withoutClashingGuesses(all), this.#evaluator.graph.usage);
    const named = kept.filter(({ id, candidate }) => typeof id === "string" && candidate.kind !== "offer");
    const tools = reconcile(named);
    const left = dropped.filter(({ occurrence }) => occurrence.candidate.kind !== "offer");
    return [
      ...tools.map((tool) => this.#resultOf(tool, [tool.site, ...tool.trail, tool.candidate.site])),
      ...conditionNotes(tools),
      ...left.map(({ occurrence, reason }) => ({
        paths: pathsOf([occurrence.site]),
        diagnostic: unregisteredTool(occurrence, reason),
      })),
      ...this.#unnamed(kept, new Set(named.map(({ candidate }) => candidate.kind))),
    ];
  }

  /** What is registered under a name that is not known. */
  #unnamed(occurrences: readonly Occurrence[], found: Set<Candidate["kind"]>): Result[] {
    const served = new Set(occurrences.filter(({ candidate }) => candidate.isServed).map(({ id }) => id));
    const hasUnserved = occurrences.some(
      ({ id, candidate }) => typeof id === "string" && candidate.kind !== "offer" && !served.has(id),
    );
    const byCandidate = new Map<Candidate, (Occurrence & { id: Unknown })[]>();
    for (const { id, ...rest } of occurrences)
      if (typeof id !== "string") append(byCandidate, rest.candidate, { id, ...rest });
    return [...byCandidate].flatMap(([{ kind, site, isServed }, group]): Result[] => {
      const lost = group.filter((occurrence) => kind !== "offer" && !isPassingOn(occurrence, found));
      const passedOn = group.find((occurrence) => !lost.includes(occurrence));
      const paths = pathsOf([site, ...group.flatMap(({ trail }) => trail)]);
      const isNoted = passedOn && (kind !== "offer" || isServed);
      // A helper that copies any tool's members is no tool, and registers none.
      const unread = kind === "definition" || (kind === "offer" && !isServed && !hasUnserved) ? lost : group;
      return [
        ...lost.map(({ id, trail }) => ({ paths: pathsOf([...trail, site]), diagnostic: unnamedTool(id) })),
        ...(isNoted ? [{ paths: pathsOf([site]), diagnostic: unfollowedTools(site, passedOn.id) }] : []),
        ...(unread[0] ? [{ paths, unread: this.#recorder.ofRegistration(unread[0].id, unread) }] : []),
      ];
    });
  }

  #resultOf(draft: ToolDraft, sites: Site[]): Result {
    const [{ id }, paths] = [draft, pathsOf(sites)];
    return typeof id === "string"
      ? { paths, declaration: declarationOf(draft, id, this.#recorder.ofTool(draft)) }
      : { paths, diagnostic: unnamedTool(id) };
  }

  #open(files: readonly SourceFile[], depth: number): { modules: Module[]; results: Result[] } {
    const { graph } = this.#evaluator;
    const results: Result[] = [];
    const depths = new Map<Module, number>();
    for (const file of files) {
      const module = graph.open(file);
      if (!(module instanceof Module)) results.push({ paths: [file.path], diagnostic: module });
      else if (!this.#searched.has(module)) depths.set(module, 0);
    }
    for (const [module, level] of depths) {
      this.#searched.add(module);
      for (const { from, isPassedOn } of module.imports) {
        const nextLevel = isPassedOn && level > 0 ? level : level + 1;
        const next = nextLevel <= depth ? graph.imported(from, module) : undefined;
        if (!next || from.endsWith(".json")) continue;
        if (!(next instanceof Module)) results.push({ paths: [], diagnostic: next });
        else if (!depths.has(next) && !this.#searched.has(next)) depths.set(next, nextLevel);
      }
    }
    return { modules: [...depths.keys()], results };
  }
}

function addMarker(occurrence: Occurrence, doc: Doc, module: Module): void {
  occurrence.isMarked = true;
  const id = idInDoc(doc);
  if (id !== undefined) {
    occurrence.id = id;
    occurrence.problems = occurrence.problems.filter(({ field }) => field !== "binding");
  }
  applyToolDoc(occurrence, doc, module);
}

const pathsOf = (sites: Site[]) => sites.map(({ module }) => module.file.path);

function conditionNotes(tools: readonly Occurrence[]): Result[] {
  const byCondition = new Map<Node, Occurrence[]>();
  for (const tool of tools) if (tool.conditions[0]) append(byCondition, tool.conditions[0].site.node, tool);
  return [...byCondition.values()].flatMap((group) => {
    const [cause] = group[0]?.conditions ?? [];
    const ids = group.map(({ id }) => String(id));
    return cause
      ? {
          paths: pathsOf(group.flatMap(({ site, candidate }) => [site, candidate.site])),
          diagnostic: conditionalTools(cause, ids),
        }
      : [];
  });
}

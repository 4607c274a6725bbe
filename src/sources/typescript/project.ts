import type { Node } from "oxc-parser";
import { append, type Declaration, type Diagnostic } from "../../core/model/index.js";
import type { SourceFile, Workspace } from "../workspace/index.js";
import { Interpreter } from "./evaluate/index.js";
import {
  type Candidate,
  candidatesIn,
  isPassingOn,
  type Occurrence,
  reconcile,
  Search,
  withoutClashingGuesses,
} from "./frameworks/index.js";
import { Module, ModuleGraph, type Site } from "./modules/index.js";
import type { Doc } from "./syntax/index.js";
import {
  applyToolDoc,
  declarationOf,
  idInDoc,
  markersIn,
  readMarked,
  strayMarker,
  type ToolDraft,
  type TypeReaders,
  unfollowedTools,
  unnamedTool,
} from "./tools/index.js";
import { CommentTypes, TypeReader } from "./types/index.js";

/** A tool or a finding, and the files that it could be said to belong to, likeliest first. */
export type Result = { paths: string[] } & ({ declaration: Declaration } | { diagnostic: Diagnostic });

/** Searches files together, since a tool may be defined in one and registered in another. */
export class Project {
  readonly #workspace: Workspace;
  readonly #evaluator: Interpreter;
  readonly #assuming: Interpreter;
  readonly #types: TypeReaders;
  readonly #searched = new Set<Module>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#evaluator = new Interpreter(new ModuleGraph(workspace));
    this.#assuming = new Interpreter(this.#evaluator.graph, true);
    const code = new TypeReader(this.#evaluator);
    this.#types = { evaluator: this.#evaluator, code, comments: new CommentTypes(code) };
  }

  /** What `files` declare, and the files that they import, `depth` imports deep. No file is searched twice. */
  search(files: readonly SourceFile[], depth: number): Result[] {
    const { modules, results } = this.#open(files, depth);
    const search = new Search(modules, this.#evaluator, this.#assuming);
    const occurrences = modules.flatMap(candidatesIn).flatMap((candidate) => search.read(candidate));
    const byNode = new Map<Node, Occurrence[]>();
    for (const occurrence of occurrences) {
      const sites = [occurrence.candidate.site, occurrence.origin, ...occurrence.trail];
      for (const node of new Set(sites.flatMap((site) => site?.node ?? []))) append(byNode, node, occurrence);
    }
    const marked = modules.flatMap((module) => this.#readMarkers(module, byNode));
    return [...results, ...marked, ...resultsOf(occurrences)].filter(
      ({ paths }) => !this.#workspace.isExcluded(paths[0] ?? ""),
    );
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
      return [draft ? resultOf(draft, [draft.site]) : { paths: [path], diagnostic: strayMarker(doc, module) }];
    });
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
  const id = idInDoc(doc);
  if (id !== undefined) {
    occurrence.id = id;
    occurrence.problems = occurrence.problems.filter(({ field }) => field !== "binding");
  }
  applyToolDoc(occurrence, doc, module);
}

function resultsOf(all: readonly Occurrence[]): Result[] {
  const occurrences = withoutClashingGuesses(all);
  const named = occurrences.filter(({ id }) => typeof id === "string");
  const tools = reconcile(named).map((tool) => resultOf(tool, [tool.site, ...tool.trail, tool.candidate.site]));
  const kinds = new Set(named.map(({ candidate }) => candidate.kind));
  const noted = new Set<Candidate>();
  const lost = occurrences.flatMap((occurrence): Result[] => {
    const { id, candidate, trail } = occurrence;
    if (typeof id === "string" || noted.has(candidate)) return [];
    if (!isPassingOn(occurrence, kinds)) return [resultOf(occurrence, [...trail, candidate.site])];
    noted.add(candidate);
    return [{ paths: [candidate.site.module.file.path], diagnostic: unfollowedTools(candidate.site, id) }];
  });
  return [...tools, ...lost];
}

function resultOf(draft: ToolDraft, sites: Site[]): Result {
  const [{ id }, paths] = [draft, sites.map(({ module }) => module.file.path)];
  return typeof id === "string"
    ? { paths, declaration: declarationOf(draft, id) }
    : { paths, diagnostic: unnamedTool(id) };
}

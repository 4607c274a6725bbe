import type { CodeInfo, Declaration, DiagnosticDetails, Json, Path, Place, Source } from "../../core/model/index.js";
import type { CatalogPart } from "../catalog/index.js";
import type { DataDocument, SourceFile, Workspace } from "../workspace/index.js";

/** A format that tools can be read from: text files of its own, or a shape of YAML and JSON. */
export interface SourceKind {
  kind: "source";
  name: string;
  description: string;
  /** The diagnostics that it may report, beside toolreg's own. */
  codes?: Record<string, CodeInfo>;
  /** Files with these endings go to `readFile`, and folders are searched for them. */
  endings?: readonly string[];
  /** Asked about a file whose ending no format has, such as standard input. */
  acceptsFile?(file: SourceFile): boolean;
  readFile?(file: SourceFile, context: SourceContext): SourceResult | Promise<SourceResult>;
  /** Asked about each YAML or JSON document. One that no format accepts is read as a catalog. */
  acceptsDocument?(value: Json): boolean;
  /** `source` is the catalog's entry that lists the file, if one does. */
  readDocument?(document: DataDocument, context: SourceContext, source?: Source): SourceResult | Promise<SourceResult>;
}

/** What `context.declare` returns, or nothing if the file has no tools. */
export type SourceResult = CatalogPart | Declaration[] | undefined;

/** One for each format in each compilation. */
export interface SourceContext {
  /**
   * Checks a list of tools, or a whole catalog, written as in `tool_catalog.yaml`. `locate` says where in `file` a path
   * into that value came from.
   */
  declare(file: SourceFile, catalog: unknown, locate?: (path: Path) => Place): CatalogPart;
  report(code: string, message: string, details?: DiagnosticDetails): void;
  /** Another file, by its absolute path. It comes from the same git revision, and `--watch` follows it. */
  load(path: string): SourceFile | undefined;
  /** @internal */
  workspace: Workspace;
  /** @internal The files of this format that the catalog lists. A tool that one defines may be named in another. */
  listed(): SourceFile[] | undefined;
}

export const defineSource = (source: Omit<SourceKind, "kind">): SourceKind => ({ ...source, kind: "source" });

import type { Diagnostic, Place } from "./diagnostic.js";
import type { JsonObject, Path } from "./json.js";
import type { ToolDefinition } from "./manifest.js";
import type { UnreadCode } from "./unread.js";

/** A tool's fields as a reader found them. Schemas are still in their author's dialect, and unchecked. */
export type DeclaredFields = Partial<Omit<ToolDefinition, "tool_id" | "input_schema" | "output_schema">> & {
  input_schema?: Record<string, unknown>;
  output_schema?: Record<string, unknown>;
  /** Linking takes these out of the schema, and puts their values in the binding. */
  fixed_arguments?: JsonObject;
};

/** A field that source code computes at run time. It is reported unless the catalog supplies the field. */
export interface Gap {
  field: keyof DeclaredFields;
  diagnostic: Diagnostic;
}

/** One mention of a tool in one file. Linking merges the mentions of an id into one tool. */
export interface Declaration {
  id: string;
  fields: DeclaredFields;
  /** Where `path` (in the names of `fields`) was written, or the nearest place known. The empty path is the id. */
  locate(path: Path): Place;
  gaps?: Gap[];
  /**
   * Present for an operation of an API, which is often somebody else's to correct. These errors, and those that linking
   * finds, cost only this tool, unless the catalog has an entry for it or no other tool is left.
   */
  faults?: Diagnostic[];
  /** Linking fills in each one's `tool`. */
  unread?: UnreadCode[];
  /** It only adds a model's goals to a tool that is declared elsewhere. */
  isModelWritten?: boolean;
}

import type { Diagnostic, Json, Path, Place } from "../../model/index.js";

/** Reads YAML or JSON that is written inside a text value. */
export type ParseText = (text: string) => { value?: Json; problem?: string };

/** A catalog or a tool list as data: a document of a file, or a value that a program made. */
export interface CatalogInput {
  value: Json;
  locate(path: Path, part?: "key" | "value"): Place;
  /** What only a parser knows: a number as it was typed, and whether a value has a YAML anchor. */
  spanAt(path: Path): { typed?: string; anchored?: boolean } | undefined;
  parseText: ParseText;
  report(found: Diagnostic): void;
  /** Nobody will read a warning, so whatever is misspelt or would be dropped is an error. */
  strict?: boolean;
}

import type { Json, Path, Place } from "../../core/model/index.js";
import type { SourceFile } from "./source-file.js";

/** One YAML or JSON document. Aliases and merge keys are resolved, and `value` has no cycle. */
export interface DataDocument {
  file: SourceFile;
  value: Json;
  /** Where `path` was written, or its nearest ancestor. A map's member is found at its key unless `part` says not. */
  locate(path: Path, part?: "key" | "value"): Place;
  /** How `path` was written. */
  spanAt(path: Path): Span | undefined;
}

/** What a parser knows about a value beyond the value itself. Offsets are into the file's text. */
export interface Span {
  key: number;
  value: number;
  members?: Map<string, Span>;
  /** A number or boolean as it was typed, where that is not how JavaScript prints it: `1.10`, `007`, `True`. */
  typed?: string;
  anchored?: boolean;
}

export function dataDocument(file: SourceFile, value: Json, root: Span): DataDocument {
  const descend = (path: Path) => {
    let span = root;
    for (const step of path) {
      const member = span.members?.get(String(step));
      if (!member) return { span, found: false };
      span = member;
    }
    return { span, found: true };
  };
  return {
    file,
    value,
    locate(path, part = "key") {
      const { span, found } = descend(path);
      return file.placeAt(found ? span[part] : span.key);
    },
    spanAt(path) {
      const { span, found } = descend(path);
      return found ? span : undefined;
    },
  };
}

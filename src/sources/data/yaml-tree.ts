import type { Json } from "../../core/model/index.js";
import type { Span } from "../workspace/index.js";

/** What both YAML parsers give. Offsets are into the file's text. */
export type YamlNode = YamlScalar | YamlAlias | YamlCollection | YamlReadMap;

export interface YamlScalar {
  kind: "scalar";
  start: number;
  end: number;
  anchor: string | undefined;
  /** Without quotes or escapes, but not yet a number. */
  text: string;
  value: Json;
  isPlain: boolean;
}

export interface YamlAlias {
  kind: "alias";
  start: number;
  name: string;
}

export interface YamlCollection {
  kind: "map" | "list";
  start: number;
  anchor: string | undefined;
  isFlow: boolean;
  /** In a map, keys and values by turns. Null is a place where nothing was written. */
  children: (YamlNode | null)[];
}

/** A map whose value is known already. */
export interface YamlReadMap {
  kind: "read";
  start: number;
  value: Json;
  /** Found when they are first asked for. */
  members(): Span["members"];
}

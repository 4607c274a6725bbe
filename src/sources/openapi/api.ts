import type { Diagnostic } from "../../core/model/index.js";
import { isRecord } from "../../core/model/index.js";
import type { Part } from "../workspace/index.js";
import type { References } from "./references.js";

/** One API description, with all its files. */
export interface Api {
  root: Part;
  version: "2.0" | "3.0" | "3.1" | "3.2";
  references: References;
}

export interface Operation {
  /** In upper case. */
  method: string;
  /** As written, such as `/pets/{id}`. */
  path: string;
  part: Part;
  /** The path item, which holds what its operations share. */
  item: Part;
  /** What is wrong with it. These get the tool's id, so that excluding the tool also silences them. */
  found: Diagnostic[];
}

/** The map that `part` is or refers to. Anything else that is there is reported as `subject`. */
export function mapAt({ references }: Api, part: Part, subject: string, found: Diagnostic[]): Part | undefined {
  const target = references.follow(part, found);
  if (!target?.exists) return undefined;
  if (isRecord(target.value)) return target;
  found.push(target.diagnostic("invalid-openapi", `${subject} must be a map.`, "Check the indentation here."));
  return undefined;
}

/** A description beside a `$ref` is more specific than the one behind it. */
export function descriptionOf({ references }: Api, part: Part, found: Diagnostic[]): string | undefined {
  const described = part.at("description").exists ? part : references.follow(part);
  return described && references.prose(described.at("description"), found);
}

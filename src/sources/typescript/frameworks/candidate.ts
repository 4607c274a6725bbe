import type { Node } from "oxc-parser";
import type { Site } from "../modules/index.js";
import type { ToolDraft } from "../tools/index.js";
import type { Env } from "../values/index.js";

/** Code that looks as if it declares tools. */
export interface Candidate {
  site: Site;
  /**
   * A registration hands a tool to a server or a model, and so has the last word on it. An offer hands over tools that
   * are complete already, so its drafts have only names.
   */
  kind: "definition" | "registration" | "offer";
  /** It hands them to an MCP server. */
  isServed?: boolean;
  /** What it declares when its variables have the values of `env`. */
  read(env: Env): ToolDraft[];
}

/** A draft, with how it came about. */
export interface Occurrence extends ToolDraft {
  candidate: Candidate;
  /** The objects that its values came from, then the calls that lead to it, outermost first. */
  trail: Site[];
  /** The argument that gave it its name. */
  namedAt?: Site;
  /** The functions that were called on the way. */
  entered?: Node[];
  /** The function or file on the way that nothing uses. */
  unused?: Site;
  /** A condition on the way to it never holds. */
  isSkipped?: boolean;
}

import type { Site } from "../modules/index.js";
import type { ToolDraft } from "../tools/index.js";
import type { Env } from "../values/index.js";

/** Code that looks as if it declares tools. */
export interface Candidate {
  site: Site;
  /** A registration hands a tool to a server or a model, and so has the last word on it. */
  kind: "definition" | "registration";
  /** What it declares when its variables have the values of `env`. */
  read(env: Env): ToolDraft[];
}

/** A draft, with how it came about. */
export interface Occurrence extends ToolDraft {
  candidate: Candidate;
  /** The calls and list items that its values came from, outermost first. */
  trail: Site[];
}

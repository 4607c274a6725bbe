import type { Compilation, LinkOptions } from "./link.js";
import { openText } from "./open.js";
import type { CommonOptions } from "./options.js";
import { Project } from "./project.js";

export type CompileOptions = CommonOptions & LinkOptions;

/** Opens, reads and links an INPUT; without one, the default catalog. Writes nothing. */
export function compile(input?: string, options: CompileOptions = {}): Promise<Compilation> {
  return new Project(options).compile(input, options);
}

/** Compiles a catalog or tool list that is already in memory. `name` stands for its file in diagnostics. */
export function compileValue(value: unknown, name = "tools", options: CompileOptions = {}): Promise<Compilation> {
  const project = new Project(options);
  return project.compile(openText(JSON.stringify(value, null, 2), name, project.cwd), options);
}

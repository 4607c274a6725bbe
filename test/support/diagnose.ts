import { compile } from "../../src/pipeline/compile.js";
import { project } from "./cli.js";

/** Compiles a catalog, given as text or as data, with other files beside it. */
export function compileCatalog(catalog, files = {}) {
  return compile(undefined, { cwd: project({ "tool_catalog.yaml": catalog, ...files }).dir });
}

/** `severity code line:column` for each diagnostic. */
export function brief({ diagnostics }) {
  return diagnostics.map(({ severity, code, line, column }) => `${severity} ${code} ${line}:${column}`);
}

export const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code);

/** A catalog entry that draws no diagnostic. */
export const tool = (description, properties = {}, rest = {}) => ({
  description,
  schema: { type: "object", properties },
  ...rest,
});

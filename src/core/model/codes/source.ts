import { error, note, warning } from "./severity.js";

export const SOURCE_CODES = {
  "dynamic-schema": error("A tool's schema, or a parameter or type in it, is only known at run time."),
  "dynamic-value": warning("A text, default or bound is only known at run time. `…` stands for unknown text."),
  "dynamic-name": warning("A tool's name is only known at run time, so the tool is left out."),
  "conditional-tool": note("Whether a tool is offered is decided at run time. It is read as offered."),
  "unregistered-tool": note("A tool is defined, but the server does not register it, so it is left out."),
  "guessed-version": warning("Nothing says which version of a library the code uses, and the schemas depend on it."),
  "inexpressible-refinement": warning("The code checks something that JSON Schema cannot say, such as `.refine()`."),
  "untyped-parameter": warning("A parameter has no type, so it accepts any value."),
  "mounted-server": warning("A Python server is mounted under a prefix, which the ids of its tools do not get."),
  "invalid-doc-tag": warning("A doc tag is misspelt, has a bad value, names no parameter, or marks nothing."),
};

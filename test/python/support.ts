import { basename, dirname } from "node:path";
import { dedent } from "../../src/sources/python/evaluate/text.js";
import { createPythonReader } from "../../src/sources/python/index.js";
import { Workspace } from "../../src/sources/workspace/workspace.js";
import { project } from "../support/cli.js";

export const dedented = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, dedent(String(text)).replace(/^\n/, "")]));

/** Builds a project with the real command line. Without a catalog of its own, all its Python files are sources. */
export function build(files) {
  const folder = project({ "tool_catalog.yaml": "sources: ['**/*.py']", ...dedented(files) });
  const { status, json } = folder.run("build", "--format", "json", "--target", "mcp", "--level", "none");
  const listed = status === 0 ? folder.readJson("dist-manifests/gpt_tools_manifest.json").tools : [];
  const diagnostics = json.diagnostics.filter(
    ({ code }) => !/^(missing-usage|similar-descriptions|no-baseline)$/.test(code),
  );
  return {
    folder,
    status,
    diagnostics,
    found: diagnostics.map(brief),
    tools: Object.fromEntries(listed.map((tool) => [tool.tool_id, tool])),
  };
}

const brief = ({ severity, code, file, line, column }) => `${file}:${line}:${column} ${severity} ${code}`;

/** The reader alone, on files in memory: for tests that read thousands. `touched` counts its look-ups of files. */
export function read(files) {
  const texts = new Map(Object.entries(files).map(([name, text]) => [`/project/${name}`, String(text)]));
  const folders = new Set(
    [...texts.keys()].flatMap((path) => [...path.matchAll(/(?<=.)\//g)].map(({ index }) => path.slice(0, index))),
  );
  let touched = 0;
  const tree = {
    stat(path) {
      touched++;
      return texts.has(path) || folders.has(path) ? { isDirectory: folders.has(path), size: 1 } : undefined;
    },
    list: (folder) =>
      [...texts.keys(), ...folders].filter((path) => dirname(path) === folder).map((path) => basename(path)),
    read: (path) => Buffer.from(texts.get(path)),
    realPath: (path) => path,
  };
  const workspace = new Workspace(tree, "/project", "/project");
  const sources = [...texts.keys()]
    .filter((path) => path.endsWith(".py"))
    .flatMap((path) => workspace.load(path) ?? []);
  const tools = sources.map(createPythonReader(workspace, sources)).flatMap(({ declarations }) => declarations);
  const diagnostics = [...workspace.diagnostics, ...tools.flatMap(({ gaps }) => gaps.map((gap) => gap.diagnostic))];
  return {
    tools,
    unread: workspace.unread,
    diagnostics,
    codes: [...new Set(diagnostics.map(({ code }) => code))],
    touched,
  };
}

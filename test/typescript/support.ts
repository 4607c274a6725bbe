import { compile } from "../../src/pipeline/compile.js";
import { createTypeScriptReader } from "../../src/sources/typescript/index.js";
import { Workspace } from "../../src/sources/workspace/workspace.js";
import { project } from "../support/cli.js";

/** Compiles source files under a catalog that lists them all. One text stands for `tools.ts`. */
export async function read(sources, catalog = {}) {
  const files = typeof sources === "string" ? { "tools.ts": sources } : sources;
  const { dir } = project({
    "package.json": { dependencies: { zod: "^4.0.0" } },
    ...files,
    "tool_catalog.yaml": { sources: ["**/*.{ts,js,cjs}"], ...catalog },
  });
  const compilation = await compile(undefined, { cwd: dir, lint: false });
  const tools = Object.fromEntries((compilation.manifest?.tools ?? []).map((tool) => [tool.tool_id, tool]));
  // Each finding as `severity code: the code that it points at`.
  const findings = compilation.diagnostics.map((found) => {
    const text = compilation.sourceLine(found)?.slice(found.column - 1) ?? "";
    return `${found.severity} ${found.code}: ${/^[\w@.$]*/.exec(text)[0]}`;
  });
  return {
    tools,
    ids: Object.keys(tools),
    findings,
    manifest: compilation.manifest,
    diagnostics: compilation.diagnostics,
    unread: compilation.manifest?.unread ?? [],
  };
}

/** The reader alone, on files in memory. `reads` counts how often the file tree was asked anything. */
export function readInMemory(files) {
  const texts = new Map(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]));
  const find = (path) => texts.get(path.replaceAll("\\", "/").replace(/^.*?\/app\//, ""));
  let reads = 0;
  const tree = {
    stat(path) {
      reads++;
      return find(path) && { isDirectory: false, size: find(path).length };
    },
    read: find,
  };
  const workspace = new Workspace(tree, "/app", "/app");
  const sources = [...texts.keys()].flatMap((name) => workspace.load(`/app/${name}`) ?? []);
  const declarations = sources.map(createTypeScriptReader(workspace, sources)).flatMap((one) => one.declarations);
  const gaps = declarations.flatMap(({ gaps = [] }) => gaps.map(({ diagnostic }) => diagnostic));
  const unread = declarations.flatMap(({ id, unread = [] }) => unread.map((one) => ({ ...one, tool: id })));
  return {
    declarations,
    diagnostics: [...workspace.diagnostics, ...gaps],
    unread: [...unread, ...workspace.unread],
    reads,
  };
}

export const ZOD = 'import { z } from "zod";';
export const STRING = { type: "string" };
export const NUMBER = { type: "number" };

export function object(properties, required = Object.keys(properties)) {
  return { type: "object", properties, ...(required.length > 0 && { required }) };
}

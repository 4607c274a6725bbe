import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { parseSync } from "oxc-parser";
import { expect, test } from "vitest";
import { repository } from "../support/cli.js";
import { filesIn } from "../support/folder.js";

/** The picture in docs/architecture.md, from the top. */
const LAYERS = [
  ["cli/", "index.ts", "library.ts"],
  ["commands/", "serve/", "adapters/"],
  ["report/", "generate/"],
  ["pipeline/"],
  ["sources/"],
  ["host/"],
  ["core/index.ts"],
  ["core/runtime/"],
  ["core/link/", "core/rules/"],
  ["core/diff/", "core/compress/", "core/targets/", "core/prompts/", "core/select/"],
  ["core/schema/"],
  ["core/model/"],
];

/** These only group folders, and each of those has its own index. */
const GROUPS = ["core", "host", "adapters"];

const depthOf = (file) => LAYERS.findIndex((layer) => layer.some((start) => file.startsWith(start)));

const modules = filesIn(join(repository, "src"))
  .filter((file) => file.endsWith(".ts"))
  .map((file) => ({ file, text: readFileSync(join(repository, "src", file), "utf8") }));

const edges = modules.flatMap(({ file, text }) => {
  const { staticImports, staticExports, dynamicImports } = parseSync(file, text).module;
  const requests = [
    ...staticImports.map(({ moduleRequest, entries }) => [moduleRequest.value, entries]),
    ...staticExports.flatMap(({ entries }) => entries.map((entry) => [entry.moduleRequest?.value, [entry]])),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => [/^"(.*)"$/.exec(text.slice(start, end))?.[1]]),
  ].filter(([request]) => request !== undefined);
  return requests.map(([request, entries]) => ({
    file,
    target: request.startsWith(".") ? posix.join(posix.dirname(file), request).replace(/\.js$/, ".ts") : request,
    isOurs: request.startsWith("."),
    isLazy: entries === undefined,
    isRun: entries?.some(({ isType }) => !isType) ?? true,
  }));
});
const ours = edges.filter(({ isOurs, target }) => isOurs && !target.startsWith("../schemas/"));
const shown = (list) => [...new Set(list.map(({ file, target }) => `${file} → ${target}`))];

/** The same import, seen from the innermost folder that holds both ends: each end is a file or a folder in it. */
function betweenSiblings({ file, target }) {
  const [from, to] = [file.split("/"), target.split("/")];
  const length = from.findIndex((name, index) => name !== to[index]) + 1;
  return { file: from.slice(0, length).join("/"), target: to.slice(0, length).join("/") };
}

/** The links that are left when those that start or end a chain are peeled away. */
function inCircles(links) {
  const [importers, imported] = [new Set(links.map(({ file }) => file)), new Set(links.map(({ target }) => target))];
  const rest = links.filter(({ file, target }) => importers.has(target) && imported.has(file));
  return rest.length === links.length ? shown(rest) : inCircles(rest);
}

test("imports point down the picture", () => {
  expect(modules.filter(({ file }) => depthOf(file) < 0).map(({ file }) => file)).toEqual([]);
  expect(ours.length).toBeGreaterThan(modules.length);
  expect(shown(ours.filter(({ file, target }) => depthOf(target) < depthOf(file)))).toEqual([]);
});

test("a folder is imported through its index, unless one module of it is loaded on first use", () => {
  const bypasses = (edge) => {
    const entered = betweenSiblings(edge).target;
    const folder = GROUPS.includes(entered) ? edge.target.split("/", 2).join("/") : entered;
    return !folder.endsWith(".ts") && edge.target !== `${folder}/index.ts`;
  };
  expect(shown(ours.filter((edge) => !edge.isLazy && bypasses(edge)))).toEqual([]);
});

test("nothing imports in a circle, at any depth", () => {
  // Two files of one folder may name each other's types. A folder may not be in a circle even for a type.
  const counted = ours.filter(
    (edge) => edge.isRun || Object.values(betweenSiblings(edge)).some((end) => !end.endsWith(".ts")),
  );
  expect(inCircles(counted.map(betweenSiblings))).toEqual([]);
});

test("only host/ touches files and processes", () => {
  const touching = edges.filter(({ target }) => /^(node:)?(fs|child_process)/.test(target));
  expect(touching.length).toBeGreaterThan(0);
  expect(shown(touching.filter(({ file }) => !file.startsWith("host/")))).toEqual([]);
});

test("core/ is portable: it imports only packages that run anywhere", () => {
  const packages = edges.filter(({ file, isOurs }) => file.startsWith("core/") && !isOurs);
  const portable = /^(@eslint-community\/regexpp|ajv-formats\/dist\/formats.js|diff|@noble\/hashes|stemmer)(\/|$)/;
  expect(shown(packages.filter(({ target }) => !portable.test(target)))).toEqual([]);
});

test("only cli/ prints or exits", () => {
  const printing = modules.filter(({ text }) =>
    /\bconsole\.\w+\(|process\.(exit|stdout\.write|stderr\.write)/.test(text),
  );
  expect(new Set(printing.map(({ file }) => file.split("/")[0]))).toEqual(new Set(["cli"]));
});

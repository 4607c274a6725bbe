import { readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { parseSync, Visitor } from "oxc-parser";
import { expect, test } from "vitest";
import { repository } from "../support/cli.js";

/** A source plug-in only passes these on, so what is inside them may change. */
const OPAQUE = ["CatalogPart", "Declaration"];

const modules = new Map();

/** A declaration file's exports and imports, as `name → [file, name there]`, and the types that each declaration names. */
function moduleAt(file) {
  if (modules.has(file)) return modules.get(file);
  // Only toolreg makes a Registry or a Toolset.
  const { body } = parseSync(file, readFileSync(file, "utf8").replace(/^ +constructor\(.*\);$/gm, "")).program;
  const [links, declared, stars, references] = [new Map(), new Map(), [], []];
  const note = ({ name, start }) => references.push({ name, start });
  new Visitor({
    TSTypeReference: (node) => note(node.typeName),
    TSInterfaceHeritage: (node) => note(node.expression),
  }).visit({ type: "Program", body });
  for (const node of body) {
    const from = node.source?.value.startsWith(".") && resolve(dirname(file), node.source.value.replace(/js$/, "d.ts"));
    if (from && node.type === "ExportAllDeclaration") stars.push(from);
    for (const { local, imported, exported } of (from && node.specifiers) || []) {
      links.set((exported ?? local).name, [from, (imported ?? local).name]);
    }
    const { id } = node.declaration ?? node;
    const inside = references.filter(({ start }) => start > node.start && start < node.end);
    if (OPAQUE.includes(id?.name)) inside.length = 0;
    if (id)
      declared.set(id.name, {
        file,
        name: id.name,
        isExported: "declaration" in node,
        uses: inside.map(({ name }) => name),
      });
  }
  return modules.set(file, { links, declared, stars }).get(file);
}

function declarationOf(file, name) {
  const { links, declared, stars } = moduleAt(file);
  if (links.has(name)) return declarationOf(...links.get(name));
  return declared.get(name) ?? stars.map((star) => declarationOf(star, name)).find(Boolean);
}

function exportsOf(file) {
  const { links, declared, stars } = moduleAt(file);
  const own = file.endsWith("index.d.ts") ? [...links.keys(), ...declared.keys()] : [...declared.keys()];
  return [...own.flatMap((name) => declarationOf(file, name) ?? []), ...stars.flatMap(exportsOf)];
}

test.each(["index.d.ts", "core/index.d.ts"])("%s exports each type that its exports refer to", (entry) => {
  const exported = new Set(exportsOf(join(repository, "dist", entry)));
  const reached = new Set(exported);
  for (const { file, uses } of reached) for (const name of uses) reached.add(declarationOf(file, name) ?? { uses: [] });
  expect(exported.size).toBeGreaterThan(20);
  const missing = [...reached].filter((type) => type.isExported && !exported.has(type));
  expect(missing.map(({ file, name }) => `${relative(repository, file)}: ${name}`).sort()).toEqual([]);
});

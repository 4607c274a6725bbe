import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { editCatalog } from "../../src/commands/edit-catalog.js";
import { editData } from "../../src/sources/data/edit.js";

const waiver = { path: ["waivers"], append: { id: "a1", reason: "no" } };
const level = { path: ["tools", "a", "level"], value: "lean" };
const item = '{ id: a1, reason: "no" }';

test.each([
  ["a new section", "name:   x # c\n", waiver, `name:   x # c\nwaivers:\n  - ${item}\n`],
  [
    "sections set apart",
    "a: 1\n\nb:\n  c: 2\n  # d: 3\n",
    waiver,
    `a: 1\n\nb:\n  c: 2\n  # d: 3\n\nwaivers:\n  - ${item}\n`,
  ],
  [
    "a list at the margin",
    "waivers:\n- id: b # c\n\n# d\nz: 1",
    waiver,
    `waivers:\n- id: b # c\n- ${item}\n\n# d\nz: 1`,
  ],
  ["a blank value", "waivers: # none\nz: 1\n", waiver, `waivers: # none\n  - ${item}\nz: 1\n`],
  ["an empty flow list", "waivers: []\n", waiver, `waivers: [${item}]\n`],
  ["only comments", "# c", waiver, `# c\nwaivers:\n  - ${item}\n`],
  ["the later document", "a: 1\n---\nwaivers: [b]\n", waiver, `a: 1\n---\nwaivers: [b, ${item}]\n`],
  [
    "after a block scalar",
    "tools:\n    a:\n        d: |\n          x\n\n    b: {}\n",
    level,
    "tools:\n    a:\n        d: |\n          x\n        level: lean\n\n    b: {}\n",
  ],
  ["a flow map", "tools: { a: { d: x } }", level, "tools: { a: { d: x, level: lean } }"],
  ["a missing parent", "tools:\n  b: {}\n", level, "tools:\n  b: {}\n  a:\n    level: lean\n"],
  ["a replaced value", "tools:\n  a:\n    level: none # c\n", level, "tools:\n  a:\n    level: lean # c\n"],
  ["text on two lines", "a: 1\n", { path: ["a"], value: "x\ny" }, 'a: "x\\ny"\n'],
  ["a removed item", "w:\n  - a: 1\n    b: 2\n  # c\n  - d\n", { path: ["w", 0], remove: true }, "w:\n  # c\n  - d\n"],
  ["the last item", "a: 1\n\nw:\n  - d\n\nz: 1\n", { path: ["w", 0], remove: true }, "a: 1\n\nz: 1\n"],
  ["a removed flow item", "w: [a, b, c]", { path: ["w", 2], remove: true }, "w: [a, b]"],
  ["nothing to remove", "a: 1\n", { path: ["w", 0], remove: true }, "a: 1\n"],
])("YAML: %s", (_, text, edit, expected) => {
  expect(editData(text, [edit], "yaml")).toBe(expected);
});

test("JSON keeps its comments and indentation", () => {
  expect(editData('{\n    // c\n    "tools": {\n        "a": {}\n    }\n}\n', [level], "json")).toBe(
    '{\n    // c\n    "tools": {\n        "a": {\n            "level": "lean"\n        }\n    }\n}\n',
  );
});

test.each(["tools:\n  a: &x { d: 1 }\n  b: *x\n", "tools:\n  b: &x { d: 1 }\n  a: *x\n"])(
  "an edit that would reach another tool through an anchor is refused",
  (text) => expect(() => editData(text, [level], "yaml")).toThrow("without changing something else"),
);

test.each(["utf8", "utf16le"])("a file keeps its byte order mark and line endings in %s", async (encoding) => {
  const folder = mkdtempSync(join(tmpdir(), "edit-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "catalog.yaml");
  writeFileSync(path, "\uFEFFa: é\r\n", encoding);
  await editCatalog(path, [{ path: ["b"], value: 2 }]);
  expect(readFileSync(path, encoding)).toBe("\uFEFFa: é\r\nb: 2\r\n");
});

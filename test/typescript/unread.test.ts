import { expect, test } from "vitest";
import { readInMemory } from "./support.js";

const PRELUDE = `import { z } from "zod/v4"; import { PRESETS, load } from "some-package";
  const server = new McpServer({ name: "x", version: "1" });\n`;
const HANDLER = "async () => { return work(); }";
const tool = (shape, name = "a") =>
  `server.registerTool("${name}", { description: "Does it.", inputSchema: ${shape} }, ${HANDLER});`;
const DEFINED = ["a", "b"]
  .map((name) => `const ${name} = { name: "${name}", description: "Does it.", inputSchema: {}, handler: ${HANDLER} };`)
  .join("\n");

function digests(source) {
  const { unread } = readInMemory({ "tools.ts": PRELUDE + source });
  return unread.map(({ tool, field, digest }) => `${tool}/${field}/${digest}`).sort();
}

// Each is a program, and an edit that changes only what could not be read.
const CASES = [
  ["a known part beside an unknown", tool('{ m: z.enum(["off", ...Object.keys(PRESETS)]) }'), '"off", ', ""],
  ["a constant that it uses", `const LIMIT = 5; ${tool("{ n: z.number().max(load(LIMIT)) }")}`, "5", "4"],
  [
    "the key that it is taken by",
    `const { x: max } = load(); ${tool("{ n: z.number().max(max) }")}`,
    "x: max",
    "y: max",
  ],
  [
    "a refinement's helper",
    `function isOk(n) { return n < 9 } ${tool("{ n: z.number().refine((n) => isOk(n)) }")}`,
    "9",
    "8",
  ],
  [
    "the parameter that a check is on",
    `const checked = z.string().refine(load); ${tool("{ p: checked, q: z.string() }")}`,
    "q: z.string()",
    "q: checked",
  ],
  ["the rest of an unreadable schema", tool("{ p: load(), q: z.string().optional() }"), ".optional()", ""],
  ["the other branch", tool("process.env.X ? { p: z.number().max(5) } : {}"), "max(5)", "max(4)"],
  [
    "the argument of a wrapper",
    `const add = (name, key) => { ${tool("{ n: z.number().max(load(key)) }").replace('"a"', "name")} }; add("a", "x")`,
    '"x")',
    '"y")',
  ],
  ["a condition", `if (load("on")) ${tool("{}")}`, "if (", "if (!"],
  ["a guard around a caller", `function add() { ${tool("{}")} } if (load("on")) add()`, '"on"', '"off"'],
  [
    "a list that a package filters",
    `${DEFINED} for (const t of load([a, b])) server.registerTool(t.name, t, t.handler)`,
    "[a, b]",
    "[a]",
  ],
  [
    "what a registry is given",
    `${DEFINED} class Registry { all = []; put(t) { this.all.push(t) } } const r = new Registry(); r.put(a); r.put(b);
     for (const t of r.all) server.registerTool(t.name, t, t.handler)`,
    "r.put(b);",
    "",
  ],
  [
    "a later update",
    `const t = ${tool("{}")} t.update({ paramsSchema: { p: z.string().max(5) } })`,
    "max(5)",
    "max(4)",
  ],
  [
    "a spread into the configuration",
    `server.registerTool("a", { description: "A.", inputSchema: {}, ...load(1) }, ${HANDLER})`,
    "load(1)",
    "load(2)",
  ],
];

test.each(CASES)("the digest covers %s, but no comment, layout or handler", (_, source, from, to) => {
  const before = digests(source);
  expect(before).not.toEqual([]);
  expect(digests(source.replace(from, to))).not.toEqual(before);
  const restyled = source
    .replaceAll('"', "'")
    .replaceAll("(", "( /* why */\n")
    .replaceAll("return work", "log(1); return other");
  expect(digests(`// A comment.\nconst unrelated = 1;\n${restyled}`)).toEqual(before);
});

test("an edit to one tool leaves the digests of the others alone", () => {
  const program = (shape) => `${DEFINED.replace(/(const b.*inputSchema: )\{\}/, `$1${shape}`)}
    for (const t of [a, b]) if (load(t.name)) server.registerTool(t.name, t, t.handler)`;
  const before = digests(program("{}"));
  expect(before).toHaveLength(2);
  expect(digests(program("{ q: z.string().optional() }"))).toEqual(before);
});

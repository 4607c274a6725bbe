import { expect, test } from "vitest";
import { NUMBER, object, read, STRING, ZOD } from "./support.js";

const described = (setUp, text) => `${setUp}\nserver.registerTool("t", { description: ${text} }, run);`;
const taking = (setUp, schema) => `${ZOD} ${setUp}\nserver.registerTool("t", { inputSchema: ${schema} }, run);`;

test.each([
  ["const MAX = 2 ** 3;", '"At most " + MAX + "."', "At most 8."],
  ['enum Unit { Kg = "kg", Lb = "lb" }', 'Object.values(Unit).map((u) => u.toUpperCase()).join(" or ")', "KG or LB"],
  ['import dedent from "dedent";', "dedent`\n    One\n      two\n  `", "One\n  two"],
  ["const { a: [, b = 'B'], ...rest } = { a: ['A'], c: 'C' };", "b + rest.c", "BC"],
  ["function say(n) { if (n > 1) return 'many'; return 'one' }", "say(2)", "many"],
  ["let text = 'a'; text += 'b'; if (false) text = 'c'; text = text + 'd';", "text", "abd"],
  ["let text; switch (2) { case 1: text = 'a'; break; default: text = 'b' }", "text", "b"],
  ["const words = []; for (const n of [1, 2, 3]) if (n !== 2) words.push(n);", "words.join()", "1,3"],
  ["const BYTES = 1536;", "(BYTES / 1024).toFixed(1)", "1.5"],
  ["class Texts { static find = 'Finds.' }", "Texts.find", "Finds."],
  ["const options = {};", "options.text?.long.trim() ?? 'None.'", "None."],
])("%s %s", async (setUp, text, description) => {
  expect(await read(described(setUp, text))).toMatchObject({ tools: { t: { description } }, findings: [] });
});

test("a variable is read as it is at that line", async () => {
  const { tools } = await read(
    'let text = "One."; server.tool("a", text, run); text = "Two."; server.tool("b", text, run);',
  );
  expect([tools.a.description, tools.b.description]).toEqual(["One.", "Two."]);
});

test("values are followed through every kind of module", async () => {
  const { tools, findings } = await read({
    "package.json": { imports: { "#texts": "./texts/index.js" } },
    "texts/a.json": { text: "A" },
    "texts/b.cjs": 'exports.b = void 0; exports.b = "B";',
    "texts/c.ts": 'export default "C";',
    "texts/index.ts": 'export { default as c } from "./c"; export * from "./b.cjs";',
    "tools.ts": described('import a from "./texts/a.json"; import * as all from "#texts";', "a.text + all.b + all.c"),
  });
  expect({ findings, description: tools.t.description }).toEqual({ findings: [], description: "ABC" });
});

test.each([
  ["", "z.object({ a: z.string(), b: z.string() }).omit({ b: true }).extend({ n: z.number() })"],
  ["", "{ a: z.string(), n: z.number().max(Infinity) }"],
  ["const base = z.object({ a: z.string() });", "{ ...base.shape, n: z.number() }"],
  ["const shape = { a: z.string() }; shape.n = z.number();", "shape"],
  ["const shape = {}; for (const [k, s] of [['a', z.string()], ['n', z.number()]]) shape[k] = s;", "shape"],
  [
    "const unwrap = (s) => s instanceof z.ZodObject ? s.shape : s;",
    "unwrap(z.object({ a: z.string(), n: z.number() }))",
  ],
  ['import * as mini from "zod/mini";', "mini.extend(mini.object({ a: mini.string() }), { n: mini.number() })"],
  ['const zod_1 = require("zod");', "(0, zod_1.z.object)({ a: zod_1.z.string(), n: zod_1.z.coerce.number() })"],
  ["import { x } from 'x';", "z.object({ a: z.string(), n: z.number(), x }).pick({ a: true, n: true })"],
  [
    "var ZodType = class {}; function string2(p) { return _string(ZodString, p) } function number2(p) { return _number(ZodNumber, p) }",
    "{ a: string2(), n: number2() }",
  ],
])("%s %s", async (setUp, schema) => {
  const { tools, findings } = await read(taking(setUp, schema));
  expect(findings).toEqual([]);
  expect(tools.t.input_schema).toEqual(object({ a: STRING, n: NUMBER }));
});

test("package.json says which Zod is meant", async () => {
  const schemaUnder = async (zod) => {
    const files = { "package.json": { dependencies: { zod } }, "tools.ts": taking("", "{ a: z.string() }") };
    return (await read(files)).tools.t.input_schema;
  };
  expect(await schemaUnder("^3.23.8")).toEqual({ ...object({ a: STRING }), additionalProperties: false });
  expect(await schemaUnder("^3.25 || ^4")).toEqual(object({ a: STRING }));
});

test.each([
  ["z.string().refine((s) => s.length % 2).min(1)", "inexpressible-refinement: refine", { ...STRING, minLength: 1 }],
  ["z.string().superRefine(check)", "inexpressible-refinement: superRefine", STRING],
  ["z.string().check((ctx) => {})", "inexpressible-refinement: check", STRING],
  ["z.string().regex(/a/i)", "inexpressible-refinement: ", { ...STRING, pattern: "a" }],
  ["z.string().pipe(z.email())", "inexpressible-refinement: pipe", STRING],
  ["z.instanceof(Blob)", "inexpressible-refinement: z.instanceof", {}],
  ["z.date()", "inexpressible-refinement: z.date", { ...STRING, format: "date-time" }],
  ["z.number().max(limit()).min(1)", "dynamic-value: limit", { ...NUMBER, minimum: 1 }],
  ["z.string().default(() => crypto.randomUUID())", "dynamic-value: crypto.randomUUID", STRING],
  ["z.enum(await regions())", "dynamic-value: regions", STRING],
  ['z.string().describe("Under " + os.homedir())', "dynamic-value: os.homedir", { ...STRING, description: "Under …" }],
  ["process.env.WIDE ? z.number() : z.string()", "dynamic-value: process.env.WIDE", STRING],
])("%s is usable, with a warning", async (member, finding, schema) => {
  const { tools, findings } = await read(taking("const Base = z.object({});", `Base.extend({ a: ${member} }).shape`));
  expect(findings).toEqual([`warning ${finding}`]);
  expect(tools.t.input_schema.properties.a).toEqual(schema);
});

test.each([
  ["z.object({ a: z.string() }).refine(ok).shape"],
  ["z.toJSONSchema(z.object({ a: z.string().refine(ok) }))"],
  ['{ type: "object", properties: z.toJSONSchema(z.object({ a: z.string().refine(ok) })).properties }'],
  ["z.object({}).merge(z.object({ a: z.array(z.lazy(() => z.string().refine(ok))) }))"],
])("a refinement is not lost in %s", async (schema) => {
  expect((await read(taking("", schema))).findings).toEqual(["warning inexpressible-refinement: refine"]);
});

test.each([
  ["", "loadSchema()", "loadSchema"],
  ['import { Id } from "shared";', "{ a: z.string(), id: Id }", "Id"],
  ['import { Id } from "shared";', "{ id: Id }", "Id"],
  ['import { extra } from "shared";', "z.object({ a: z.string(), ...extra })", "extra"],
  ['import { extra } from "shared";', '{ type: "object", properties: { ...extra } }', "extra"],
  ['import * as v from "yup";', "v.object({})", "v.object"],
  ["", "{ a: z.string().shout() }", "shout"],
  ["", 'z.object({ a: z.string() }).parse("x")', "parse"],
  ["const shape = { a: z.string() }; onLogin(() => { shape.b = z.string() });", "shape", "shape.b"],
  ["const shape = { a: z.string() }; function more(s) { s.b = z.string() } more(shape);", "shape", "more"],
  ["const a = b, b = a;", "a", "a"],
])("%s %s is an error at the expression", async (setUp, schema, culprit) => {
  expect((await read(taking(setUp, schema))).findings).toEqual([`error dynamic-schema: ${culprit}`]);
});

test("a refinement on a wrapper is not blamed on the schema inside it", async () => {
  const setUp = 'import * as z3 from "zod/v3"; const Plain = z3.object({ a: z3.string() });';
  expect((await read(taking(setUp, "Plain.refine(ok).innerType()"))).findings).toEqual([]);
});

test("a converter of the project's own that cannot be followed gives way to Zod's", async () => {
  const own = "const toJsonSchema = (schema) => ({ type: 'object', properties: walk(schema._def) });";
  const { tools, findings } = await read(taking(own, "toJsonSchema(z.object({ a: z.string() }))"));
  expect(findings).toEqual(["warning dynamic-value: toJsonSchema"]);
  expect(tools.t.input_schema).toEqual(object({ a: STRING }));
});

test.each([
  ["/** @tool */ function t(a: Foreign, b: string) {}"],
  [taking("", "{ a: z.enum(load()), b: z.string() }")],
])("the catalog's schema is not held against one that was read in part: %s", async (source) => {
  const schema = object({ a: { ...STRING, enum: ["x"] }, b: STRING });
  expect(await read(source, { tools: { t: { schema } } })).toMatchObject({
    tools: { t: { input_schema: schema } },
    findings: [],
  });
});

test("the catalog can give what the code cannot", async () => {
  const source = 'server.registerTool("t", { description: load(), inputSchema: load() }, run);';
  expect((await read(source)).findings).toEqual(["warning dynamic-value: load", "error dynamic-schema: load"]);
  const t = { description: "Given.", schema: object({ a: STRING }) };
  expect(await read(source, { tools: { t } })).toMatchObject({
    tools: { t: { input_schema: t.schema } },
    findings: [],
  });
});

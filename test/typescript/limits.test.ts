import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Interpreter } from "../../src/sources/typescript/evaluate/interpreter.js";
import { readInMemory, ZOD } from "./support.js";

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index, index + 1)).join("\n");
const register = (schema) => `server.registerTool("t", { inputSchema: ${schema} }, run);`;
const MARKED = "/** @tool */ function t(a: T0, b: string) {}";

test.each([
  ["endless recursion", `const f = (n) => f(n + 1); ${register("f(0)")}`],
  ["exponential recursion", `const f = (n) => n < 2 ? 1 : f(n - 1) + f(n - 2); ${register("f(90)")}`],
  [
    "recursion through deep statements",
    `function f() { ${"{".repeat(1000)} return f() ${"}".repeat(1000)} } ${register("f()")}`,
  ],
  ["a long chain of constants", `${lines(5000, (a, b) => `const c${a} = c${b};`)} ${register("c0")}`],
  ["a text that doubles", `${lines(60, (a, b) => `const c${a} = c${b} + c${b};`)} const c60 = "x"; ${register("c0")}`],
  [
    "a list that doubles",
    `${lines(60, (a, b) => `const c${a} = [...c${b}, ...c${b}];`)} const c60 = [1]; ${register("{ a: z.union(c0) }")}`,
  ],
  [
    "JSON that doubles",
    `${lines(60, (a, b) => `const c${a} = { anyOf: [c${b}, c${b}] };`)} const c60 = {}; ${register("c0")}`,
  ],
  [
    "Zod that doubles",
    `${lines(40, (a, b) => `const c${a} = z.object({ a: c${b}, b: c${b} });`)} const c40 = z.string(); ${register("c0")}`,
  ],
  ["Zod that never ends", `const f = () => z.object({ a: z.lazy(f) }); ${register("f()")}`],
  ["a long chain of calls", register(`{ a: z.string()${".optional()".repeat(2000)} }`)],
  ["a class that extends itself", `class A extends A { static s = A.s } ${register("A.s")}`],
  [
    "a type that doubles",
    `${lines(60, (a, b) => `type T${a} = { a: T${b}; b: T${b} };`)} type T60 = string; ${MARKED}`,
  ],
  ["a long chain of aliases", `${lines(5000, (a, b) => `type T${a} = T${b};`)} ${MARKED}`],
  ["a generic that grows", `type G<T> = { next: G<T[]> }; type T0 = G<string>; ${MARKED}`],
])("%s ends in an error, and the next tool is still read", (_, source) => {
  const { declarations, diagnostics } = readInMemory({
    "a.ts": `${ZOD} ${source} server.tool("next", { a: z.string() }, run);`,
  });
  expect(diagnostics).toContainEqual(expect.objectContaining({ code: "dynamic-schema", tool: "t" }));
  expect(declarations.find(({ id }) => id === "next").fields.input_schema.required).toEqual(["a"]);
});

test("patterns that backtrack for ever are never tried", () => {
  const text = `"${"a".repeat(80)}!"`;
  const { declarations } = readInMemory({
    "a.ts": `import { z } from "zod/v3"; ${register(`{ a: z.string().regex(/^(a+)+$/).default(${text}).describe(${text}.replace(/(a+)+$/, "")) }`)}`,
  });
  expect(declarations[0].fields.input_schema.properties.a.pattern).toBe("^(a+)+$");
});

test("import loops end, and a long chain of re-exports does not overflow", () => {
  const chain = Array.from({ length: 3000 }, (_, index) => [
    `m${index}.ts`,
    `export * from "./m${(index + 1) % 3000}"; export { Named } from "./m${(index + 1) % 3000}";`,
  ]);
  const { diagnostics } = readInMemory({
    ...Object.fromEntries(chain),
    "a.ts": `import { shape, T0, Named } from "./m0"; ${register("shape")} /** @tool */ function u(a: T0, b: Named) {}`,
  });
  expect(diagnostics.map(({ code, tool }) => `${code} ${tool}`).sort()).toEqual(
    ["t", "u", "u"].map((id) => `dynamic-schema ${id}`),
  );
});

test("ten times the tools and files take ten times the work", () => {
  const workFor = (count) => {
    const files = Array.from({ length: count }, (_, index) => [
      `t${index}.ts`,
      `import { add } from "./add";
       export function register(name) { add(name, { type: "object" }) }
       register("a${index}");
       /** @tool */ function b${index}(a: string) {}`,
    ]);
    const spend = vi.spyOn(Interpreter.prototype, "spend");
    const { declarations, reads } = readInMemory({
      ...Object.fromEntries(files),
      "add.ts": "export const add = (name, inputSchema) => server.registerTool(name, { inputSchema }, run);",
    });
    const steps = spend.mock.calls.reduce((sum, [amount]) => sum + amount, 0);
    spend.mockRestore();
    expect(declarations).toHaveLength(2 * count);
    return steps + reads;
  };
  expect(workFor(300) / workFor(30)).toBeLessThan(11);
});

function expectOnlyDiagnostics(text) {
  const { declarations, diagnostics } = readInMemory({ "a.ts": text });
  for (const { id, fields } of declarations)
    expect([typeof id, typeof JSON.stringify(fields)]).toEqual(["string", "string"]);
  for (const found of diagnostics)
    expect(found).toMatchObject({ file: "a.ts", line: expect.any(Number), fix: expect.any(String) });
}

const runs = (numRuns) => ({ seed: 5, numRuns: numRuns * Number(process.env.TOOLREG_FUZZ ?? 1) });
const oneOf = (words) => fc.constantFrom(...words.split(" "));

test("damaged source gives tools and diagnostics, and never throws", () => {
  const paths = [
    "../interop/fixtures/typescript/mcp.ts",
    "../interop/fixtures/typescript/schemas.ts",
    "../../catalogs/tools/help-centre.ts",
  ];
  const samples = paths.map((path) => readFileSync(new URL(path, import.meta.url), "utf8").split(/(\w+|"[^"\n]*")/));
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(fc.constantFrom(...samples), edits, (sample, swaps) => {
      const parts = [...sample];
      // Words sit at the odd places. Swapping them mostly keeps the syntax valid, so that evaluation is reached.
      for (const [to, from] of swaps) parts[(to % (parts.length - 1)) | 1] = sample[(from % (parts.length - 1)) | 1];
      expectOnlyDiagnostics(parts.join(""));
    }),
    runs(120),
  );
});

test("any expression and any type give tools and diagnostics, and never throw", () => {
  const method = oneOf(
    "object array enum union literal lazy record tuple optional default describe meta min regex extend pick merge pipe " +
      "check shape options value map filter join slice split repeat replace reduce at keys entries fromEntries assign " +
      "toJSONSchema discriminatedUnion Object Optional stringify constructor __proto__ toString length",
  );
  const { expression, type } = fc.letrec((tie) => {
    const [e, t] = [tie("expression"), tie("type")];
    const form = (parts, write) => fc.tuple(...parts).map((values) => write(...values));
    return {
      expression: fc.oneof(
        { maxDepth: 4 },
        oneOf(
          'z z z3 Type Object JSON a b f C this x process.env.A null undefined (1) (-1) NaN "s" "" /a/ z.string() z3.string() z.object({})',
        ),
        form([e, method, fc.array(e, { maxLength: 2 })], (target, name, args) => `${target}.${name}(${args})`),
        form(
          [oneOf("z z3 Type Object"), method, fc.array(e, { maxLength: 2 })],
          (target, name, args) => `${target}.${name}(${args})`,
        ),
        form([e, method], (target, name) => `${target}?.${name}`),
        form([e, oneOf("+ ?? && === in instanceof ,"), e], (left, operator, right) => `(${left} ${operator} ${right})`),
        form([e, e, e], (test, yes, no) => `(${test} ? ${yes} : ${no})`),
        form([e, e], (item, rest) => `[${item}, ...${rest}]`),
        form([method, e, e], (key, value, rest) => `({ ${key}: ${value}, ...${rest} })`),
        form([e], (body) => `((x) => ${body})`),
        form([e, e], (callee, argument) => `${callee}(${argument})`),
      ),
      type: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom("z.infer<typeof a>", ...'string never null any A B<A> "k" 1 Date {} []'.split(" ")),
        form(
          [oneOf("Partial Pick Omit Record Exclude Array B"), t, t],
          (name, first, second) => `${name}<${first}, ${second}>`,
        ),
        form([t, oneOf("| &"), t], (left, operator, right) => `(${left} ${operator} ${right})`),
        form([t, t], (owner, key) => `(keyof ${owner})[${key}]`),
        form([t, t], (member, rest) => `{ k?: ${member}; [key: string]: [${rest}, ...${member}] }`),
        form([t, t], (keys, value) => `{ [K in ${keys}]: ${value} }`),
      ),
    };
  });
  fc.assert(
    fc.property(fc.array(expression, { minLength: 5, maxLength: 5 }), type, type, ([a, b, c, d, e], first, second) => {
      expectOnlyDiagnostics(`${ZOD} import * as z3 from "zod/v3"; import { Type } from "typebox";
        const a = ${a}; let b = ${b}; b.k = ${c}; function f(x) { return ${d} } class C { name = ${c}; static s = ${e} }
        for (const x of [a, b]) server.registerTool("t", { description: ${e}, inputSchema: x, annotations: ${d} }, f);
        const tools = [{ name: ${c}, description: "", parameters: { k: ${e} } }];
        server.setRequestHandler("tools/list", () => ({ tools: [${d}, ...tools] }));
        type A = ${first}; interface B<T> extends A { t: ${second} }
        /** @tool */ function g({ k = ${e} }: ${second}) {}`);
    }),
    runs(300),
  );
});

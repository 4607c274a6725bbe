import { expect, test } from "vitest";
import { NUMBER, object, read, STRING, ZOD } from "./support.js";

test("tags fill the catalog's fields", async () => {
  const { tools, findings } = await read(`
    /**
     * Refund an order, in whole
     * or in part. Ask help@example.com first.
     *
     * @tool refund_order
     * @title Refund
     * @summary Refund an order
     * @usage When goods came back.
     * @limitations Card payments only.
     * @category payments
     * @tags money, support
     * @dependencies getOrder
     * @goal Give the money back
     * @when gate 2, 3
     * @outputFormat markdown
     * @core @beta @destructive
     * @param id - The order. @pattern ^A\\d+$
     * @param cents How much.
     * @minimum 1 @integer
     * @maxLength id 12
     * @returns A receipt.
     * @example await refund("A1", 250);
     */
    export async function refund(id: string, cents = 100) {}
    /** @tool */ function getOrder() {}`);
  expect(findings).toEqual([]);
  const { digest, tokens, ...tool } = tools.refund_order;
  expect(tool).toEqual({
    tool_id: "refund_order",
    title: "Refund",
    description: "Refund an order, in whole or in part. Ask help@example.com first.",
    summary: "Refund an order",
    usage: "When goods came back.",
    limitations: "Card payments only.",
    category: "payments",
    tags: ["money", "support"],
    dependencies: ["getOrder"],
    goals: ["Give the money back"],
    when: { gate: [2, 3] },
    output_type: "markdown",
    core: true,
    stability: "experimental",
    annotations: { destructiveHint: true },
    metadata: { returns: "A receipt." },
    example_call: { input: { id: "A1", cents: 250 } },
    binding: { module: "tools.ts", function: "refund", positional: ["id", "cents"] },
    input_schema: object(
      {
        id: { ...STRING, description: "The order.", pattern: "^A\\d+$", maxLength: 12 },
        cents: { type: "integer", description: "How much.", minimum: 1, default: 100 },
      },
      ["id"],
    ),
  });
});

test.each([
  ["/** @tool */ export const find = async (q: string) => {};", { function: "find" }],
  ["/** @tool */ export default function find(q: string) {}", { function: "default" }],
  ["/** @tool */ const find = withRetry(async (q: string) => {});", { function: "find" }],
  ["/** @tool */ exports.find = function (q: string) {};", { function: "find" }],
  ["/** @tool */ function find(q: string): void; function find(q: any, n?: any) {}", { function: "find" }],
  ["const api = { /** @tool */ find(q: string) {} };", { function: "find" }],
  ["class Shop { /** @tool */ static async find(q: string) {} }", { class: "Shop", function: "find" }],
  ["class Shop { /** @tool */ find = (q: string) => {} }", { class: "Shop", function: "find" }],
  ["class Shop { /** @tool */ @logged() find(q: string) {} }", { class: "Shop", function: "find" }],
  ["class Shop { @logged() /** @tool */ find(q: string) {} }", { class: "Shop", function: "find" }],
  ["/** @tool */ function find(this: Shop, ctx: Ctx, q: string, signal?: AbortSignal) {}", { function: "find" }],
])("%s", async (source, binding) => {
  const { tools, findings } = await read(source);
  expect(findings).toEqual([]);
  expect(tools.find.input_schema).toEqual(object({ q: STRING }));
  expect(tools.find.binding).toEqual({ module: "tools.ts", ...binding, positional: ["q"] });
});

test("an only parameter that is an object holds the arguments", async () => {
  const { tools, findings } = await read(`
    const PAGE = 5 * 4;
    interface Query { /** Shared words. */ text: string; limit: number; /** @default "new" */ sort?: string }
    /**
     * @tool
     * @param query.text What to find.
     * @param limit At most this many.
     */
    function find({ text, limit = PAGE }: Query, context: RunContext<App>) {}
    /** @tool */ function label(labels: Record<string, string>) {}`);
  const properties = {
    text: { ...STRING, description: "What to find." },
    limit: { ...NUMBER, description: "At most this many.", default: 20 },
    sort: { ...STRING, default: "new" },
  };
  expect(findings).toEqual([]);
  expect(tools.find.input_schema).toEqual(object(properties, ["text"]));
  expect(tools.find.binding.positional).toBeUndefined();
  expect(tools.label.binding.positional).toEqual(["labels"]);
});

test.each([
  '{ "q": "cats" }',
  "{ q: 'cats' }",
  'find({ q: "cats" }) // three results',
  "\n * ```ts\n * const hits = await find({ q: `cats` });\n * ```",
  "\n * input: { q: cats }",
])("@example %s", async (example) => {
  const { tools } = await read(`/**\n * @tool\n * @example ${example}\n */ function find(args: { q: string }) {}`);
  expect(tools.find.example_call).toEqual({ input: { q: "cats" } });
});

test("parameters may be named like the members of every object", async () => {
  const { tools } = await read("/** @tool constructor */ function f(__proto__: string, toString: number) {}");
  expect(Object.keys(tools.constructor.input_schema.properties)).toEqual(["__proto__", "toString"]);
});

test("a marker adds to a framework's declaration, and can name it", async () => {
  const { tools, findings } = await read(`${ZOD}
    /**
     * @tool ping
     * @category health
     */
    server.registerTool(nameFromConfig(), { description: "Pings.", inputSchema: { host: z.string() } }, run);`);
  expect(findings).toEqual([]);
  expect(tools.ping).toMatchObject({
    description: "Pings.",
    category: "health",
    input_schema: object({ host: STRING }),
  });
});

test.each([
  ["/** @tool */ function f(a, b = 1) {}", "warning untyped-parameter: a"],
  ["/** @tool */ function f(at: number = Date.now()) {}", "warning dynamic-value: Date.now"],
  ["/** @tool @param b Gone. */ function f(a: string) {}", "warning invalid-doc-tag: @param"],
  ["/** @tool @param a A. @minimum few */ function f(a: number) {}", "warning invalid-doc-tag: @minimum"],
  ["/** @tool @maximum 3 */ function f(a: number) {}", "warning invalid-doc-tag: @maximum"],
  ["/** @tool @catgory x */ function f() {}", "warning invalid-doc-tag: @catgory"],
  ["/** @tool @stability shaky */ function f() {}", "warning invalid-doc-tag: @stability"],
  ["/** @tool @example f(someVariable) */ function f(a: string) {}", "warning invalid-doc-tag: @example"],
  ["// @tool\nfunction g() {}\n/** Does it. @tool\n */ function f() {}", "warning invalid-doc-tag: "],
  ["/** @tool */ const n = 1; /** @tool */ function f() {}", "warning invalid-doc-tag: @tool"],
  ["/** @tool */ function f() {}\n/** @tool */ export default () => {};", "warning dynamic-name: "],
])("%s", async (source, finding) => {
  const { ids, findings } = await read(source);
  expect(findings).toEqual([finding]);
  expect(ids).toEqual(["f"]);
});

test("the tags of other tools are left alone", async () => {
  const source = "/** @tool @throws Never. @see elsewhere @since 2 @async @public @template T */ function f() {}";
  expect((await read(source)).findings).toEqual([]);
});

test("a parameter that the source lists as injected is skipped before its type is read", async () => {
  const source = 'import type { Client } from "api"; /** @tool */ function find(service: Client, q: string) {}';
  const { tools, findings } = await read(source, { sources: [{ path: "tools.ts", injected: ["service"] }] });
  expect([Object.keys(tools.find.input_schema.properties), findings]).toEqual([["q"], []]);
});

import { expect, test } from "vitest";
import { resolveCall } from "../../src/core/targets/index.js";
import { manifestOf } from "../support/manifest.js";
import { object } from "./wire.js";

const text = { type: "string" };
const binding = { module: "app.mail", function: "search" };
const manifest = manifestOf([
  {
    tool_id: "mail.search",
    binding,
    input_schema: object(
      {
        $top: { type: "integer", maximum: 50 },
        query: text,
        folder: { type: ["string", "null"] },
        cursor: { type: ["string", "null"], default: null },
        senders: { type: "array", items: object({ address: { ...text, format: "email" }, name: text }) },
      },
      { required: ["query", "folder"], additionalProperties: false },
    ),
  },
  {
    tool_id: "tag",
    input_schema: object({ due: { type: ["string", "null"] }, note: text, labels: { type: "object" } }),
  },
]);
const resolve = (target, name, args) => resolveCall(manifest, manifest.tools, { target, name, arguments: args });

test("undoes names and keys, and gives the binding", () => {
  expect(resolve("anthropic", "mail_search", { query: "a", folder: null, _top: 5 })).toEqual({
    ok: true,
    tool_id: "mail.search",
    arguments: { query: "a", folder: null, $top: 5 },
    binding,
  });
});

test("reads a strict call's nulls as omitted, at any depth, except a required one", () => {
  const sent = { $top: null, query: "a", folder: null, cursor: null, senders: [{ address: null, name: "Al" }] };
  const { arguments: restored } = resolve("openai-chat-strict", "mail_search", JSON.stringify(sent));
  expect(restored).toStrictEqual({ query: "a", folder: null, senders: [{ name: "Al" }] });
  expect(resolve("openai-chat", "mail_search", sent).ok).toBe(false);
});

test("keeps a null that means something, and the data in an open map", () => {
  const { arguments: restored } = resolve("openai-chat-strict", "tag", { due: null, note: null, labels: { a: null } });
  expect(restored).toStrictEqual({ due: null, labels: { a: null } });
});

test("takes no evidence from the nulls that fill the other alternatives of a union", () => {
  const byId = object({ of: object({ id: text }) });
  const byName = object({ of: text, name: text }, { required: ["of", "name"] });
  const union = manifestOf([{ tool_id: "find", input_schema: { type: "object", anyOf: [byId, byName] } }]);
  const call = { target: "openai-chat-strict", name: "find", arguments: { of: { id: null }, name: null } };
  expect(resolveCall(union, union.tools, call).arguments).toStrictEqual({ of: {} });
});

test("checks what the target could not express, in the names that the model was given", () => {
  const { errors } = resolve("anthropic-strict", "mail_search", {
    _top: 99,
    folder: "a",
    senders: [{ address: "al" }],
  });
  expect(errors.map(({ code, path }) => [code, path]).sort()).toEqual([
    ["invalid-argument", "/_top"],
    ["invalid-argument", "/query"],
    ["invalid-argument", "/senders/0/address"],
  ]);
  expect(errors.map(({ message }) => message).join("\n")).toMatch(/"_top" .*50/);
});

test("suggests a tool, but only among those that may be called", () => {
  expect(resolve("anthropic", "mail_serch").errors).toEqual([
    { code: "unknown-tool", path: "", message: 'There is no tool "mail_serch". Did you mean "mail_search"?' },
  ]);
  const { errors } = resolveCall(manifest, manifest.tools.slice(1), { target: "mcp", name: "mail.search" });
  expect(errors[0].message).toBe('There is no tool "mail.search". Choose from tag.');
});

test.each(['{"note": "a', "[]", "7", [], true])("refuses the arguments %j", (args) => {
  expect(resolve("openai-chat", "tag", args).errors).toMatchObject([{ code: "malformed-arguments" }]);
});

test.each([undefined, null, "", " ", "{}"])("takes %j for no arguments", (args) => {
  expect(resolve("openai-chat", "tag", args)).toEqual({ ok: true, tool_id: "tag", arguments: {} });
});

test("survives arguments that are nested without end, or that name the prototype", () => {
  const tree = manifestOf([{ tool_id: "tree", input_schema: object({ child: { $ref: "#" } }) }]);
  const call = (args) => resolveCall(tree, tree.tools, { target: "openai-chat-strict", name: "tree", arguments: args });
  expect(call(`${'{"child":'.repeat(100_000)}7${"}".repeat(100_000)}`).ok).toBe(false);
  const { arguments: restored } = call('{"__proto__":{"admin":true}}');
  expect([Object.keys(restored), restored.admin]).toEqual([["__proto__"], undefined]);
});

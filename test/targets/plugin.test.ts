import { expect, test } from "vitest";
import { defineTarget, Registry } from "../../src/core/index.js";
import { manifestOf } from "../support/manifest.js";

const acme = defineTarget({
  name: "acme",
  description: "Acme's `functions`",
  names: { illegal: /[^a-z_]/, maxLength: 20 },
  entry: ({ name, description, schema }) => ({ id: name, about: description, input: schema }),
});
const schema = { type: "object", properties: { to: { type: "string" } }, required: ["to"] };
const manifest = manifestOf([{ tool_id: "mail.send.now", description: "Send mail.", input_schema: schema }]);

test("a registry makes bundles and resolves calls for a plug-in's target", async () => {
  const registry = Registry.from(manifest, { plugins: [acme] }).with({ tools: [] });
  expect(registry.bundle({ target: "acme" }).tools).toEqual([
    { id: "mail_send_now", about: "Send mail.", input: schema },
  ]);
  const call = { target: "acme", name: "mail_send_now", arguments: { to: "a" } };
  expect(registry.resolveCall(call)).toMatchObject({ ok: true, tool_id: "mail.send.now" });
  expect(registry.helpTools({ target: "acme" }).map(({ id }) => id)).toContain("help");
  expect(await registry.handle({ target: "acme", name: "help" })).toMatchObject({ success: true });
});

test("a plug-in is known only to the registry that was given it", () => {
  Registry.from(manifest, { plugins: [acme] });
  expect(() => Registry.from(manifest).bundle({ target: "acme" })).toThrow(/target/);
});

test.each([
  ["mcp", /"mcp", which is in use/],
  ["../up", /cannot be named "..\/up"/],
])("a plug-in named %s is refused", (name, message) => {
  expect(() => Registry.from(manifest, { plugins: [{ ...acme, name }] })).toThrow(message);
});

import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseDocument } from "yaml";
import { Registry } from "../../src/core/index.js";
import { LEVELS } from "../../src/core/model/outputs.js";
import { TARGETS } from "../../src/core/targets/index.js";
import { project, repository } from "../support/cli.js";
import { MANIFEST } from "../support/server.js";

const CATALOG = "catalogs/tool_catalog.yaml";

/** A copy of the example catalog, and a way to build it with the real command. */
function example() {
  const folder = project();
  cpSync(join(repository, "catalogs"), folder.path("catalogs"), { recursive: true });
  const build = (...flags) => {
    expect(folder.run("build", ...flags)).toMatchObject({ status: 0 });
    return folder.readJson(MANIFEST);
  };
  return { ...folder, build };
}

test("a whole conversation: prompt, help, a checked call, a new build and the re-brief", async () => {
  const target = "openai-chat";
  const folder = example();
  const first = folder.build();
  let registry = Registry.from(first);
  const ask = (name, given) => registry.handle({ target, name, arguments: JSON.stringify(given) });
  const call = (given) => registry.resolveCall({ target, name: "send_reply", arguments: JSON.stringify(given) });

  const system = registry.prompt({ mode: "condensed" });
  expect(system).toBe(folder.read("dist-manifests/prompts/condensed.md"));
  expect(system).toContain("send_reply");
  expect(system).not.toMatch(/ticket_id|redact_text/);

  const page = await ask("help", { topic: "send_reply" });
  expect(page).toMatchObject({ parameters: { required: ["ticket_id", "body"] }, dependencies: ["get_ticket"] });
  expect(call({ ...page.sample_call, ticket_id: "4812" }).errors).toMatchObject([{ path: "/ticket_id" }]);
  expect(call(page.sample_call)).toMatchObject({ ok: true, tool_id: "send_reply", arguments: page.sample_call });
  const { digest } = await ask("fetchToolManifest", {});
  expect((await ask("fetchToolManifest", { lastVersion: digest })).status).toBe("unchanged");

  const catalog = parseDocument(folder.read(CATALOG));
  catalog.setIn(["tools", "send_reply", "schema", "properties", "tone"], { enum: ["warm", "formal"] });
  catalog.addIn(["tools", "send_reply", "schema", "required"], "tone");
  catalog.deleteIn(["tools", "send_reply", "sample_call"]);
  catalog.deleteIn(["tools", "add_note"]);
  catalog.setIn(["tools", "redact_text", "description"], "Mask everything.");
  folder.write(CATALOG, String(catalog));
  registry = Registry.from(folder.build(), { previous: [first] });

  expect(call(page.sample_call).errors).toMatchObject([{ path: "/tone" }]);
  expect(await ask("fetchToolManifest", { lastVersion: digest })).toMatchObject({
    version: "2.0.0",
    removed: ["add_note"],
    changed: [{ tool_id: "send_reply", required: ["ticket_id", "body", "tone"] }],
    added: [],
  });
  const { summary } = await ask("tool_diff_summary", { from: first.version });
  expect(summary).toMatch(/add_note: .*removed[\s\S]*send_reply: .*tone/);
  expect(summary).not.toContain("redact_text");
  expect(call((await ask("help", { topic: "send_reply" })).sample_call).ok).toBe(true);
});

test("a bundle made at run time has the bytes of the built one, for each target, level and profile", () => {
  const folder = example();
  const manifest = folder.build("--target", TARGETS.join(), "--level", LEVELS.join());
  const profiles = readdirSync(folder.path("dist-manifests/profiles"));
  expect(profiles.length).toBeGreaterThan(1);
  for (const profile of [undefined, ...profiles]) {
    const built = (name) =>
      folder.readJson(`dist-manifests/${profile ? `profiles/${profile}/` : ""}bundles/${name}.json`);
    const [bounded, open] = [Registry.from(manifest, { profile }), Registry.from(manifest)];
    for (const target of TARGETS) {
      expect(bounded.helpTools({ target })).toEqual(built(`${target}.help`).tools);
      for (const level of LEVELS) {
        const bytes = JSON.stringify(built(`${target}.${level}`));
        expect(JSON.stringify(bounded.bundle({ target, level }))).toBe(bytes);
        expect(JSON.stringify(open.bundle({ target, level, profile }))).toBe(bytes);
      }
    }
  }
});

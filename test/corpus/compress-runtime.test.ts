import { expect, test } from "vitest";
import { Registry } from "../../src/core/index.js";
import { PROMPT_MODES } from "../../src/core/model/outputs.js";
import { LEVELS } from "../compress/support.js";
import { project } from "../support/cli.js";
import { corpusPath } from "../support/corpus.js";

test.each(["github.json", "keboola.json", "12306-chinese.json"])(
  "the runtime makes what a build of %s wrote",
  (file) => {
    const { run, read, readJson } = project({
      "tool_catalog.yaml": { sources: [corpusPath("mcp", file)], profiles: { readers: { tools: ["get*"] } } },
    });
    expect(run("build", "--out", "out", "--target", "anthropic").status).toBe(0);
    const manifest = readJson("out/gpt_tools_manifest.json");

    for (const [folder, options] of [
      ["out", {}],
      ["out/profiles/readers", { profile: "readers" }],
    ]) {
      const registry = Registry.from(manifest, options);
      for (const level of LEVELS) {
        const built = readJson(`${folder}/bundles/anthropic.${level}.json`);
        expect(JSON.stringify(registry.bundle({ target: "anthropic", level }))).toBe(JSON.stringify(built));
      }
      for (const mode of PROMPT_MODES) expect(registry.prompt({ mode })).toBe(read(`${folder}/prompts/${mode}.md`));
    }
  },
);

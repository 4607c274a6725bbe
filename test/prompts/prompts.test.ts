import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { PROMPT_MODES } from "../../src/core/model/outputs.js";
import { fitPrompt, groupSnippets, renderPrompt, scaffoldYaml } from "../../src/core/prompts/index.js";
import { helpBundle } from "../../src/core/runtime/help-tools.js";
import { makeBundle } from "../../src/core/targets/index.js";
import { object, text } from "../compress/support.js";
import { manifestOf } from "../support/manifest.js";

const CONVENTION = "Weights are in kilograms.";
const header = {
  preamble: "You help a beekeeper.",
  invocation_guide: "Write CALL name {json}.",
  conventions: [CONVENTION],
  categories: { hives: { name: "Hive records" } },
  groups: {
    sales: { sort_order: 2, categories: ["orders"], system_prompt_inactive: "The shop is closed." },
    yard: { name: "Yard", sort_order: 1, categories: ["hives"], system_prompt_active: "Hives are numbered." },
  },
};
const manifest = manifestOf(
  [
    {
      tool_id: "weigh_hive",
      description: "Weigh a hive. Lifts it on the scale.",
      usage: "Before a harvest",
      limitations: "Dry days only.",
      category: "hives",
      core: true,
      output_type: "json",
      related: ["sell_honey", "old_note"],
      example_call: { input: { hive: 3 } },
      input_schema: object(
        {
          hive: { type: "integer", minimum: 1, description: "Painted on the lid." },
          side: { enum: ["left", "right"] },
        },
        { required: ["hive"] },
      ),
      binding: { module: "private.scale" },
    },
    { tool_id: "sell_honey", description: "Sell honey.", category: "orders" },
    { tool_id: "old_note", description: "Write a note.", stability: "deprecated" },
  ],
  header,
);
const offered = manifest.tools.filter(({ tool_id }) => tool_id !== "sell_honey");
const render = (mode, options = {}) => renderPrompt(manifest, offered, { mode, ...options });

test.each(PROMPT_MODES)("the %s prompt", async (mode) => {
  await expect(render(mode).replace(manifest.digest, "sha256:…")).toMatchFileSnapshot(`fixtures/${mode}.txt`);
  expect(render(mode)).not.toMatch(/sell_honey|private\.scale|CALL/);
  expect(render(mode, { invocationGuide: true })).toBe(`${render(mode)}\n${header.invocation_guide}\n`);
});

test("prompts call the runtime's tools by their prefixed names", () => {
  const prefixed = manifestOf([{ tool_id: "a" }], { build: { help_tools: { prefix: "bee_" } } });
  const prompt = renderPrompt(prefixed, prefixed.tools, { mode: "rehydration" });
  expect(prompt).toMatch(/bee_fetchToolManifest[\s\S]*bee_help\(topic\)/);
});

test("each group has a snippet for when it is on and when it is off", () => {
  expect(groupSnippets(manifest, manifest.tools)).toEqual([
    {
      group: "yard",
      active: "## Yard\n\nHives are numbered.\n\nTools: weigh_hive\n",
      inactive: "## Yard\n\nThese tools are not available.\n",
    },
    { group: "sales", active: "## sales\n\nTools: sell_honey\n", inactive: "## sales\n\nThe shop is closed.\n" },
  ]);
});

test("each way of briefing says the conventions once", () => {
  const { bundle } = makeBundle(manifest, offered, { target: "anthropic", level: "lean" });
  const ways = [
    [bundle, groupSnippets(manifest, offered)],
    ...["full", "signatures", "summary"].map((mode) => render(mode)),
    [render("condensed"), helpBundle(manifest, "anthropic"), render("continuation")],
    [render("rehydration"), helpBundle(manifest, "anthropic")],
  ];
  for (const way of ways) expect(JSON.stringify(way).split(CONVENTION)).toHaveLength(2);
});

test.each(["Plain.\n", "key: [value] # no\n---\n  x\n\n\ty\n", " leading\n", "a\r\nb\u2028c\u0085\0\n", "end\n\n", ""])(
  "the scaffold gives back %j",
  (prompt) => {
    const prompts = Object.fromEntries(PROMPT_MODES.map((mode) => [mode, prompt]));
    const { version: manifest_version, digest: manifest_digest } = manifest;
    expect(parse(scaffoldYaml(manifest, prompts))).toEqual({
      name: "test",
      manifest_version,
      manifest_digest,
      prompts,
    });
  },
);

describe("signatures", () => {
  const signature = (input_schema) => {
    const one = manifestOf([{ tool_id: "f", description: "Do.", input_schema }]);
    return /^f(.*) \/\/ Do$/m.exec(renderPrompt(one, one.tools, { mode: "signatures" }))[1];
  };
  const string = { type: "string" };

  test.each([
    [{ enum: ["a|b", 1, null] }, '"a|b"|1|null'],
    [{ type: "array", items: { type: ["string", "null"] } }, "(string|null)[]"],
    [object({ a: string, "b c": object({ d: true }) }, { required: ["a"] }), '{a: string, "b c"?: {d?: any}}'],
    [{ type: "object", additionalProperties: { type: "number" } }, "{[key: string]: number}"],
    [{ type: "array", prefixItems: [string, string], minItems: 1, items: false }, "[string, string?]"],
    [{ oneOf: [object({ a: string }), { type: "array", items: string }] }, "{a?: string}|string[]"],
    [text("The x."), "string"],
    [text("The x, in grams.", { default: "5" }), 'string /* default "5". In grams. */'],
    [{ type: "string", format: "date" }, "string /* date */"],
    [text("Two\nlines */ kept.", { "x-keep": true }), "string /* Two lines * / kept. */"],
    [{ type: "array", items: text("Kept.", { "x-keep": true }) }, "(string /* Kept. */)[]"],
  ])("%j is %s", (member, expected) => {
    expect(signature(object({ x: member }, { required: ["x"] }))).toBe(`(x: ${expected})`);
  });

  test("a recursive type is named", () => {
    const tree = { $ref: "#/$defs/Tree" };
    const schema = object({ root: tree }, { $defs: { Tree: object({ children: { type: "array", items: tree } }) } });
    expect(signature(schema)).toBe("(root?: Tree) where Tree = {children?: Tree[]}");
  });

  test("a tool that takes any key does not look as if it took none", () => {
    expect(signature({ type: "object", additionalProperties: true })).toBe("([key: string]: any)");
  });
});

describe("fitting a budget", () => {
  const tools = Array.from({ length: 30 }, (_, index) => ({
    tool_id: `inspect_hive_${index}`,
    description: `Inspect hive ${index}. Lifts the lid and looks at each frame in turn.`,
    category: index < 20 ? "hives" : "orders",
    core: index === 17,
    input_schema: object({ depth: { type: "integer" }, keeper: text("Who is there.") }),
  }));
  const large = manifestOf(tools, header);
  const count = (prompt) => prompt.length;
  const sizeOf = (mode) => count(renderPrompt(large, large.tools, { mode }));
  const fit = (maxTokens) => fitPrompt(large, large.tools, { mode: "full", maxTokens, count });

  test("a prompt that fits is left whole", () => {
    expect(fit(sizeOf("full"))).toMatchObject({ mode: "full", fits: true, leftOut: [] });
  });

  test("steps down, and says what went", () => {
    expect(fit(sizeOf("full") - 1)).toMatchObject({
      mode: "signatures",
      leftOut: [
        "Left out full descriptions; parameter descriptions and constraints; sample calls; usage notes and limits.",
      ],
    });
    expect(fit(sizeOf("signatures") - 1).mode).toBe("summary");
    expect(fit(sizeOf("summary") - 1).mode).toBe("condensed");
  });

  test("then names fewer tools, the core ones first, and tells the model too", () => {
    const { text, leftOut } = fit(300);
    expect(text).toMatch(/inspect_hive_17\*.*\d+ more/);
    expect(text).toContain("find_tools");
    expect(leftOut[1]).toContain(`the names of ${30 - text.match(/inspect_hive/g).length} tools`);
  });

  test("is within every budget that it claims to fit, and never cuts the conventions", () => {
    for (let budget = 0; budget < 1000; budget += 13) {
      const { text, fits } = fit(budget);
      expect(fits).toBe(count(text) <= budget);
      expect(fits).toBe(budget >= count(fit(0).text));
      expect(text).toContain(CONVENTION);
    }
  });
});

import { describe, expect, test, vi } from "vitest";
import { Registry } from "../../src/core/index.js";
import { TARGETS } from "../../src/core/targets/index.js";
import { manifestOf } from "../support/manifest.js";
import { object, SECRET, shop, text } from "./shop.js";

const MODES = ["all", "on-demand", "search"];
const echo = (input, { tool_id }) => ({ ran: tool_id, input });
const target = "anthropic";
const namesOf = (toolset) => toolset.tools.map(({ name }) => name);
const codeOf = (outcome) => (outcome.ok ? "ok" : outcome.errors[0].code);
const refund = { name: "refund_order", arguments: { order_id: "O-1" } };
const many = (count, fields = {}) =>
  Array.from({ length: count }, (_, i) => ({ tool_id: `tool_${i}`, description: `Does job ${i}.`, ...fields }));

const LONG_RULE = `Ask for a signature first. ${"Then check it against the file. ".repeat(60)}`.trim();
const vault = manifestOf(
  [
    { tool_id: "open_vault", description: "Open the vault.", group: "bank" },
    { tool_id: "close_vault", description: "Close the vault.", group: "bank" },
    { tool_id: "ring_bell", description: "Ring the bell.", limitations: "Never at night." },
    { tool_id: "tell_time", description: "Tell the time.", annotations: { readOnlyHint: true } },
  ],
  { preamble: "You are a clerk.", groups: { bank: { system_prompt_active: LONG_RULE } } },
);

describe("guidance", () => {
  test("with all tools, the instructions have the catalog's text, the group prompts and the limitations", () => {
    const edits = { refund_order: { limitations: "Only once." } };
    const registry = Registry.from(shop("1.0.0", edits));
    const toolset = registry.toolset({ target, profile: "support" });
    expect(toolset.instructions).toBe(
      "Amounts are in cents.\n\n## Sales\nBe polite.\n\n## Limits\n- refund_order: Only once.",
    );
    expect(toolset.tools).toEqual(registry.bundle({ target, profile: "support" }).tools);
    expect(registry.toolset({ target }).instructions).toContain("Mind the zebra.\nTools: zebra_wipe");
  });

  test.each(
    MODES.flatMap((mode) => [
      ["open_vault", LONG_RULE, mode],
      ["ring_bell", "Never at night.", mode],
    ]),
  )("%s runs only after the model has had its guidance (%#)", async (name, rule, mode) => {
    let read = "";
    const handlers = () => read.includes(rule);
    const toolset = Registry.from(vault).toolset({ target, mode, handlers });
    read = toolset.instructions;
    const results = [];
    for (let turn = 0; turn < 2; turn++) {
      // The calls of one turn are all sent before the model reads any reply.
      const outcomes = await Promise.all([{ name }, { name }].map(toolset.dispatch));
      results.push(...outcomes.filter(({ ok }) => ok).map(({ result }) => result));
      read += JSON.stringify(outcomes);
    }
    expect(results).toEqual(Array(mode === "all" ? 4 : 2).fill(true));
  });

  test.each(["on-demand", "search"])("in the %s mode, a lookup brings it, but not for its own turn", async (mode) => {
    const toolset = Registry.from(vault).toolset({ target, mode, handlers: echo });
    expect(toolset.instructions).not.toContain(LONG_RULE);
    const calls = [{ name: "find_tools", arguments: { goal: "open the vault" } }, { name: "open_vault" }];
    const [found, early] = await Promise.all(calls.map(toolset.dispatch));
    expect(found.result.instructions).toContain(LONG_RULE);
    expect(codeOf(early)).toBe("not-loaded");
    expect(codeOf(await toolset.dispatch({ name: "close_vault" }))).toBe("ok");
  });

  test("a stateless toolset says everything at the start", async () => {
    const toolset = Registry.from(vault).toolset({ target, mode: "search", stateless: true, handlers: echo });
    expect(toolset.instructions).toMatch(/signature.*Never at night/s);
    expect(codeOf(await toolset.dispatch({ name: "call_tool", arguments: { name: "open_vault" } }))).toBe("ok");
  });
});

describe("the search mode", () => {
  test.each(TARGETS)("has a fixed list for %s, and calls what it finds", async (target) => {
    const toolset = Registry.from(shop(), { profile: "support" }).toolset({ target, mode: "search", handlers: echo });
    const before = JSON.stringify([toolset.instructions, toolset.tools]);
    expect(toolset.toolNames).toEqual(["call_read_only_tool", "call_tool", "find_tools", "help", "search_orders"]);
    const { result } = await toolset.dispatch({
      name: "find_tools",
      arguments: '{"goal":"refund an order","maxTools":2}',
    });
    expect(result.tools[0]).toMatchObject({ tool_id: "refund_order", parameters: { required: ["order_id"] } });
    for (const input of [refund.arguments, JSON.stringify(refund.arguments)]) {
      const outcome = await toolset.dispatch({
        name: "call_tool",
        arguments: JSON.stringify({ ...refund, arguments: input }),
      });
      expect(outcome).toEqual({
        ok: true,
        tool_id: "refund_order",
        result: { ran: "refund_order", input: refund.arguments },
      });
    }
    expect(JSON.stringify([toolset.instructions, toolset.tools])).toBe(before);
  });

  test("a call through call_tool is repaired, and keeps or refuses a long id like any other", async () => {
    const registry = Registry.from(shop());
    const inner = '{"name":"functions.refund_order","arguments":{"order_id":"O-1","cents":1873465019283746501}}';
    const call = (input, options) =>
      registry
        .toolset({ target, mode: "search", handlers: echo, repair: true, ...options })
        .dispatch({ name: "functions.call_tool", arguments: input });
    expect((await call(inner, { bigIntegers: "bigint" })).result.input.cents).toBe(1873465019283746501n);
    for (const outcome of [await call(inner), await call(JSON.parse(inner), { bigIntegers: "bigint" })]) {
      expect(outcome.errors).toMatchObject([{ code: "invalid-argument", path: expect.stringMatching(/\/cents$/) }]);
      expect(outcome.errors[0].message).not.toContain("number-");
    }
  });

  test("call_read_only_tool runs nothing else", async () => {
    const handlers = vi.fn();
    const { dispatch } = Registry.from(shop()).toolset({ target, mode: "search", handlers });
    const call = async (input) => codeOf(await dispatch({ name: "call_read_only_tool", arguments: input }));
    expect(await call(refund)).toBe("not-read-only");
    expect(await call({ name: "call_tool", arguments: refund })).toBe("unknown-tool");
    expect(handlers).not.toHaveBeenCalled();
    expect(await call({ name: "check_balance" })).toBe("ok");
  });
});

describe("the on-demand mode", () => {
  test("loads what help shows, with its dependencies, and goes on from its state", async () => {
    const toolset = Registry.from(shop()).toolset({ target, mode: "on-demand", profile: "support", handlers: echo });
    const first = namesOf(toolset);
    expect(first).toEqual(["fetchToolManifest", "find_tools", "help", "tool_diff_summary", "search_orders"]);
    await toolset.dispatch({ name: "help", input: { topic: "refund_order" } });
    expect(namesOf(toolset)).toEqual([...first, "refund_order", "check_balance"]);

    const state = JSON.parse(JSON.stringify(toolset.state()));
    const resumed = Registry.from(shop()).toolset({ state, handlers: echo });
    expect([resumed.instructions, resumed.tools]).toEqual([toolset.instructions, toolset.tools]);
    expect(codeOf(await resumed.dispatch(refund))).toBe("ok");
    expect(codeOf(await resumed.dispatch({ name: "zebra_wipe" }))).toBe("unknown-tool");
  });

  test("refuses a catalog that has a tool named help", () => {
    const registry = Registry.from(manifestOf([{ tool_id: "help" }]));
    expect(() => registry.toolset({ target, mode: "on-demand" })).toThrow("has the name of one of");
  });
});

describe("a provider's limits", () => {
  const load = async (toolset, count) => {
    for (let i = 0; i < count; i++) await toolset.dispatch({ name: "help", arguments: { topic: `tool_${i}` } });
    return toolset.tools;
  };

  test("strict tools are counted over the whole request", async () => {
    const toolset = Registry.from(manifestOf(many(30))).toolset({ target: "anthropic-strict", mode: "on-demand" });
    expect((await load(toolset, 30)).filter(({ strict }) => strict)).toHaveLength(20);
  });

  test("the tools that were loaded first make room, and too many from the start are an error", async () => {
    const registry = Registry.from(manifestOf(many(140)));
    const toolset = registry.toolset({ target: "openai-chat", mode: "on-demand" });
    expect(await load(toolset, 140)).toHaveLength(128);
    expect(toolset.toolNames).not.toContain("tool_0");
    expect(await load(toolset, 1)).toHaveLength(128);
    expect(toolset.toolNames).toContain("tool_0");
    expect(() => registry.toolset({ target: "openai-chat" }).tools).toThrow("takes at most 128");
  });

  test("a tool that was chosen or loaded is not deferred", async () => {
    const registry = Registry.from(manifestOf(many(3), { build: { defer_loading: true } }));
    const deferred = (tools) => tools.filter((tool) => tool.defer_loading).map(({ name }) => name);
    expect(deferred(registry.toolset({ target, tools: ["tool_1", "tool_*"] }).tools)).toEqual(["tool_0", "tool_2"]);
    expect(deferred(await load(registry.toolset({ target, mode: "on-demand" }), 2))).toEqual([]);
    expect(deferred(registry.bundle({ target }).tools)).toHaveLength(3);
    expect(registry.bundle({ target, deferLoading: false }).tools.map(({ name }) => name)).toEqual(registry.toolIds);
  });

  test.each([
    ["gemini", "object"],
    ["gemini-openapi", "STRING"],
  ])("%s gets one list, and call_tool takes the type %s", (target, type) => {
    const toolset = Registry.from(shop()).toolset({ target, mode: "search" });
    expect(toolset.tools).toHaveLength(1);
    expect(toolset.definitions()[0].inputSchema.properties.arguments.type).toBe(type);
  });
});

describe("dispatch", () => {
  const registry = Registry.from(shop(), { profile: "support" });
  const toolsetWith = (handlers, options = {}) => registry.toolset({ target, handlers, ...options });

  test("a missing handler is found at once", () => {
    const handlers = { billing: echo, check_balance: echo, search_orders: echo, refund_ordr: echo };
    expect(() => toolsetWith(handlers)).toThrow(
      expect.objectContaining({ fix: expect.stringContaining("refund_ordr") }),
    );
    const inherited = Registry.from(manifestOf([{ tool_id: "toString" }]));
    expect(() => inherited.toolset({ target, handlers: {} })).toThrow("no handler for toString");
  });

  test.each([undefined, null, {}, { name: 5 }, { name: "refund_order", arguments: "{" }, { name: "refund_order" }])(
    "%j is an error for the model",
    async (call) => {
      for (const mode of MODES) {
        const outcome = await toolsetWith(echo, { mode }).dispatch(call);
        expect(outcome).toMatchObject({ ok: false, errors: [{ message: expect.any(String) }] });
      }
    },
  );

  test.each([new Error("The card was declined."), "The card was declined.", null])(
    "a handler that throws %s",
    async (thrown) => {
      const onError = vi.fn();
      const { dispatch } = toolsetWith(() => Promise.reject(thrown), { onError });
      const message = `refund_order failed: ${thrown ? "The card was declined." : "No reason was given."}`;
      expect((await dispatch(refund)).errors).toEqual([{ code: "handler-failed", path: "", message }]);
      expect(onError).toHaveBeenCalledWith(thrown, "refund_order");
    },
  );

  test("a handler that hangs or is cancelled is told, and holds up no other call", async () => {
    const signals = [];
    const handlers = (_, { tool_id, signal }) =>
      tool_id === "billing" ? "sent" : new Promise(() => signals.push(signal));
    const cancelling = new AbortController();
    const cancelled = toolsetWith(handlers).dispatch(refund, { signal: cancelling.signal });
    const outcomes = await Promise.all(
      [refund, { name: "billing" }].map(toolsetWith(handlers, { timeoutMs: 5 }).dispatch),
    );
    cancelling.abort();
    expect([...outcomes, await cancelled].map(codeOf)).toEqual(["timed-out", "ok", "cancelled"]);
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, true]);
  });

  test.each([
    [() => true, "ok"],
    [() => false, "not-approved"],
    [() => undefined, "not-approved"],
    [async () => "Over the limit.", "not-approved"],
    [() => Promise.reject(new Error("No terminal")), "not-approved"],
  ])("approval by %s gives %s, and is not asked for reading", async (verdict, code) => {
    const [approve, handlers] = [vi.fn(verdict), vi.fn()];
    const { dispatch } = toolsetWith(handlers, { approve, mode: "search" });
    expect(codeOf(await dispatch({ name: "call_tool", arguments: refund }))).toBe(code);
    expect(handlers).toHaveBeenCalledTimes(code === "ok" ? 1 : 0);
    expect(codeOf(await dispatch({ name: "check_balance" }))).toBe("ok");
    expect(approve.mock.calls.map(([call]) => call)).toMatchObject([
      { tool_id: "refund_order", arguments: refund.arguments },
    ]);
  });

  test("a call that is cancelled while it waits for approval never runs", async () => {
    const [cancelling, handlers] = [new AbortController(), vi.fn()];
    const approve = async () => {
      cancelling.abort();
      return true;
    };
    expect(codeOf(await toolsetWith(handlers, { approve }).dispatch(refund, cancelling))).toBe("cancelled");
    expect(handlers).not.toHaveBeenCalled();
  });

  test("outcomes are recorded under the goal that found the tool", async () => {
    const events = [];
    const handlers = (_, { tool_id }) => (tool_id === "billing" ? Promise.reject(new Error("Down")) : "Done");
    const learning = Registry.from(shop(), { onRecord: (event) => events.push(event) });
    const { dispatch } = learning.toolset({ target, mode: "search", profile: "support", goal: "settle up", handlers });
    await dispatch({ name: "find_tools", arguments: { goal: "refund a card", maxTools: 2 } });
    for (const call of [refund, { name: "billing" }, { name: "refund_order" }]) await dispatch(call);
    expect(events).toEqual([
      { goal: "refund a card", tools: ["refund_order"], success: true },
      { goal: "settle up", tools: ["billing"], success: false },
    ]);
  });
});

describe("hidden tools", () => {
  test("a narrowed registry keeps its bounds when tools are added, and learns with the wider one", async () => {
    const wide = Registry.from(shop());
    const narrow = wide.within({ profile: "support" });
    expect(narrow.with({ tools: [{ tool_id: "mine", category: "orders" }] }).toolIds.join()).not.toMatch(SECRET);
    narrow.record({ goal: "am I broke", tools: ["check_balance"] });
    wide.record({ goal: "dun them", tools: ["billing"] });
    const best = async (registry, goal) => (await registry.select(goal)).tools[0].tool_id;
    expect([await best(wide, "am I broke"), await best(narrow, "dun them")]).toEqual(["check_balance", "billing"]);
  });

  test.each(MODES)("a toolset's own filter hides them in the %s mode", async (mode) => {
    const toolset = Registry.from(shop(), {
      previous: [shop("0.9.0", { zebra_wipe: { description: "Old." } })],
    }).toolset({
      target,
      mode,
      profile: "support",
      handlers: () => Promise.reject(new Error("Try Zebra_Wipe.")),
    });
    const calls = [
      ...["", "refunds", "wipe"].map((topic) => ({ name: "help", arguments: { topic } })),
      { name: "find_tools", arguments: { goal: "wipe all orders" } },
      { name: "fetchToolManifest", arguments: { profile: "staff" } },
      { name: "tool_diff_summary", arguments: { from: "0.9.0" } },
      { name: "search_orders", arguments: { query: "a" } },
      { name: "zebro_wipe" },
    ];
    const said = [await Promise.all(calls.map(toolset.dispatch)), toolset.instructions, toolset.tools];
    expect(JSON.stringify(said)).not.toMatch(SECRET);
  });

  test("their names are masked in the catalog's prompts in any letter case, and the rule stays", () => {
    const tools = [
      { tool_id: "pay", group: "money", limitations: "Slower than WIPE_ALL.", input_schema: object({ to: text }) },
      { tool_id: "wipe_all", internal: true },
    ];
    const registry = Registry.from(
      manifestOf(tools, {
        preamble: "Avoid Wipe_All.",
        conventions: ["`wipe_all` is final."],
        groups: { money: { system_prompt_active: "Confirm before pay or wipe_ALL." } },
        topics: { tips: { content: "Be brief. Call Wipe_all last." } },
      }),
    );
    const { instructions } = registry.toolset({ target });
    expect(instructions).toContain("Confirm before pay or [unavailable].");
    const pages = ["pay", "money", "tips"].map((topic) => registry.help(topic));
    const prompts = ["full", "summary", "condensed"].map((mode) => registry.prompt({ mode }));
    expect(JSON.stringify([instructions, pages, prompts, registry.bundle({ target })])).not.toMatch(/wipe_all/i);
  });
});

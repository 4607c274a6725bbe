import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { build, report } from "../../src/index.js";
import { EDITS, shop, shopCatalog } from "../build/shop.js";
import { project, toolreg } from "../support/cli.js";
import { tool } from "../support/diagnose.js";
import { awkwardProject, chainOf, historyOf, sectionOf, textOf } from "./catalogs.js";

test("a built folder gives the build's own figures, its versions and the latest break", async () => {
  const { dir: cwd, edit, run, read, readJson } = shop();
  // The normal form of this schema has other tokens than what was written.
  const nullable = (catalog) => Object.assign(catalog.tools.find.schema.properties.query, { nullable: true });
  for (const edits of [[], [EDITS.minor], [EDITS.minor, EDITS.major]]) {
    edit(nullable, ...edits);
    await build(undefined, { cwd });
  }
  expect(run("report")).toMatchObject({
    status: 0,
    stdout: "",
    stderr: expect.stringContaining("3 tools to toolreg-"),
  });
  const changes = sectionOf(read("toolreg-report.html"), "changes");
  expect(changes).toContain("Parameter <code>count</code> is now required.");
  expect(changes).toContain("<b>Now rejected</b> <code>{}</code>");
  expect(run("build", "--check").status).toBe(0);

  const { tokens, archive, tools, originals } = run("report", "--format", "json").json;
  const [built, diff] = ["tokens", "diff"].map((name) => readJson(`dist-manifests/reports/${name}.json`));
  expect(tokens.levels).toMatchObject([{ level: "lean", before: built.authored.tokens, after: built.levels[0].after }]);
  expect(tokens.bundles).toMatchObject([{ target: "anthropic", level: "none" }, ...built.bundles]);
  expect(archive.versions).toMatchObject([
    { version: "1.0.0", tools: 2 },
    { version: "1.1.0", tools: 3, tokens: diff.tokens.before },
    { version: "2.0.0", tools: 3, tokens: diff.tokens.after },
  ]);
  expect(archive.diff.changes).toEqual(diff.changes);
  const { authored, lean } = tools[1].forms;
  expect([originals, authored.input_schema.properties.query]).toEqual(["authored", { type: "string", nullable: true }]);
  const sent = readJson("dist-manifests/bundles/anthropic.lean.json").tools[1];
  expect(lean).toMatchObject({ description: sent.description, input_schema: sent.input_schema });

  edit(EDITS.patch);
  expect(run("report", "--format", "json").json).toMatchObject({ version: "2.0.0", originals: "manifest" });
});

test("the values that a change only counts can be opened in the page", async () => {
  const { dir: cwd, edit, run, read } = shop();
  for (const values of [[..."abcdefghijk"], ["a"]]) {
    edit((catalog) => Object.assign(catalog.tools.find.schema.properties.query, { enum: values }));
    await build(undefined, { cwd });
  }
  run("report");
  const changes = sectionOf(read("toolreg-report.html"), "changes");
  expect(textOf(changes).replace(/\s|&#34;/g, "")).toMatch(/h,i\.\w{8}and2morej,k/);
  expect(changes).toContain("<summary><span>and 2 more</span></summary>");
});

test("an output folder elsewhere has its versions, and a damaged one is left out with a warning", async () => {
  const { dir: cwd, edit, write, path } = shop();
  for (const edits of [[], [EDITS.minor], [EDITS.minor, EDITS.major]]) {
    edit(...edits);
    await build(undefined, { cwd });
  }
  write("dist-manifests/versions/1.1.0/gpt_tools_manifest.json", "{");
  const { status, stderr, json } = project().run("report", "--from", path("dist-manifests"), "--format", "json");
  expect([status, json.originals]).toEqual([0, "manifest"]);
  expect(stderr).toMatch(/corrupt-output/);
  expect(stderr).toContain("leaves out version 1.1.0");
  expect(json.archive.versions.map(({ version }) => version)).toEqual(["1.0.0", "2.0.0"]);
  expect(json.archive.diff).toMatchObject({ from: "1.0.0", to: "2.0.0" });
});

test("the same tools have one total, and no saving is given as −0%", async () => {
  const { dir: cwd, edit } = shop();
  // As written, in normal form and with the conventions, these tools have three different counts.
  const padded = (catalog) => {
    Object.assign(catalog, { conventions: ["Prices are in euros."], build: { levels: ["lossless", "lean"] } });
    Object.assign(catalog.tools.find.schema.properties.query, { nullable: true, title: "Query" });
    catalog.tools.buy.description = Array.from({ length: 2000 }, (_, n) => `w${n}`).join(" ");
  };
  const totals = [];
  for (const edits of [[], [EDITS.minor, (catalog) => catalog.conventions.push("Dates are in UTC.")]]) {
    edit(padded, ...edits);
    await build(undefined, { cwd });
    totals.push((await report(undefined, { cwd })).report.tokens.authored.tokens);
  }
  const { report: data, html } = await report(undefined, { cwd });
  const [earlier, newest] = data.archive.versions.map(({ total }) => total);
  // The comma before the new tool may or may not be a token of its own.
  expect([Math.abs(earlier - totals[0]) <= 1, newest]).toEqual([true, totals[1]]);
  expect(data.archive.versions[1].tokens).not.toBe(totals[1]);
  const [before, now] = [earlier, newest].map((total) => total.toLocaleString("en"));
  expect(textOf(sectionOf(html, "tokens"))).toContain(`All 3 ${now} 100%`);
  expect(textOf(sectionOf(html, "versions"))).toContain(` ${now} +`);
  expect(sectionOf(html, "changes")).toContain(`${before} → ${now}`);

  const [{ before: authored, after }] = data.tokens.levels;
  expect(after).toBeLessThan(authored);
  expect(after / authored).toBeGreaterThan(0.995);
  expect(textOf(/<main>.*<section id="catalog">/s.exec(html)[0])).not.toMatch(/[−-]0(\.0)?%|\b0% fewer/);
});

test("a default that moved is shown with its old value, however many other changes there are", async () => {
  const { dir: cwd, edit } = shop();
  const extra = Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`option_${n}`, { type: "string" }]));
  for (const properties of [{ page: { type: "integer", default: 7 } }, { page: { type: "integer" }, ...extra }]) {
    edit(({ tools }) => Object.assign(tools.find.schema, { properties }));
    await build(undefined, { cwd });
  }
  const lists = sectionOf((await report(undefined, { cwd })).html, "changes")
    .split('<details class="card')
    .slice(1);
  expect(lists.map((list) => [/^[^>]* open>/.test(list), textOf(list).includes("(was 7 )")])).toEqual([
    [true, true],
    [false, false],
  ]);
});

test("the advice is that of tokens --explain, and names each tool that it is about", () => {
  const zones = { zone: { type: "string", enum: Array.from({ length: 40 }, (_, n) => `zone-${n}`) } };
  const { run, write, edit } = shop();
  edit(({ tools }) => Object.assign(tools, { ship: tool("Ship it.", zones), quote: tool("Price it.", zones) }));
  const { description, parameters, edits } = run("tokens", "--explain", "ship", "--format", "json").json;
  const { cost } = run("report", "--format", "json").json.tools.find(({ tool_id }) => tool_id === "ship");
  expect(cost).toEqual({ description, parameters, edits });

  // `find` is not used either, but `buy` needs it.
  write("history.jsonl", historyOf([[["buy", "ship"]]]));
  const advice = textOf(sectionOf(run("report", "--history", "history.jsonl", "--out", "-").stdout, "advice"));
  const { saved } = edits.find(({ kind }) => kind === "enum");
  expect(advice).toMatch(
    new RegExp(`−${2 * saved} Take the enum of 40 values .* quote \\(${saved}\\), ship \\(${saved}\\)`),
  );
  expect(advice).toMatch(/Leave out the 1 tool that the history never used[^.]*\. quote /);
});

test("a sentence that is repeated in many places names a few, and its backtick stays", async () => {
  const said = { type: "string", description: "Ends with a ` and is read only." };
  const fields = Object.fromEntries([..."abcdefgh"].map((name) => [name, said]));
  const { dir: cwd } = project({ "tool_catalog.yaml": { tools: { ship: tool("Ship it.", fields) } } });
  const advice = sectionOf((await report({ cwd })).html, "advice").replaceAll("&#34;", '"');
  expect(advice).toContain('a ` and is read only." once, and not 8 times (as in "a", "b", "c" and "d").');
});

test("the cost is split by server, also where servers share a group", async () => {
  const snapshot = (...names) => ({
    tools: names.map((name) => ({ name, description: `Run ${name}.`, inputSchema: { type: "object" } })),
  });
  const { dir: cwd, write } = project({
    "servers/files.json": snapshot("read", "write"),
    "servers/tracker.json": snapshot("triage"),
  });
  for (const group of [undefined, "work"]) {
    write("tool_catalog.yaml", { servers: { files: { command: "none", group }, tracker: { command: "none", group } } });
    await build(undefined, { cwd });
    const { report: data, html } = await report(undefined, { cwd });
    expect(data.tools.map(({ server }) => server)).toEqual(["files", "tracker", "files"]);
    const [read, triage, written] = data.tools.map(({ forms }) => forms.authored.tokens);
    const rows = `By server .* files 2 ${read + written} \\d+% \\d+ ~\\$[\\d.]+ tracker 1 ${triage} `;
    expect(textOf(sectionOf(html, "tokens"))).toMatch(new RegExp(rows));
  }
});

test("each empty section says why", async () => {
  const input = JSON.stringify([{ name: "ping", description: "Ping.", inputSchema: { type: "object" } }]);
  const { stdout } = toolreg(["report", "--from", "-", "--out", "-"], { cwd: project().dir, input });
  expect(sectionOf(stdout, "versions")).toContain("did not come from an output folder");
  expect(sectionOf(stdout, "changes")).toContain("nothing to compare");
  expect(sectionOf(stdout, "dependencies")).toContain("No tool lists");
  expect(sectionOf(stdout, "accuracy")).toContain("--eval FILE");
  expect(sectionOf(stdout, "usage")).toContain("--history FILE");

  const { dir: cwd, write } = shop();
  await build(undefined, { cwd });
  write("none.jsonl", "");
  write("off.yaml", { build: { targets: [] }, tools: { ping: tool("Ping.", {}, { enabled: false }) } });
  const { html: first } = await report(undefined, { cwd, history: "none.jsonl" });
  expect(sectionOf(first, "versions")).toContain("one version so far");
  expect(sectionOf(first, "changes")).toContain("no earlier version");
  expect(sectionOf(first, "usage")).toContain("no events yet");
  const off = await report("off.yaml", { cwd });
  expect(off.report.tools).toMatchObject([{ traits: ["disabled"] }]);
  for (const id of ["tokens", "advice", "savings"]) expect(sectionOf(off.html, id)).toContain("No tool is offered");
  expect(off.html).not.toMatch(/NaN|Infinity/);
});

test("the page is the same in any folder, locale and time zone", () => {
  const pageIn = (env) => {
    const cwd = project({ "tool_catalog.yaml": shopCatalog() }).dir;
    return toolreg(["report", "--out", "-"], { cwd, env }).stdout;
  };
  const page = pageIn({ LC_ALL: "C", TZ: "UTC" });
  expect(page).toMatch(/^<!doctype html>/);
  expect(pageIn({ LC_ALL: "tr_TR.UTF-8", TZ: "Asia/Tokyo" })).toBe(page);
});

test("a history gives uses, failures, unused tools and pairs", () => {
  const { run, write, edit } = shop();
  edit(EDITS.minor, ({ tools }) =>
    Object.assign(tools, { ask: tool("Ask us."), log: tool("Log.", {}, { internal: true }) }),
  );
  const events = [
    ...Array(6).fill([["find", "buy"], false]),
    ...Array(4).fill([["buy", "find", "find"]]),
    ...Array(10).fill([["find", "gone"]]),
    [["ask", "find"], false],
  ];
  write("history.jsonl", `${historyOf(events)}{"goal":`);
  const { json, stderr } = run("report", "--history", "history.jsonl", "--format", "json");
  expect(stderr).toContain("skipped-history");
  expect(json.usage).toEqual({
    events: 21,
    failures: 7,
    used: [
      { tool_id: "find", uses: 21, failures: 7 },
      { tool_id: "buy", uses: 10, failures: 6 },
      { tool_id: "ask", uses: 1, failures: 1 },
    ],
    never_used: ["rate"],
    unknown: ["gone"],
    together: [{ tools: ["buy", "find"], events: 10 }],
  });
  expect(json.tools.find(({ tool_id }) => tool_id === "find").partners).toEqual([
    { tool_id: "buy", events: 10 },
    { tool_id: "ask", events: 1 },
  ]);
  const usage = sectionOf(run("report", "--history", "history.jsonl", "--out", "-").stdout, "usage");
  expect(usage.match(/(?<=<td>)\d+ of \d+/g)).toEqual(["6 of 10", "1 of 1", "7 of 21"]);
});

test("no binding, metadata or goal of a history gets out, even when it is what changed", async () => {
  const { run, write, edit, dir: cwd } = shop();
  for (const n of [1, 2]) {
    edit(({ tools, profiles }) => {
      const metadata = { [`PRIVATE_key${n}`]: "PRIVATE value" };
      Object.assign(tools.find, { module: `PRIVATE.module${n}`, class: "PRIVATE", metadata });
      Object.assign(tools.buy, { binding: { server: "PRIVATE.example.com" } });
      Object.assign(profiles.browse, { metadata });
    });
    await build(undefined, { cwd });
  }
  write("history.jsonl", historyOf([[["find"]]]));
  const [page, data] = ["html", "json"].map((format) =>
    run("report", "--history", "history.jsonl", "--format", format, "--out", "-"),
  );
  const kinds = data.json.archive.diff.changes.map(({ kind }) => kind);
  expect(kinds.sort()).toEqual(["binding-changed", "metadata-changed", "profile-changed"]);
  expect(page.stdout + data.stdout).not.toContain("PRIVATE");
});

test("users' text stays text, and the policy allows only the page's own script and style", () => {
  const { stdout: page } = awkwardProject().run(
    "report",
    "--history",
    "history.jsonl",
    "--eval",
    "results.json",
    "--out",
    "-",
  );
  expect(page.match(/<\/?(script|style|img|!--)/g)).toEqual(
    "<style </style <script </script <script </script".split(" "),
  );
  expect(page).not.toMatch(/[^\P{Cc}\n]|\p{Cf}/u);
  expect(sectionOf(page, "changes")).toContain("&#60;/script&#62;");
  expect(page).toContain(String.raw`\u{202e}evil\u{7}\u{e0041}`);
  const hashOf = (tag) => {
    const [, text] = new RegExp(`<${tag}>(.*?)</${tag}>`, "s").exec(page);
    return `${tag}-src 'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  };
  expect(page).toContain(`content="default-src 'none'; ${hashOf("style")}; ${hashOf("script")};`);
});

test("a long chain in many categories is drawn in part, and the page says so", () => {
  const { stdout: page } = project({ "tools.json": chainOf(2000) }).run("report", "--from", "tools.json", "-o", "-");
  expect(sectionOf(page, "dependencies")).toContain("39 of 1,999 dependencies are drawn");
  const treemap = sectionOf(page, "tokens");
  expect(treemap).toContain("25 other categories");
  const tiles = [...treemap.matchAll(/class="tile".*? title="(?:([\d,]+) (?:lighter )?tools)?/g)];
  expect(tiles.length).toBeLessThan(350);
  expect(tiles.reduce((sum, [, count = "1"]) => sum + Number(count.replace(",", "")), 0)).toBe(2000);
});

test("--out takes a file or a folder, and never replaces an input or a source", () => {
  const { run, read, readJson, write } = shop();
  write("page.html", "An earlier report.");
  run("report", "--out", "page.html");
  expect(read("page.html")).toMatch(/^<!doctype html>/);
  run("report", "--out", "site/", "--format", "json");
  expect(readJson("site/toolreg-report.json").name).toBe("shop");

  write("tools.json", shopCatalog());
  const refused = { status: 2, stderr: expect.stringContaining("would replace") };
  expect(run("report", "--out", "tool_catalog.yaml")).toMatchObject(refused);
  expect(run("report", "--from", "tools.json", "--out", "./tools.json", "--format", "json")).toMatchObject(refused);
  expect([readJson("tool_catalog.yaml"), readJson("tools.json")]).toEqual([shopCatalog(), shopCatalog()]);
});

test("a broken catalog is a finding, a missing file cannot be run, and neither writes a page", () => {
  const { run, path } = project({ "bad.yaml": "tools: [", "good.yaml": shopCatalog() });
  expect(run("report", "--from", "bad.yaml")).toMatchObject({ status: 1, stderr: expect.stringContaining("bad.yaml") });
  expect(run("report", "--from", "bad.yaml", "--format", "json").json.diagnostics[0].code).toBe("syntax-error");
  expect(run("report").status).toBe(2);
  expect(run("report", "--from", "good.yaml", "--history", "missing.jsonl").status).toBe(2);
  expect(existsSync(path("toolreg-report.html"))).toBe(false);
});

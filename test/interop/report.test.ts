import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { AWKWARD, awkwardProject, chainOf, exampleWithPast, resultsOf } from "../report/catalogs.js";
import { project } from "../support/cli.js";

const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"].map((name) => `--disable-${name}`);

const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
if (!executablePath) throw new Error("These tests need `chromium` on the PATH.");
const browser = await chromium.launch({ executablePath, args: [...QUIET, "--no-first-run"] });
afterAll(() => browser.close());

const PHONE = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };

/** Opens a page. `trouble` collects errors, breaches of the policy and requests for anything else. */
async function open(html, options = {}) {
  const url = pathToFileURL(project({ "report.html": html }).path("report.html")).href;
  const page = await browser.newPage({ viewport: { width: 1240, height: 900 }, ...options });
  onTestFinished(() => page.close());
  const trouble = [];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => request.url().split("#")[0] !== url && trouble.push(request.url()));
  await page.goto(url);
  const names = () => page.locator("#entries .name code").allTextContents();
  /** As someone does who was sent the address. */
  const visit = async (hash) => {
    await page.goto("about:blank");
    await page.goto(`${url}${hash}`);
  };
  return { page, trouble, names, url, visit };
}

const pageOf = (folder, ...flags) => folder.run("report", ...flags, "--out", "-").stdout;

let made = null;
/** The page and the data of the example catalog, made once. */
function example() {
  if (made) return made;
  const folder = exampleWithPast();
  folder.write(
    "results.json",
    resultsOf({ goal: "Pay me back", tools: ["refund_order"], reason: "Made no call.", dropped: [] }),
  );
  const flags = ["--history", "history.jsonl", "--eval", "results.json"];
  const { tools, tokens } = folder.run("report", ...flags, "--format", "json").json;
  made = { html: pageOf(folder, ...flags), tools, tokens, toolOf: (id) => tools.find(({ tool_id }) => tool_id === id) };
  return made;
}

const entryOf = (page, id) => page.locator(".entry", { has: page.locator(".name").getByText(id, { exact: true }) });
const definitionOf = ({ tool_id, forms }, form) => {
  return { name: tool_id, description: forms[form].description, input_schema: forms[form].input_schema };
};

/** All that the catalog shows, controls and figures alike. */
const viewOf = (page) =>
  page.evaluate(() => ({
    controls: [...document.querySelectorAll("#catalog :is(input, select)")].map(({ value }) => value),
    open: [...document.querySelectorAll(".entry[open] .name code")].map(({ textContent }) => textContent),
    text: ["#linked", "#found", "#entries"].map((place) => document.querySelector(place).textContent).join(),
  }));

/** For what follows Back and Forward, however slow the machine is. */
const eventually = (look) => expect.poll(look, { timeout: 60_000 });

/** On the screen, and not under the links to the sections. */
const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { top } = element.getBoundingClientRect();
    return top >= document.querySelector("nav").getBoundingClientRect().bottom && top < innerHeight - 40;
  });

const selectedText = (locator) =>
  locator.evaluate((element) => {
    getSelection().selectAllChildren(element);
    return getSelection().toString();
  });

test("the address holds the view: for a colleague, after a reload, and with Back and Forward", async () => {
  const { page, trouble, visit } = await open(example().html);
  const entry = entryOf(page, "refund_order");
  const views = [await viewOf(page)];
  for (const step of [
    () => page.getByRole("searchbox").pressSequentially("an order"),
    () => entry.locator("summary").click(),
    () => entry.getByLabel("Second form").selectOption("lean"),
    () => page.getByLabel("Compare with").selectOption("minimal"),
    () => entry.getByLabel("First form").selectOption("lossless"),
    () => page.locator("#order").selectOption("Heaviest first"),
  ]) {
    await step();
    views.push(await viewOf(page));
  }
  const { hash } = new URL(page.url());
  expect(hash).toBe("#tool=refund_order&q=an+order&order=tokens&base=lossless&level=minimal");
  expect(new Set(views.map(({ text }) => text)).size).toBe(views.length);

  await page.reload();
  expect(await viewOf(page)).toEqual(views.at(-1));
  for (const earlier of views.slice(0, -1).reverse()) {
    await page.goBack();
    await eventually(() => viewOf(page)).toEqual(earlier);
  }
  await page.goForward();
  await eventually(() => viewOf(page)).toEqual(views[1]);

  await visit(hash);
  expect(await viewOf(page)).toEqual(views.at(-1));
  expect(await isInSight(entry)).toBe(true);
  await page.goto("about:blank");
  await page.goBack();
  await eventually(() => viewOf(page)).toEqual(views.at(-1));
  await page.getByRole("link", { name: "Usage" }).click();
  await visit(new URL(page.url()).hash);
  expect([await viewOf(page), await isInSight(page.locator("#usage"))]).toEqual([views.at(-1), true]);
  expect(trouble).toEqual([]);
});

test("a link lands on its tool and keeps the search, Back returns to the link, and an unknown tool is named", async () => {
  const { page, trouble, names, visit } = await open(example().html);
  await page.getByRole("searchbox").fill("refund");
  const found = await names();
  for (const [place, id] of [
    ["#tokens .treemap", "get_ticket"],
    ["#dependencies .wide", "refund_order"],
    ["#advice", "search_tickets"],
  ]) {
    const link = page.locator(`${place} a[href="#tool=${id}"]`).first();
    await link.click();
    expect(await page.locator(".entry[open] > summary:focus code").textContent()).toBe(id);
    expect([await isInSight(entryOf(page, id)), await names()]).toEqual([true, found]);
    await page.goBack();
    await eventually(() => isInSight(link)).toBe(true);
  }

  await visit("#tool=refund_ordr");
  const notice = page.getByRole("alert");
  expect([await notice.innerText(), await isInSight(notice)]).toEqual([expect.stringContaining("refund_ordr"), true]);
  await notice.getByRole("link", { name: "refund_order" }).click();
  expect([(await viewOf(page)).open, await notice.count()]).toEqual([["refund_order"], 0]);
  expect(trouble).toEqual([]);
});

test("the catalog is searched, filtered and read by keyboard, and the chosen order holds", async () => {
  const { html, tools, tokens } = example();
  const { page, trouble, names } = await open(html);
  expect(await names()).toEqual(tools.map(({ tool_id }) => tool_id));

  await page.getByRole("link", { name: "Catalog", exact: true }).press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.type('"REFUNDS"');
  expect(await names()).toContain("cancel_order");
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  expect((await viewOf(page)).open).toEqual(["refund_order"]);
  await page.keyboard.press("Space");
  expect((await viewOf(page)).open).toEqual([]);

  await page.getByRole("searchbox").fill("no such thing");
  expect(await page.getByRole("status").textContent()).toBe("No tool matches.");
  await page.getByRole("searchbox").fill("order");
  const matches = await names();
  await page.locator("#order").selectOption("Heaviest first");
  expect(await names()).toEqual(tokens.tools.map(({ tool_id }) => tool_id).filter((id) => matches.includes(id)));
  expect((await names())[0]).not.toContain("order");
  await page.locator("#tokens").getByRole("link", { name: "Billing" }).click();
  expect((await names()).sort()).toEqual(
    tools.filter(({ group }) => group === "Billing").map(({ tool_id }) => tool_id),
  );
  expect(trouble).toEqual([]);
});

test("a rarely used tool has its count and partners, and every list expands", async () => {
  const { page, names } = await open(example().html);
  const listed = (label) => page.getByRole("group", { name: label }).locator("tbody th:visible").allInnerTexts();
  expect((await listed("Least used tools")).slice(0, 3).sort()).toEqual([
    "check_stock",
    "merge_tickets",
    "track_parcel",
  ]);
  await page.getByRole("link", { name: "List the catalog by use" }).click();
  expect((await names()).slice(0, 3)).toEqual(["search_tickets", "get_order", "refund_order"]);
  await entryOf(page, "track_parcel").locator("summary").click();
  expect(await entryOf(page, "track_parcel").innerText()).toMatch(
    /1 use\b.*Used: in 1 of 113 events; 0 failed\sMost often with: get_order\s\(1\)/s,
  );
  await entryOf(page, "search_tickets").locator("summary").click();

  const folded = page.getByText(/^and [\d,]+ more$/).filter({ visible: true });
  expect(await folded.count()).toBeGreaterThan(4);
  while ((await folded.count()) > 0) await folded.first().click();
  expect(await page.locator("main").innerText()).not.toMatch(/\d more/);
  expect(
    [await listed("Most used tools"), await listed("Tools that were never used")].map(({ length }) => length),
  ).toEqual([11, 20]);
});

test("an entry has its cost by parameter, and any two forms line beside line, which copy as JSON", async () => {
  const { html, toolOf } = example();
  const { page, visit } = await open(html, { permissions: ["clipboard-read", "clipboard-write"] });
  await visit("#tool=refund_order");
  const [entry, tool] = [entryOf(page, "refund_order"), toolOf("refund_order")];
  const counts = await entry.locator("tbody td:nth-child(3)").allTextContents();
  expect(counts.reduce((sum, count) => sum + Number(count), 0)).toBe(tool.forms.authored.tokens);
  const [{ name, tokens }] = tool.cost.parameters;
  expect(await entry.getByRole("row", { name }).innerText()).toContain(`\t${tokens}\t`);

  await entry.getByLabel("First form").selectOption("lean");
  await entry.getByLabel("Second form").selectOption("minimal");
  expect(await entry.innerText()).toContain("Red marks what only lean has");
  expect((await entry.locator("pre del").allTextContents()).join("")).toContain("to refund");
  for (const [side, form] of ["lean", "minimal"].entries()) {
    expect(JSON.parse(await selectedText(entry.locator("pre").nth(side)))).toEqual(definitionOf(tool, form));
    await entry.locator(".side button").nth(side).click();
    expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText()))).toEqual(definitionOf(tool, form));
  }
  for (const parameter of Object.keys(tool.forms.authored.input_schema.properties)) {
    const lines = await entry.locator(".line", { hasText: `"${parameter}": {` }).all();
    const [left, right] = await Promise.all(lines.map((line) => line.boundingBox()));
    expect([right.y, right.x > left.x]).toEqual([left.y, true]);
  }
});

test("dependencies are told in both directions, also the indirect ones", async () => {
  const { page, visit } = await open(example().html);
  const lit = async (id) => {
    await page.locator(`.wide .graph a[href="#tool=${id}"]`).hover();
    const kinds = ["outgoing", "outgoing indirect", "incoming", "incoming indirect"];
    return Promise.all(kinds.map((kind) => page.locator(`.graph path[class="${kind}"]`).count()));
  };
  expect(await lit("refund_order")).toEqual([2, 1, 0, 0]);
  expect(await lit("find_customer")).toEqual([0, 0, 4, 6]);
  await visit("#tool=refund_order");
  expect(await entryOf(page, "refund_order").innerText()).toMatch(/Needs, indirectly: find_customer\sNeeded by: none/);
});

test("on a phone the sections stay in reach, and the graphs and a comparison fit", async () => {
  const { html, toolOf } = example();
  const { page } = await open(html, PHONE);
  const fits = async (locator) => {
    const boxes = await locator.evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    return boxes.length > 0 && boxes.every(({ left, right }) => left >= 0 && right <= PHONE.viewport.width);
  };
  await page.getByRole("link", { name: "Dependencies" }).tap();
  expect(await isInSight(page.locator("#dependencies"))).toBe(true);
  expect(await fits(page.locator(".graph:visible, .costs table, #accuracy table"))).toBe(true);
  await page.locator('.narrow .graph a[href="#tool=refund_order"]').tap();
  const entry = entryOf(page, "refund_order");
  expect(await isInSight(entry)).toBe(true);
  expect([(await page.locator("nav").boundingBox()).y, await fits(page.locator("nav a"))]).toEqual([0, true]);

  await entry.getByLabel("Second form").selectOption("minimal");
  const descriptions = await entry.locator(".line", { hasText: /^ {2}"description"/ }).all();
  const [first, second] = await Promise.all(descriptions.map((line) => line.boundingBox()));
  expect([second.x, Math.round(second.y - first.y - first.height)]).toEqual([first.x, 0]);
  expect(await fits(entry.locator(".line, select, button"))).toBe(true);
  expect(JSON.parse(await selectedText(entry.locator("pre").last()))).toEqual(
    definitionOf(toolOf("refund_order"), "minimal"),
  );
});

/** Runs in the page: each piece of text with its contrast against what is behind it, as WCAG 2 defines it. */
function contrasts() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (colour) => {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data]
      .map((value) => value / 255)
      .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const behind = (element) => {
    if (element.tagName === "text") return [getComputedStyle(element.previousElementSibling).fill];
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    if (backgroundImage !== "none") return backgroundImage.match(/oklch\(.*?\)/g);
    return backgroundColor === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : [backgroundColor];
  };
  const hasText = ({ childNodes }) => [...childNodes].some((node) => node instanceof Text && node.data.trim());
  return [...document.querySelectorAll("body *:not(script, noscript, title)")].filter(hasText).flatMap((element) => {
    const ink = luminance(getComputedStyle(element)[element.tagName === "text" ? "fill" : "color"]);
    return behind(element).map((colour) => {
      const [dark, light] = [ink, luminance(colour)].sort((a, b) => a - b);
      return { text: element.textContent, ratio: (light + 0.05) / (dark + 0.05) };
    });
  });
}

test("text has contrast in light and dark, tiles are to scale, and a phone does not scroll sideways", async () => {
  const { page, url } = await open(example().html);
  await page.goto(`${url}#tool=refund_order`);
  await page.locator(".entry[open] del").first().waitFor();
  const backgrounds = new Set();
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    const all = await page.evaluate(contrasts);
    expect(all.length).toBeGreaterThan(500);
    expect(all.filter(({ ratio }) => !(ratio >= 4.5))).toEqual([]);
  }
  expect(backgrounds.size).toBe(2);

  for (const width of [1240, 768, 320]) {
    await page.setViewportSize({ width, height: 800 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    // A margin of one pixel lies around each tile.
    const densities = await page
      .locator("#region-0 .tile")
      .evaluateAll((tiles) =>
        tiles.map((tile) => ((tile.offsetWidth + 2) * (tile.offsetHeight + 2)) / /: (\d+)/.exec(tile.title)[1]),
      );
    expect(densities.length).toBeGreaterThan(5);
    expect(Math.max(...densities) / Math.min(...densities)).toBeLessThan(1.1);
  }
});

test("users' text stays text, and nothing leaves the page", async () => {
  const { page, trouble, names, visit } = await open(
    pageOf(awkwardProject(), "--history", "history.jsonl", "--eval", "results.json"),
  );
  expect(await names()).toEqual(["__proto__", "constructor"]);
  await page.locator('.wide .graph a[href$="=__proto__"]').click();
  const original = await selectedText(page.locator(".entry[open] pre").first());
  expect(Object.keys(JSON.parse(original).input_schema.properties)).toEqual([AWKWARD, "__proto__"]);
  await visit(`#tool=__proto__&${new URLSearchParams({ tool: AWKWARD })}`);
  const places = ["h1", "#accuracy", ".entry[open] table", "#unknown p"].map((place) =>
    page.locator(place).textContent(),
  );
  for (const text of await Promise.all([page.title(), ...places])) {
    expect(text).toContain("</script></style><!--<script><img");
    expect(text).toContain(String.raw`\u{202e}evil`);
  }
  expect(await page.locator("img").count()).toBe(0);
  expect(await page.locator("body").innerText()).not.toMatch(/[^\P{Cc}\n\t]|\p{Cf}/u);
  await page.setViewportSize({ width: 320, height: 800 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  expect(trouble).toEqual([]);

  const isStyled = await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement("style"), { textContent: "h1 { display: none }" }));
    return getComputedStyle(document.querySelector("h1")).display === "none";
  });
  expect(isStyled).toBe(false);
});

test("without JavaScript only the catalog is missing", async () => {
  const { page } = await open(example().html, { javaScriptEnabled: false });
  expect(await page.locator("#changes").innerText()).toContain("Now rejected");
  expect(await page.locator("#changes").innerText()).toContain('now defaults to "json" (was "pdf")');
  await page.locator("#tokens").getByText("and 24 more").click();
  expect(await page.getByRole("group", { name: "Heaviest tools" }).getByRole("link").count()).toBe(31);
  expect(await page.locator(".tile").first().isVisible()).toBe(true);
  expect(await page.locator("#catalog").innerText()).toContain("needs JavaScript");
  expect(await page.getByRole("searchbox").count()).toBe(0);
});

test("10,000 tools make a small document, in which each can be found", async () => {
  const { page, trouble, names, visit } = await open(
    pageOf(project({ "tools.json": chainOf(10_000) }), "--from", "tools.json"),
  );
  expect(await page.locator("*").count()).toBeLessThan(6000);
  expect(await page.getByRole("status").textContent()).toContain("The first 50 of 10,000 tools");
  await page.getByRole("button", { name: "Show more" }).press("Enter");
  expect(await names()).toHaveLength(100);
  expect(await page.locator(":focus code").textContent()).toBe("tool_00050");
  await page.reload();
  expect(await names()).toHaveLength(100);
  await page.getByRole("searchbox").fill("field_9876");
  expect(await names()).toEqual(["tool_09876"]);

  await visit("#tool=tool_09999");
  expect(await isInSight(entryOf(page, "tool_09999"))).toBe(true);
  expect(await entryOf(page, "tool_09999").innerText()).toContain("and 9,993 more");
  await page.locator(".entry[open]").getByRole("link", { name: "tool_09998" }).click();
  await page.locator(".entry[open] > summary:focus", { hasText: "tool_09998" }).waitFor();
  expect(trouble).toEqual([]);
});

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { awkwardProject, chainOf, exampleWithPast } from "../report/catalogs.js";
import { project } from "../support/cli.js";

const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"].map((name) => `--disable-${name}`);

const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
if (!executablePath) throw new Error("These tests need `chromium` on the PATH.");
const browser = await chromium.launch({ executablePath, args: [...QUIET, "--no-first-run"] });
afterAll(() => browser.close());

/** Writes a report and opens it. `trouble` collects errors, breaches of the policy and requests for anything else. */
async function open(folder, flags, options = {}) {
  expect(folder.run("report", ...flags).status).toBe(0);
  const url = pathToFileURL(folder.path("toolreg-report.html")).href;
  const page = await browser.newPage({ viewport: { width: 1240, height: 900 }, ...options });
  onTestFinished(() => page.close());
  const trouble = [];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => request.url() !== url && trouble.push(request.url()));
  await page.goto(url);
  const names = () => page.locator(".entry .name code").allTextContents();
  return { page, trouble, names, url };
}

const WITH_HISTORY = ["--history", "history.jsonl"];

test("the catalog is searched, filtered, sorted and read by keyboard, and links lead into it", async () => {
  const folder = exampleWithPast();
  const { page, trouble, names } = await open(folder, WITH_HISTORY);
  const { tools, tokens } = folder.run("report", "--format", "json").json;
  expect(await names()).toEqual(tools.map(({ tool_id }) => tool_id));

  await page.getByRole("link", { name: "Catalog" }).press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.type("REFUND");
  expect((await names())[0]).toBe("refund_order");
  expect(await names()).toContain("cancel_order");
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  const [original, compressed] = [0, 1].map((index) => page.locator(".entry[open] pre").nth(index));
  const { forms } = tools.find(({ tool_id }) => tool_id === "refund_order");
  const shown = ({ description, input_schema }) => ({ name: "refund_order", description, input_schema });
  expect(JSON.parse(await original.textContent())).toEqual(shown(forms.authored));
  expect(JSON.parse(await compressed.textContent())).toEqual(shown(forms.compact));
  await page.getByLabel("Compare with").selectOption("minimal");
  expect(JSON.parse(await compressed.textContent())).toEqual(shown(forms.minimal));
  expect((await original.locator("del").allTextContents()).join("")).toContain("Leave it out to refund");

  await page.getByRole("searchbox").fill("no such thing");
  expect(await page.getByRole("status").textContent()).toBe("No tool matches.");
  await page.getByRole("searchbox").fill("never-used");
  expect(await names()).toHaveLength(tokens.tools.length - 2);
  await page.getByRole("searchbox").fill("");
  await page.locator("#order").selectOption("Heaviest first");
  expect((await names())[0]).toBe(tokens.tools[0].tool_id);
  await page.locator("#group").selectOption("Billing");
  expect((await names()).sort()).toEqual(
    tools.filter(({ group }) => group === "Billing").map(({ tool_id }) => tool_id),
  );

  for (const link of ['.tile[href$="=get_ticket"]', '.graph a[href$="=get_ticket"]']) {
    await page.getByRole("searchbox").fill("refund");
    await page.locator(link).click();
    await page.locator(".entry[open] > summary:focus", { hasText: "get_ticket" }).waitFor();
  }
  expect(trouble).toEqual([]);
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
  const { page, url } = await open(exampleWithPast(), WITH_HISTORY);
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
  const { page, trouble, names } = await open(awkwardProject(), WITH_HISTORY);
  expect(await names()).toEqual(["__proto__", "constructor"]);
  await page.locator('.graph a[href$="=__proto__"]').click();
  const original = await page.locator(".entry[open] pre").first().textContent();
  expect(original).toContain('"__proto__": {');
  for (const text of [original, await page.title(), await page.locator("h1").textContent()]) {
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
  const { page } = await open(exampleWithPast(), [], { javaScriptEnabled: false });
  expect(await page.locator("#changes").innerText()).toContain("Now rejected");
  expect(await page.locator(".tile").first().isVisible()).toBe(true);
  expect(await page.locator("#catalog").innerText()).toContain("needs JavaScript");
  expect(await page.getByRole("searchbox").count()).toBe(0);
});

test("10,000 tools make a small document, in which each can be found", async () => {
  const { page, trouble, names, url } = await open(project({ "tools.json": chainOf(10_000) }), [
    "--from",
    "tools.json",
  ]);
  expect(await page.locator("*").count()).toBeLessThan(5000);
  expect(await page.getByRole("status").textContent()).toContain("The first 50 of 10,000 tools");
  await page.getByRole("button", { name: "Show more" }).press("Enter");
  expect(await names()).toHaveLength(100);
  expect(await page.locator(":focus code").textContent()).toBe("tool_00050");
  await page.getByRole("searchbox").fill("field_9876");
  expect(await names()).toEqual(["tool_09876"]);

  await page.goto("about:blank");
  await page.goto(`${url}#tool=tool_09999`);
  await page.locator(".entry[open]").getByRole("link", { name: "tool_09998" }).click();
  await page.locator(".entry[open] > summary:focus", { hasText: "tool_09998" }).waitFor();
  expect(trouble).toEqual([]);
});

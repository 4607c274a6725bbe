import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REFERENCE_PAGES } from "../../scripts/reference/index.mjs";
import { repository } from "../support/cli.js";

const folder = join(repository, "docs/reference");

test.each(Object.keys(REFERENCE_PAGES))("%s is up to date; `npm run docs` rewrites it", async (name) => {
  await expect(await REFERENCE_PAGES[name]()).toMatchFileSnapshot(join(folder, name));
});

test("no page of the reference is written by hand", () => {
  expect(readdirSync(folder).filter((name) => !REFERENCE_PAGES[name])).toEqual([]);
});

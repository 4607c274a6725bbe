import { expect, test } from "vitest";
import { builtInCodes } from "../support/codes/all.js";

test("the reference lists every diagnostic code; `npm run docs` rewrites it", async () => {
  const rows = Object.keys(builtInCodes)
    .sort()
    .map((code) => `| \`${code}\` | ${builtInCodes[code].severity} | ${builtInCodes[code].description} |\n`);
  const page = `# Diagnostic codes\n\n| Code | Severity | Meaning |\n| --- | --- | --- |\n${rows.join("")}`;
  await expect(page).toMatchFileSnapshot("../../docs/reference/diagnostics.md");
});

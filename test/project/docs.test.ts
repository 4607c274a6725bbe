import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/core/model/limits.js";
import { formatNumber } from "../../src/core/model/text.js";
import { localEnv, project, repository } from "../support/cli.js";
import { compileCatalog } from "../support/diagnose.js";

const read = (path) => readFileSync(join(repository, path), "utf8");
const manual = readdirSync(join(repository, "docs"), { recursive: true }).flatMap((name) =>
  name.endsWith(".md") ? `docs/${name}` : [],
);
const pages = ["README.md", "CONTRIBUTING.md", ...manual];

test("the stated limits are the real ones", () => {
  const { fileBytes, ...counts } = LIMITS;
  for (const figure of [`${fileBytes / 2 ** 20} MiB`, ...Object.values(counts).map(formatNumber)]) {
    expect(read("docs/limits.md")).toContain(figure);
  }
});

test("the README lists every page, and every link leads somewhere", () => {
  expect(manual.filter((page) => !page.includes("/reference/") && !read("README.md").includes(`(${page})`))).toEqual(
    [],
  );
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      const isSound = existsSync(join(repository, target)) && (!anchor || anchorsOf(target).includes(anchor));
      return isSound ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("every flag that the docs give a command is one of its flags", () => {
  // reference.test.ts holds this page to `--help`.
  const sections = read("docs/reference/commands.md").split("\n## ");
  const helpOf = (command) =>
    sections.find((section) => section.startsWith(`${command}\n`)).replace("#filter-flags", sections.at(-1));
  const commands = readdirSync(join(repository, "src/cli/commands")).map((file) => file.replace(".ts", ""));
  const uses = [
    ...pages
      .map(read)
      .join("\n")
      .matchAll(new RegExp(`toolreg (${commands.join("|")})\\b([^\`\n#|&]*)`, "g")),
  ];
  const unknown = uses.flatMap(([, command, rest]) =>
    (rest.replace(/"[^"]*"|'[^']*'/g, "").match(/--[a-z-]+/g) ?? []).flatMap((flag) =>
      helpOf(command).includes(flag) ? [] : `${command} ${flag}`,
    ),
  );
  expect(uses.length).toBeGreaterThan(commands.length);
  expect(unknown).toEqual([]);
});

test.each(["README.md", "docs/catalog.md"])("the first catalog in %s compiles without a word", async (page) => {
  const [, catalog] = /```yaml\n(.*?)```/s.exec(read(page));
  expect((await compileCatalog(catalog)).diagnostics).toEqual([]);
});

test("the README's agent runs on the README's catalog, and refuses the misspelt call", () => {
  const [catalog, agent] = [/```yaml\n(.*?)```/s, /```js\n(.*?)```/s].map((block) => block.exec(read("README.md"))[1]);
  const { dir, path, run } = project({ "tool_catalog.yaml": catalog, "agent.mjs": agent });
  mkdirSync(path("node_modules"));
  symlinkSync(repository, path("node_modules/toolreg"));
  expect(run("build").status).toBe(0);
  const printed = execFileSync(process.execPath, ["agent.mjs"], { cwd: dir, env: localEnv, encoding: "utf8" });
  expect(printed).toMatch(/name: 'refund_order'.*ok: false.*Did you mean "amount"/s);
});

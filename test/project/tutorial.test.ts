import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bin, localEnv, project, repository } from "../support/cli.js";

const page = join(repository, "docs/tutorial.md");

/** The lines of a `diff` block that start with this sign, without it. */
const linesWith = (sign, diff) =>
  diff
    .split("\n")
    .flatMap((line) => (line.startsWith(sign) ? `${line.slice(1)}\n` : []))
    .join("");

test("the tutorial's commands print what it shows; `--update` rewrites that", async () => {
  const { dir, path, read, write } = project();
  mkdirSync(path("node_modules"));
  symlinkSync(repository, path("node_modules/toolreg"));
  const statuses = [];
  const run = (command) => {
    const line = command.replace("npx toolreg", `node "${bin}"`);
    const { stdout, status } = spawnSync(`${line} 2>&1`, { cwd: dir, env: localEnv, shell: true, encoding: "utf8" });
    statuses.push(status);
    return `$ ${command}\n${stdout}`;
  };

  // A block is a shell session, an edit or a whole file. The text before it names the file.
  const replayed = readFileSync(page, "utf8").replace(/```(\w+)\n(.*?)```/gs, (block, language, body, offset, text) => {
    if (language === "console") {
      const session = body.match(/(?<=^\$ ).*/gm).map(run);
      return `\`\`\`console\n${session.join("")}\`\`\``;
    }
    const file = text
      .slice(0, offset)
      .match(/(?<=`)\w+\.\w+(?=`)/g)
      .at(-1);
    write(file, language === "diff" ? read(file).replace(linesWith("-", body), linesWith("+", body)) : body);
    return block;
  });

  expect(statuses).toEqual([1, 0, 1, 0, 0, 0]);
  await expect(replayed).toMatchFileSnapshot(page);
});

import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { block, page, table } from "./markdown.mjs";

const bin = fileURLToPath(new URL("../../bin/toolreg.js", import.meta.url));
const FILTER_FLAGS = /^Filter:\n(?: .*\n)+/m;

async function help(...command) {
  const env = { ...process.env, FORCE_COLOR: undefined };
  return (await promisify(execFile)(process.execPath, [bin, ...command, "--help"], { env })).stdout;
}

export async function commandsPage() {
  const [, list] = /^Commands:\n(.*?)^ {2}help /ms.exec((await help()).replace(/\n {3,}/g, " "));
  const commands = [...list.matchAll(/^ {2}(\w+) +(.*)$/gm)].map(([, name, summary]) => ({ name, summary }));
  const helps = await Promise.all(commands.map(({ name }) => help(name)));
  const [filterFlags] = FILTER_FLAGS.exec(helps.join("\n"));
  return page(
    "Commands",
    "This is what `toolreg COMMAND --help` prints. Every command exits with 0 when all is well, with 1 on a finding, and with 2 when it could not run.",
    table(
      ["Command", "What it does"],
      commands.map(({ name, summary }) => [`[\`${name}\`](#${name})`, summary]),
    ),
    commands.map(({ name }, index) => [
      `## ${name}`,
      block("text", helps[index].replace(`${filterFlags}\n`, "")),
      helps[index].includes(filterFlags) ? "It also takes the [filter flags](#filter-flags)." : [],
    ]),
    "## Filter flags",
    block("text", filterFlags),
  );
}

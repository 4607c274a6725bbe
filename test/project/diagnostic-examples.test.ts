import { expect, onTestFinished, test, vi } from "vitest";
import { DIAGNOSTIC_EXAMPLES } from "../../scripts/reference/diagnostic-examples.mjs";
import { main } from "../../src/cli/main.js";
import { project, repository } from "../support/cli.js";
import { builtInCodes } from "../support/codes/all.js";

/** Runs a command line in this process, since starting one for each example would take a minute. */
async function runCommand(line) {
  const [variables, command] = line.split("toolreg ");
  vi.stubEnv("CI", undefined);
  for (const [, name, value] of variables.matchAll(/(\w+)=(\S+)/g)) vi.stubEnv(name, value);
  let output = "";
  for (const stream of [process.stdout, process.stderr]) {
    vi.spyOn(stream, "on").mockReturnThis();
    vi.spyOn(stream, "write").mockImplementation((text) => {
      output += text;
      return true;
    });
  }
  try {
    await main(command.split(" "));
    return { output, status: process.exitCode ?? 0 };
  } finally {
    process.exitCode = 0;
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
  }
}

/** The result of the example's last command. */
async function runExample(shared, { files, encoding = "utf8", run = shared.run }) {
  const { dir, write } = project();
  for (const [name, text] of Object.entries({ ...shared.files, ...files })) write(name, Buffer.from(text, encoding));
  process.chdir(dir);
  onTestFinished(() => process.chdir(repository));
  const results = [];
  for (const line of run.trim().split("\n")) results.push(await runCommand(line));
  return results.at(-1);
}

test("there is an example for each code, and for no other", () => {
  expect(Object.keys(DIAGNOSTIC_EXAMPLES).sort()).toEqual(Object.keys(builtInCodes).sort());
});

test.each(Object.keys(DIAGNOSTIC_EXAMPLES))(
  "%s: the wrong example produces it, and the right one nothing",
  async (code) => {
    const { shared, wrong, right } = DIAGNOSTIC_EXAMPLES[code];
    expect((await runExample(shared, wrong)).output).toContain(`[${code}]`);
    const { output, status } = await runExample(shared, right);
    expect(output).not.toMatch(/ \[[a-z-]+\]/);
    expect(status, output).toBe(0);
  },
);

import type { Command } from "commander";
import { VERSION } from "../host/version.js";

const EXIT_COULD_NOT_RUN = 2;

type Load = () => Promise<{ define(command: Command): void }>;

const COMMANDS: Record<string, [summary: string, Load]> = {
  init: ["write a starter catalog", () => import("./commands/init.js")],
  build: ["compile the catalog into a manifest, bundles, prompts and reports", () => import("./commands/build.js")],
  validate: ["check a catalog and write nothing", () => import("./commands/validate.js")],
  diff: ["show what changed between two versions, and what it breaks", () => import("./commands/diff.js")],
  accept: ["record that changes which fail the gate are intended", () => import("./commands/accept.js")],
  tokens: ["count what the tools cost", () => import("./commands/tokens.js")],
  import: [
    "write a catalog from a tool list, source code, OpenAPI or a running MCP server",
    () => import("./commands/import.js"),
  ],
  sync: ["save the tools of the catalog's running servers, and show what changed", () => import("./commands/sync.js")],
  login: ["log in to a remote server", () => import("./commands/login.js")],
  logout: ["forget that login", () => import("./commands/logout.js")],
  generate: ["write TypeScript or Python types, or a Markdown reference", () => import("./commands/generate.js")],
  prompt: ["print a system prompt", () => import("./commands/prompt.js")],
  show: ["print what the help tool answers", () => import("./commands/show.js")],
  select: ["pick the tools for a goal", () => import("./commands/select.js")],
  enrich: ["have a model write goals that help selection find each tool", () => import("./commands/enrich.js")],
  eval: ["score selection, or a model's calls at each level", () => import("./commands/eval.js")],
  serve: ["serve help and manifests over MCP and HTTP", () => import("./commands/serve.js")],
  report: ["write one HTML page about the tools", () => import("./commands/report.js")],
};

/** The commands that take `--live`. */
const LIVE = ["build", "validate", "diff", "tokens", "import", "prompt", "show", "select", "report"];

export async function main(args: string[]): Promise<void> {
  // A reader that has seen enough, such as `head`, is no error.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
    process.exit();
  });
  if (args.length === 1 && args[0] === "--version") return void process.stdout.write(`${VERSION}\n`);

  (await import("./engine.js")).tuneEngine();
  const { Command, CommanderError } = await import("commander");
  const program = new Command("toolreg")
    .description("The compiler for an LLM agent's tools.")
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError("Add --help to see the usage.")
    .addHelpText("after", "\nExample:\n  $ toolreg init && toolreg build");
  // Only the command that is asked for is loaded.
  const asked = args[0] === "help" ? args[1] : args[0];
  for (const [name, [summary, load]] of Object.entries(COMMANDS)) {
    const command = program.command(name).summary(summary);
    if (name !== asked) continue;
    (await load()).define(command);
    if (name !== "init") (await import("./plugins.js")).withPluginFlag(command);
    if (LIVE.includes(name)) (await import("./live-flags.js")).withLiveFlags(command);
  }
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) (await import("./failure.js")).explainFailure(error);
    else if (error.exitCode !== 0) process.exitCode = EXIT_COULD_NOT_RUN;
  }
}

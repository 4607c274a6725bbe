import { relative } from "node:path";
import type { Command } from "commander";
import { type InitOptions, init } from "../../commands/index.js";
import { findCatalog } from "../../pipeline/index.js";
import { withExamples } from "../options.js";
import { tell } from "../output.js";

export function define(command: Command): void {
  withExamples(command, "toolreg init", "toolreg init catalogs/")
    .description("Write a starter catalog. To start from tools that you have already, use `toolreg import`.")
    .argument("[path]", "a folder or a .yaml file (default: tool_catalog.yaml here)")
    .option("--force", "replace a catalog that is there")
    .action(run);
}

async function run(target: string | undefined, flags: InitOptions): Promise<void> {
  const path = await init(target, flags);
  const name = relative(process.cwd(), path);
  tell(`Wrote ${name}. Next: toolreg build${findCatalog(process.cwd()) === path ? "" : ` ${name}`}`);
}

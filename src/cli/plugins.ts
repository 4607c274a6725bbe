import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Command } from "commander";
import { ToolregError } from "../core/model/index.js";
import type { Plugin } from "../pipeline/index.js";

/** Adds `--plugin`, whose modules are loaded into the option `plugins` before the command runs. */
export function withPluginFlag(command: Command): void {
  command
    .optionsGroup("Options:")
    .option("--plugin <file>", "load rules, targets and sources from this module", (file, earlier?: string[]) => [
      ...(earlier ?? []),
      file,
    ])
    .hook("preAction", async () => {
      const files: string[] | undefined = command.getOptionValue("plugin");
      if (files) command.setOptionValue("plugins", await loadPlugins(files));
    });
}

export async function loadPlugins(files: readonly string[]): Promise<Plugin[]> {
  return (await Promise.all([...new Set(files)].map(load))).flat();
}

async function load(file: string): Promise<Plugin[]> {
  const module = await import(pathToFileURL(resolve(file)).href).catch((error: Error) => {
    throw new ToolregError(
      `The plug-in ${file} cannot be loaded: ${error?.message ?? error}`,
      "Name a JavaScript module that runs.",
    );
  });
  const plugins = [module.default].flat();
  if (plugins.every((plugin) => plugin?.kind)) return plugins;
  throw new ToolregError(`${file} exports no plug-ins.`, "End it with `export default [defineRule({ … })]`.");
}

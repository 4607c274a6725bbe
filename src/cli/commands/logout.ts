import type { Command } from "commander";
import { type CatalogOptions, logout } from "../../commands/index.js";
import { escapeTerminal } from "../../report/index.js";
import { catalogOption, withExamples } from "../options.js";
import { tell } from "../output.js";

export function define(command: Command): void {
  withExamples(command, "toolreg logout tracker")
    .description("Delete the tokens that `login` saved for a server.")
    .argument("<server>", "its name under `servers`")
    .addOption(catalogOption())
    .action(run);
}

async function run(server: string, flags: CatalogOptions): Promise<void> {
  tell(
    escapeTerminal((await logout(server, flags)) ? `Logged out of ${server}.` : `There was no login for ${server}.`),
  );
}

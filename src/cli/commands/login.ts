import type { Command } from "commander";
import { DEFAULT_LOGIN_SECONDS, type LoginOptions, login } from "../../commands/index.js";
import { escapeTerminal } from "../../report/index.js";
import { withTimeoutFlag } from "../live-flags.js";
import { catalogOption, withExamples } from "../options.js";
import { tell } from "../output.js";

export function define(command: Command): void {
  withExamples(command, "toolreg login tracker")
    .description("Log in to a remote server of the catalog with OAuth. `sync` and the gateway then use the login.")
    .argument("<server>", "its name under `servers`")
    .addOption(catalogOption())
    .option("--no-browser", "only print the address of the login page");
  withTimeoutFlag(command, `wait this long for the login (default: ${DEFAULT_LOGIN_SECONDS})`).action(run);
}

async function run(server: string, flags: LoginOptions): Promise<void> {
  const onUrl = (url: string) => tell(escapeTerminal(`Log in to ${server} on this page:\n  ${url}`));
  const browser = flags.browser && Boolean(process.stderr.isTTY || process.env.BROWSER);
  const file = await login(server, { ...flags, onUrl, browser });
  tell(escapeTerminal(`Logged in to ${server}. The tokens are in ${file}, which only you can read.`));
}

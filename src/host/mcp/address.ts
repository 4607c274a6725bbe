import { resolve } from "node:path";
import { parseEnv } from "node:util";
import { mapValues, type ServerConfig, ToolregError } from "../../core/model/index.js";
import { decodeText, disk } from "../files/index.js";
import { type Endpoint, endpointOf } from "../http/index.js";
import { commandWords, credentialsIn, Expander, namedArguments, Secrets, type Variables } from "../secrets/index.js";

/** A shell command that starts a server on its standard streams, or the address of a running one. */
export type McpServer = { command: string } | { url: string; headers?: Record<string, string> };

export interface Launch {
  command: string;
  /** Without these, `command` is for the shell. */
  args?: string[];
  cwd: string;
  /** Added to a minimal environment. Without it, the server gets toolreg's own. */
  env?: Variables;
}

/** How to reach a server, with every variable filled in. `name` is there for one that the catalog declares. */
export type Address = (Launch | Endpoint) & { secrets: Secrets; name?: string; oauth?: ServerConfig["oauth"] };

/** A server that is named on the command line. */
export function givenAddress(server: McpServer, cwd: string): Address {
  const secrets = new Secrets();
  if ("url" in server) return { ...endpointOf(server.url, server.headers, secrets), secrets };
  for (const named of namedArguments(commandWords(server.command))) secrets.add(...named);
  // A shell's environment is full of long ids that are no secrets, so only what is named as one counts.
  const inherited = Object.entries(process.env).flatMap(([name, text = ""]) => credentialsIn(name, text));
  for (const { name, value } of inherited) if (name !== "" && value.length >= 8) secrets.add(name, value);
  return { command: server.command, cwd, secrets };
}

/** An entry of the catalog's `servers`, whose `cwd` is absolute. Variables are read now, and never saved. */
export function declaredAddress(name: string, config: ServerConfig, secrets = new Secrets()): Address {
  const expandPath = (path: string) => new Expander(process.env).expand(path);
  const cwd = resolve(expandPath(config.cwd ?? ""));
  const fromFile = config.env_file === undefined ? {} : readEnvFile(resolve(cwd, expandPath(config.env_file)));
  const expander = new Expander({ ...process.env, ...fromFile });
  const env = { ...fromFile, ...mapValues(config.env ?? {}, (value) => expander.expand(value)) };
  // A client's config often sets a variable in `env` for an argument to use.
  const expand = (text: string) => expander.expand(text, env);
  const words = config.command === undefined ? [] : commandLine(config, cwd).map(expand);
  const [url, headers] = [expand(config.url ?? ""), mapValues(config.headers ?? {}, expand)];
  const { client_id: id, client_secret: secret } = config.oauth ?? {};
  const oauth = { ...config.oauth, client_id: id && expand(id), client_secret: secret && expand(secret) };

  for (const named of [...expander.used, ...Object.entries(env), ...namedArguments(words)]) secrets.add(...named);
  secrets.add("secret", oauth.client_secret ?? "");
  const [command, ...args] = words;
  return {
    ...(command === undefined ? endpointOf(url, headers, secrets) : { command, args, cwd, env }),
    secrets,
    name,
    oauth,
  };
}

/** Some clients take a whole command line as `command`. */
function commandLine({ command = "", args = [] }: ServerConfig, cwd: string): string[] {
  return args.length > 0 || disk.stat(resolve(cwd, command)) ? [command, ...args] : commandWords(command);
}

function readEnvFile(path: string): Record<string, string> {
  const decoded = disk.stat(path)?.isDirectory === false ? decodeText(disk.read(path)) : { problem: "does not exist" };
  if ("problem" in decoded) throw new ToolregError(`The env_file ${path} ${decoded.problem}.`);
  return parseEnv(decoded.text) as Record<string, string>;
}

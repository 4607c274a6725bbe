import { dirname, isAbsolute, resolve } from "node:path";
import { type CatalogHeader, mapValues, type ServerConfig, withoutUndefined } from "../core/model/index.js";
import { disk } from "../host/files/index.js";
import {
  commandWords,
  credentialsIn,
  namedArguments,
  replaceCredentials,
  requiredVariables,
} from "../host/secrets/index.js";
import { EXECUTABLE } from "../host/version.js";
import { portablePath, variableName } from "../sources/index.js";

/** What it takes to put the gateway in the client whose configuration was imported. */
export interface GatewaySetup {
  servers: string[];
  /** Each variable that the catalog needs, and what stands for its value: never the value itself. */
  variables: Record<string, string>;
  /** To merge into the client's configuration, in place of the servers. */
  entry: Record<string, unknown>;
}

/** The servers of the client's file `from`, for the catalog at `path`, with a variable in place of each credential. */
export function importedServers(
  { servers = {}, client }: CatalogHeader,
  from: string,
  path: string,
): { servers: Record<string, ServerConfig>; gateway: GatewaySetup } {
  const variables = new VariableNames(JSON.stringify(servers));
  const cleaned = mapValues(servers, (server, name) =>
    withoutUndefined({ ...withVariables(name, server, variables), cwd: movedFolder(server, from, dirname(path)) }),
  );
  const needed = Object.values(cleaned).flatMap(({ disabled, env = {}, env_file, ...rest }) => {
    const inOthers = requiredVariables(JSON.stringify(rest)).filter((name) => !Object.hasOwn(env, name));
    return disabled ? [] : [...requiredVariables(JSON.stringify(env)), ...inOthers];
  });
  const env = Object.fromEntries(
    needed.map((name) => [name, variables.origins.get(name) ?? client?.references[name] ?? `\${${name}}`]),
  );
  // A desktop client has no shell, and so may find neither `node` nor `toolreg` by name.
  const toolreg = {
    command: process.execPath,
    args: [EXECUTABLE, "serve", "--gateway", "--from", path],
    env: needed.length > 0 ? env : undefined,
  };
  const entry = { [client?.section ?? "mcpServers"]: { toolreg: withoutUndefined(toolreg) } };
  return { servers: cleaned, gateway: { servers: Object.keys(cleaned), variables: env, entry } };
}

/** Gives each credential a variable. Two share one only if they are the same. */
class VariableNames {
  readonly origins = new Map<string, string>();
  readonly #values: Map<string, string | undefined>;

  /** The variables that `text` refers to are taken. */
  constructor(text: string) {
    this.#values = new Map(requiredVariables(text).map((name) => [name, undefined]));
  }

  referenceTo(value: string, wanted: string[], origin: string): string {
    const isFree = (name: string) => !this.#values.has(name) || this.#values.get(name) === value;
    let name = wanted.find(isFree) ?? "";
    for (let count = 2; name === "" || !isFree(name); count++) name = `${wanted.at(-1)}_${count}`;
    this.#values.set(name, value);
    if (!this.origins.has(name)) this.origins.set(name, `<${origin}>`);
    return `\${${name}}`;
  }
}

function withVariables(server: string, config: ServerConfig, variables: VariableNames): ServerConfig {
  const clean =
    (field: string) =>
    (text: string, name = "") =>
      replaceCredentials(name, text, (found) => {
        const label = /^(authorization|)$/i.test(found.name) ? "token" : found.name;
        return variables.referenceTo(
          found.value,
          [variableName(`${server} ${label}`)],
          `the ${label} in the ${field} of ${server}`,
        );
      });
  // A variable is moved whole and under its own name, so that its line can be copied.
  const cleanVariable = (value: string, name: string) => {
    if (value.includes("${") || credentialsIn(name, value).length === 0) return clean("env")(value, name);
    const names = [...(/^[A-Za-z_]\w*$/.test(name) ? [name] : []), variableName(`${server} ${name}`)];
    return variables.referenceTo(value, names, `the ${name} of ${server}`);
  };
  const { command, args, env, url, headers, oauth } = config;
  const isCommandLine = command !== undefined && !args?.length && !disk.stat(resolve(config.cwd ?? "", command));
  const [program, ...words] = isCommandLine ? commandWords(command) : [command, ...(args ?? [])];
  return {
    command: program,
    args:
      words.length > 0 ? namedArguments(words as string[]).map(([name, text]) => clean("args")(text, name)) : undefined,
    url: url && clean("url")(url),
    env: env && mapValues(env, cleanVariable),
    headers: headers && mapValues(headers, clean("headers")),
    oauth:
      oauth &&
      withoutUndefined({
        ...oauth,
        client_secret: oauth.client_secret && clean("oauth")(oauth.client_secret, "client_secret"),
      }),
    ...Object.fromEntries(
      Object.entries(config).filter(([key]) => !/^(command|args|url|env|headers|oauth)$/.test(key)),
    ),
  };
}

/** The server's folder as seen from the catalog's. Claude Desktop's own is no project, so it counts only if it is used. */
function movedFolder({ cwd, command = "", args = [] }: ServerConfig, from: string, folder: string): string | undefined {
  if (cwd === undefined || !isAbsolute(cwd)) return cwd;
  const isUsed = [command, ...args].some((word) => word !== "" && !isAbsolute(word) && disk.stat(resolve(cwd, word)));
  if (from === resolve(cwd, "claude_desktop_config.json") && !isUsed) return undefined;
  const path = portablePath(folder, cwd);
  return path.startsWith("../../../") ? cwd : path || undefined;
}

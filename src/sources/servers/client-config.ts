import { homedir } from "node:os";
import { basename, dirname, sep } from "node:path";
import {
  type CatalogHeader,
  isRecord,
  type Json,
  type JsonObject,
  listWords,
  looseName,
  withoutUndefined,
} from "../../core/model/index.js";
import type { SourceFile } from "../workspace/index.js";
import { folderOf } from "./declared.js";
import { registryServer, variableName } from "./registry-entry.js";

/** Keys that a catalog's server has too. */
const SAME_KEY =
  /^(command|args|env|cwd|url|headers|disabled|prefix|exclude|category|group|env_file|max_result_tokens)$/;
/** Keys that only tell the client how to behave, or that toolreg works out by itself. */
const FOR_THE_CLIENT =
  /^(type|transport(type)?|name|description|icon(path)?|source|version|gallery|dev|autoapprove|alwaysallow|trust|timeout)$/;

/** The maps of servers in a client's configuration, the most specific last. None if `root` is no such file. */
export function sectionsOf(root: Json, project?: string): [section: string, servers: JsonObject][] {
  if (!isRecord(root) || root.tools !== undefined || root.sources !== undefined) return [];
  const member = (parent: Json | undefined, key: string) =>
    isRecord(parent) ? (parent as JsonObject)[key] : undefined;
  const isVsCode = Object.keys(root).every((key) => ["servers", "inputs", "sandbox", "$schema"].includes(key));
  // Claude Code's ~/.claude.json also has servers for each project.
  const projects = Object.entries(isRecord(root.projects) ? root.projects : {}).filter(
    ([path]) => (project ?? path) === path,
  );
  const sections: [string, Json | undefined][] = [
    ["servers", isVsCode ? root.servers : member(root.mcp, "servers")],
    ["mcpServers", root.mcpServers],
    ...projects.map(([, settings]): [string, Json | undefined] => ["mcpServers", member(settings, "mcpServers")]),
  ];
  const isServers = (value: Json | undefined) =>
    isRecord(value) && Object.values(value).every((one) => typeof one === "object");
  return sections.filter((one): one is [string, JsonObject] => isServers(one[1]));
}

/**
 * The servers of a client's configuration or of a registry's `server.json`, in the catalog's spelling. `project` is the
 * working directory. What is left out is told to `skip`.
 */
export function clientServersIn(
  root: JsonObject,
  file: SourceFile,
  project: string,
  skip: (message: string) => void,
): { servers: JsonObject; client: CatalogHeader["client"] } {
  const sections = sectionsOf(root, project);
  const client = { section: sections.at(-1)?.[0] ?? "mcpServers", references: {} as Record<string, string> };
  if (sectionsOf(root).length === 0) return { servers: registryServer(root, skip), client };

  const own = dirname(file.path);
  const folder = isRecord(root.projects)
    ? project
    : /^\.(vscode|cursor|roo|gemini)$/.test(basename(own))
      ? dirname(own)
      : own;
  const known = new Map(
    Object.entries({
      workspaceFolder: folder,
      workspaceRoot: folder,
      CLAUDE_PROJECT_DIR: folder,
      workspaceFolderBasename: basename(folder),
      userHome: homedir(),
      pathSeparator: sep,
      "/": sep,
    }),
  );
  const translate = (text: string) =>
    text.replace(/\$\{(?:(env|input):)?([^{}]+)\}/g, (whole, kind: string | undefined, name: string) => {
      if (/^(config|command):(?!-)/.test(name)) skip(`Only the client can fill in ${whole}, so it is kept as it is.`);
      if (!kind && (known.has(name) || !/^\w+$/.test(name))) return known.get(name) ?? whole;
      const variable = kind === "input" ? variableName(name) : name;
      client.references[variable] = whole;
      return `\${${variable}}`;
    });

  const servers = Object.entries(Object.assign({}, ...sections.map(([, one]) => one)) as JsonObject).flatMap(
    ([name, entry]) => {
      const server = isRecord(entry) ? serverOf(name, inTexts(entry, translate) as JsonObject, skip) : undefined;
      if (server?.command === undefined && server?.url === undefined)
        skip(`The server "${name}" has neither a command nor a URL, and is left out.`);
      else if (/toolreg\S*\s+serve\b/.test([server.command, server.args].flat().join(" ")))
        skip(`The server "${name}" is toolreg itself, and is left out.`);
      else
        return [[name, server.url ? server : { ...server, cwd: folderOf(folder, String(server.cwd ?? "")) }] as const];
      return [];
    },
  );
  return { servers: Object.fromEntries(servers), client };
}

function serverOf(name: string, entry: JsonObject, skip: (message: string) => void): JsonObject {
  const { serverUrl, httpUrl, envFile, enabled, disabledTools, excludeTools, oauth, ...rest } = entry;
  const unread = Object.keys(rest).filter((key) => !SAME_KEY.test(key) && !FOR_THE_CLIENT.test(looseName(key)));
  if (unread.length > 0)
    skip(`toolreg does not read ${listWords(unread.map((key) => `"${key}"`))} of the server "${name}".`);
  const { clientId, clientSecret, callbackPort, ...others } = isRecord(oauth) ? oauth : ({} as JsonObject);
  for (const key of ["command", "url"]) if (typeof rest[key] === "string") rest[key] = rest[key].trim();
  return withoutUndefined({
    url: serverUrl ?? httpUrl,
    ...Object.fromEntries(Object.entries(rest).filter(([key, value]) => SAME_KEY.test(key) && value !== null)),
    ...withoutUndefined({
      env_file: envFile,
      exclude: disabledTools ?? excludeTools,
      disabled: enabled === false || undefined,
    }),
    oauth:
      oauth &&
      withoutUndefined({ client_id: clientId, client_secret: clientSecret, callback_port: callbackPort, ...others }),
  }) as JsonObject;
}

function inTexts(value: Json, change: (text: string) => string): Json {
  return JSON.parse(JSON.stringify(value), (_, member) => (typeof member === "string" ? change(member) : member));
}

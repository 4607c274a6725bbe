import { join, resolve } from "node:path";
import type { CatalogHeader, ServerConfig } from "../../core/model/index.js";
import { commandWords, MASK, maskLine, namedArguments, replaceCredentials } from "../../host/secrets/index.js";
import { fileNames } from "../../host/store/index.js";
import type { SourceFile } from "../workspace/index.js";

/** A catalog's servers that are not switched off, each with its absolute `cwd`. */
export function enabledServers({ servers = {} }: CatalogHeader, root: string): Record<string, ServerConfig> {
  const enabled = Object.entries(servers).filter(([, server]) => !server.disabled);
  return Object.fromEntries(enabled.map(([name, server]) => [name, { ...server, cwd: folderOf(root, server.cwd) }]));
}

/** A variable at the start stands for an absolute path, which is only known when the server starts. */
export const folderOf = (root: string, cwd = "") => (cwd.startsWith("${") ? cwd : resolve(root, cwd));

/** Where each server's snapshot is kept, beside the catalog in `root`. */
export function snapshotPaths({ servers = {} }: CatalogHeader, root: string): Map<string, string> {
  const names = fileNames(Object.keys(servers));
  return new Map([...names].map(([name, file]) => [name, join(root, "servers", `${file}.json`)]));
}

/** The command or the URL without its credentials, for a person to read. */
export function describeServer({ command, args = [], url = "" }: ServerConfig): string {
  const words = command === undefined ? [url] : [...(args.length > 0 ? [command] : commandWords(command)), ...args];
  return namedArguments(words)
    .map(([name, text]) => replaceCredentials(name, text, () => MASK))
    .map((word) => (/\s|^$/.test(word) ? JSON.stringify(word) : word))
    .join(" ");
}

/** A line to show under a diagnostic. A file that declares servers, even one that does not parse, may hold credentials. */
export function shownLine(file: SourceFile | undefined, line: number | undefined): string | undefined {
  const text = line === undefined ? undefined : file?.lineText(line);
  return text && /mcpServers|"servers"\s*:\s*\{|^servers:|\bbase_url\b/m.test(file?.text ?? "") ? maskLine(text) : text;
}

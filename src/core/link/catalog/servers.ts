import { type CatalogHeader, isRecord, type Json, type JsonObject } from "../../model/index.js";
import type { Conformer } from "./conform.js";
import { CATALOG_SCHEMA, knownKey } from "./format.js";
import { findKey, isSurelyTool } from "./shape.js";

/** Older catalogs may use the key for something else, such as a tool or a list of hosts. */
export function declaresServers(value: Json | undefined): boolean {
  if (!isRecord(value) || isSurelyTool(value)) return false;
  return Object.values(value).some(
    (server) => isRecord(server) && findKey(server, "command", "args", "url") !== undefined,
  );
}

export function withoutOtherServers(written: JsonObject, conformer: Conformer): JsonObject {
  const key = Object.keys(written).find((spelling) => knownKey(CATALOG_SCHEMA, spelling) === "servers");
  if (key === undefined || declaresServers(written[key])) return written;
  const { [key]: other, ...rest } = written;
  if (Object.keys(other ?? {}).length > 0) {
    const fix = "Give each server a name, and a `command` or a `url`. To keep the key yours, rename it to x-servers.";
    conformer.report("unknown-key", `"${key}" is no map of MCP servers, and is ignored.`, [key], { fix });
  }
  return rest;
}

/** Reports and removes each server that has no way to reach it, or two. */
export function checkServers({ servers = {} }: CatalogHeader, conformer: Conformer): void {
  for (const [name, { command, url }] of Object.entries(servers)) {
    if (!command?.trim() !== !url?.trim()) continue;
    const message = `The server "${name}" needs either a \`command\` or a \`url\`.`;
    conformer.report("invalid-value", message, ["servers", name], {
      fix: command ? "Remove one of them." : "Add one of them.",
    });
    delete servers[name];
  }
}

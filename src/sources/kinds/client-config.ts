import { basename } from "node:path";
import { isRecord, type JsonObject } from "../../core/model/index.js";
import { readCatalogDocument } from "../catalog/index.js";
import { clientServersIn, isRegistryEntry, sectionsOf } from "../servers/index.js";
import { defineSource } from "./kind.js";

export const clientConfig = defineSource({
  name: "client-config",
  description: "The MCP servers of Claude Desktop, Claude Code, Cursor or VS Code, or a registry's server.json.",
  acceptsDocument: (value) => sectionsOf(value).length > 0 || isRegistryEntry(value),
  readDocument(document, { workspace, declare, report }) {
    const { file } = document;
    const root = document.value as JsonObject;
    // A catalog with nothing but `servers` has the shape of VS Code's file.
    const isCatalog = !/^\s*[{/]/.test(file.text) || /^tool_catalog\.|\.ya?ml$/.test(basename(file.path));
    if (isRecord(root.servers) && isCatalog) return readCatalogDocument(document, workspace);
    // No diagnostic gets a line, since showing that line could show a credential.
    const skip = (message: string) => report("skipped-server", message, { file: file.name });
    const { servers, client } = clientServersIn(root, file, workspace.cwd, skip);
    const part = declare(file, { servers });
    return { ...part, header: { ...part.header, client } };
  },
});

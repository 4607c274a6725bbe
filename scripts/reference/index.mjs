// The pages of docs/reference/, made from the compiled package. `npm run docs` writes them, and `npm test` checks them.
import { catalogKeysPage } from "./catalog-keys.mjs";
import { changeKindsPage } from "./change-kinds.mjs";
import { commandsPage } from "./commands.mjs";
import { compressionPage } from "./compression.mjs";
import { diagnosticsPage } from "./diagnostics.mjs";
import { sourceCodePage } from "./source-code.mjs";
import { targetsPage } from "./targets.mjs";
import { jsonPage, libraryPage, runtimePage } from "./types.mjs";

export const REFERENCE_PAGES = {
  "commands.md": commandsPage,
  "catalog.md": catalogKeysPage,
  "changes.md": changeKindsPage,
  "diagnostics.md": diagnosticsPage,
  "targets.md": targetsPage,
  "compression.md": compressionPage,
  "source-code.md": sourceCodePage,
  "library.md": libraryPage,
  "runtime.md": runtimePage,
  "json.md": jsonPage,
};

import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

export const VERSION: string = createRequire(import.meta.url)("../../package.json").version;

/** The script that runs this installation's command line. */
export const EXECUTABLE = fileURLToPath(new URL("../../bin/toolreg.js", import.meta.url));

export const PREFETCH_SCRIPT = fileURLToPath(new URL("../../dist/bin/prefetch.js", import.meta.url));

/** The digest of the compiled code, which bundle.mjs fills in. Two checkouts may have one version and different rules. */
export const BUILD_ID: string = "";

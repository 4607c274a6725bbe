import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);

export const VERSION: string = require("../../package.json").version;

/** The installed Zod writes the JSON Schema of what is read from TypeScript. */
export const zodVersion = (): string => JSON.parse(readFileSync(require.resolve("zod/package.json"), "utf8")).version;

/** The script that runs this installation's command line. */
export const EXECUTABLE = fileURLToPath(new URL("../../bin/toolreg.js", import.meta.url));

export const PREFETCH_SCRIPT = fileURLToPath(new URL("../../dist/bin/prefetch.js", import.meta.url));

/** The digest of the compiled code, which bundle.mjs fills in. Two checkouts may have one version and different rules. */
export const BUILD_ID: string = "";

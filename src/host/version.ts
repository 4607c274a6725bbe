import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

export const VERSION: string = createRequire(import.meta.url)("../../package.json").version;

/** The script that runs this installation's command line. */
export const EXECUTABLE = fileURLToPath(new URL("../../bin/toolreg.js", import.meta.url));

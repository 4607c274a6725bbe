import { readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";

const folder = new URL("diagnostics/", import.meta.url);

/** Text is a catalog. In a map, `run` holds the commands, `encoding` that of the files, and any other key is a file. */
function sideOf(written = {}) {
  const { run, encoding, ...files } = typeof written === "string" ? { "tool_catalog.yaml": written } : written;
  return { files, run, encoding };
}

/**
 * By diagnostic code: a `wrong` and a `right` side, and what the two have in common as `shared`.
 * They are written in diagnostics/, where the keys beside `wrong` and `right` are the common part.
 */
export const DIAGNOSTIC_EXAMPLES = Object.fromEntries(
  readdirSync(folder)
    .flatMap((file) => Object.entries(parse(readFileSync(new URL(file, folder), "utf8"))))
    .map(([code, { wrong, right, ...common }]) => {
      const shared = sideOf(common);
      if (!wrong.run) shared.run ??= "toolreg validate";
      return [code, { shared, wrong: sideOf(wrong), right: sideOf(right) }];
    }),
);

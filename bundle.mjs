// Node takes a quarter of a second to load the compiler's two hundred modules one by one, which is a third of a small
// build. So the command line runs from a bundle of what tsc wrote. The library's entry points are tsc's own files.
import { readFileSync } from "node:fs";
import { build } from "rolldown";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/** What a build of a catalog loads. Readers of source code, the server and the rest still load on first use. */
const COMPILER =
  /dist[\\/](cli[\\/]commands[\\/]build|sources[\\/]read|core[\\/](link[\\/]link|rules[\\/]lint)|report[\\/]diff-markdown)\.js$/;

await build({
  input: "dist/cli/main.js",
  platform: "node",
  // Anything else, such as a helper that the bundler adds, would be missing from an install.
  external: (id) => id.startsWith("node:") || Object.keys(dependencies).some((name) => `${id}/`.startsWith(`${name}/`)),
  preserveEntrySignatures: "allow-extension",
  checks: { ineffectiveDynamicImport: false },
  output: {
    dir: "dist/bin",
    cleanDir: true,
    chunkFileNames: "[name].js",
    codeSplitting: {
      groups: [
        { name: "version", test: /cli[\\/]version\.js$/, priority: 1 },
        { name: "compiler", test: COMPILER },
      ],
    },
  },
});

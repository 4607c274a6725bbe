// Node takes about a millisecond to load a module, and the compiler has hundreds. This makes what tsc wrote start faster.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "rolldown";

const { dependencies, peerDependencies, imports } = JSON.parse(readFileSync("package.json", "utf8"));
const packages = Object.keys({ ...dependencies, ...peerDependencies, ...imports });

const common = {
  platform: "node",
  // Anything else, such as a helper that the bundler adds, would be missing from an install.
  external: (id) => id.startsWith("node:") || packages.some((name) => `${id}/`.startsWith(`${name}/`)),
  checks: { ineffectiveDynamicImport: false },
};

// The HTML report carries its script inline, so the script becomes a module that exports its text.
const { output } = await build({
  input: "dist/report/html/browser/main.js",
  write: false,
  output: { format: "iife", strict: true, minify: true },
});
writeFileSync("dist/report/html/page-script.js", `export default ${JSON.stringify(output[0].code)};\n`);

const modules = readdirSync("src", { recursive: true }).filter((file) => /(?<!\.d)\.ts$/.test(file));

// A build's cache is good only for the code that filled it.
const digest = createHash("sha256").update(JSON.stringify(dependencies));
for (const file of modules.toSorted()) digest.update(readFileSync(`src/${file}`));
const version = readFileSync("dist/host/version.js", "utf8");
writeFileSync("dist/host/version.js", version.replace('BUILD_ID = ""', `BUILD_ID = "${digest.digest("hex")}"`));

// The library keeps its files. An import through a folder's index is pointed at the module that has the name, so that
// the rest of the folder is not loaded with it.
await build({
  ...common,
  input: modules.map((file) => `dist/${file.replace(/ts$/, "js")}`),
  treeshake: { moduleSideEffects: false },
  output: { dir: "dist", preserveModules: true, preserveModulesRoot: "dist" },
});

/** What a build of a catalog loads. Readers of source code, the server and the rest still load on first use. */
const COMPILER = /dist[\\/](cli[\\/]commands[\\/]build|sources[\\/]read|core[\\/](link[\\/]link|rules[\\/]lint))\.js$/;

// The command line runs from a few large files.
await build({
  ...common,
  input: "dist/cli/main.js",
  preserveEntrySignatures: "allow-extension",
  output: {
    dir: "dist/bin",
    cleanDir: true,
    chunkFileNames: "[name].js",
    codeSplitting: {
      groups: [
        { name: "version", test: /host[\\/]version\.js$/, priority: 1 },
        { name: "compiler", test: COMPILER },
      ],
    },
  },
});

// A thread loads its own copy of the code, so it gets only what it runs.
await build({
  ...common,
  input: "dist/host/cache/prefetch-thread.js",
  treeshake: { moduleSideEffects: false },
  output: { file: "dist/bin/prefetch.js", codeSplitting: false },
});

// Packs core/ as a package of its own, toolreg-runtime: one module with no dependencies, and its types.
// Usage: npm run pack:runtime [-- FOLDER]. It prints the tarball's path.
import { execSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { build } from "rolldown";

const destination = resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? ".");
const stage = mkdtempSync(join(tmpdir(), "toolreg-runtime-"));
const { version, license, engines, keywords } = JSON.parse(readFileSync("package.json", "utf8"));

// Dependencies are bundled, because ajv-formats alone would install all of Ajv for the sake of one small file.
const { output } = await build({ input: "dist/core/index.js", output: { file: join(stage, "index.js") } });
const bundled = new Set(
  output[0].moduleIds.flatMap((id) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replaceAll("\\", "/"))?.[0] ?? []),
);
const notices = [...bundled].sort().map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(folder, file), "utf8")}`;
});
writeFileSync(join(stage, "THIRD-PARTY-LICENSES"), notices.join("\n\n"));

// Our types mention regexpp's, which are ambient. They go along under another name, so as not to clash with a user's.
function copyTypes(from, to, header = "") {
  const path = join(stage, "types", to);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, header + readFileSync(from, "utf8").replaceAll('"@eslint-community/regexpp', '"toolreg-regexpp'));
}
copyTypes("node_modules/@eslint-community/regexpp/index.d.ts", "regexpp.d.ts");
const reached = new Set(["index.d.ts"]);
for (const file of reached) {
  copyTypes(join("dist/core", file), file, file === "index.d.ts" ? '/// <reference path="regexpp.d.ts" />\n' : "");
  for (const [, path] of readFileSync(join("dist/core", file), "utf8").matchAll(/"(\.[^"]*)\.js"/g)) {
    reached.add(join(dirname(file), `${path}.d.ts`));
  }
}
cpSync("LICENSE", join(stage, "LICENSE"));
writeFileSync(
  join(stage, "README.md"),
  `# toolreg-runtime

The exports of \`toolreg/runtime\`, without the compiler. It loads a manifest that \`toolreg build\` wrote, and runs in
Node, browsers and workers. The manual is \`docs/runtime.md\` in the \`toolreg\` package.
`,
);
const description = "Serves a toolreg manifest to a model and checks its calls. No dependencies.";
const exports = { ".": { types: "./types/index.d.ts", default: "./index.js" }, "./package.json": "./package.json" };
const fields = {
  version,
  description,
  keywords,
  license,
  type: "module",
  engines,
  exports,
  sideEffects: false,
};
writeFileSync(join(stage, "package.json"), JSON.stringify({ name: "toolreg-runtime", ...fields }, null, 2));

const tarball = execSync("npm pack --silent", { cwd: stage, encoding: "utf8" }).trim();
cpSync(join(stage, tarball), join(destination, tarball));
rmSync(stage, { recursive: true });
console.log(join(destination, tarball));

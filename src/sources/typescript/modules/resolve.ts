import { dirname, join, resolve } from "node:path";
import { isRecord } from "../../../core/model/index.js";
import { SCRIPT_ENDINGS, type Workspace } from "../../workspace/index.js";
import type { ConfigFile, ProjectConfig } from "./config.js";

const ENDINGS = [...SCRIPT_ENDINGS, ".d.ts"];
const READABLE = /\.(?:[cm]?[jt]sx?|json)$/;

/** The project's own file that `specifier` names. Installed packages are never looked up, as they need not be there. */
export function resolveSpecifier(
  specifier: string,
  importer: string,
  workspace: Workspace,
  config: ProjectConfig,
): string | undefined {
  return basePaths(specifier, dirname(importer), config)
    .flatMap(filesFor)
    .find((path) => workspace.isFile(path));
}

function basePaths(specifier: string, directory: string, config: ProjectConfig): string[] {
  if (specifier.startsWith(".")) return [resolve(directory, specifier)];
  const { baseUrl, paths } = config.pathOptions(directory);
  const [owner] = config.packages(directory);
  return [
    ...(paths ? aliasTargets(specifier, paths.content, baseUrl ?? paths.directory) : []),
    ...(owner && isRecord(owner.content.imports)
      ? aliasTargets(specifier, owner.content.imports, owner.directory)
      : []),
    ...(baseUrl === undefined ? [] : [resolve(baseUrl, specifier)]),
    ...siblingTargets(specifier, config.siblingPackages(directory)),
  ].filter((path) => !/[\\/]node_modules[\\/]/.test(path.slice((baseUrl ?? owner?.directory ?? "").length)));
}

/** Another package of the monorepo. Its entry points are usually compiled files, so their sources are tried first. */
function siblingTargets(specifier: string, packages: Map<string, ConfigFile>): string[] {
  const [, name = "", rest = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/s.exec(specifier) ?? [];
  const { directory, content } = packages.get(name) ?? {};
  if (directory === undefined || !content) return [];
  const isMap = isRecord(content.exports) && Object.keys(content.exports).some((key) => key.startsWith("."));
  const whole = { ".": content.exports ?? [content.module, content.main, "src/index", "index"], "./*": "./*" };
  const targets = aliasTargets(`.${rest}`, isMap ? (content.exports as Record<string, unknown>) : whole, directory);
  const sources = targets.map(
    (path) =>
      directory +
      path.slice(directory.length).replace(/^([\\/])(?:dist|build|lib|out)(?:[\\/](?:esm|cjs|src))?\b/, "$1src"),
  );
  return [...sources, ...targets].filter((path) => !/\.d\.[cm]?ts$/.test(path));
}

/** An exact alias wins; then the pattern with the longest text before its `*`. */
function aliasTargets(specifier: string, aliases: Record<string, unknown>, base: string): string[] {
  const rank = (pattern: string) => (pattern.includes("*") ? pattern.indexOf("*") : specifier.length + 1);
  for (const pattern of Object.keys(aliases).sort((a, b) => rank(b) - rank(a))) {
    const [before = "", after] = pattern.split("*");
    const matches =
      after === undefined ? specifier === before : specifier.startsWith(before) && specifier.endsWith(after);
    if (!matches) continue;
    const middle = specifier.slice(before.length, specifier.length - (after?.length ?? 0));
    return leaves(aliases[pattern]).map((target) => resolve(base, target.split("*").join(middle)));
  }
  return [];
}

/** The targets of an alias: one, a list, or a map of conditions. */
function leaves(target: unknown): string[] {
  if (typeof target === "string") return [target];
  return typeof target === "object" && target !== null ? Object.values(target).flatMap(leaves) : [];
}

/** TypeScript is imported by the name of the JavaScript that it compiles to. */
function filesFor(base: string): string[] {
  const [, stem, flavour] = /^(.*)\.([cm]?)jsx?$/s.exec(base) ?? [];
  if (stem !== undefined) return [`${stem}.${flavour}ts`, `${stem}.tsx`, base, `${stem}.d.${flavour}ts`];
  if (READABLE.test(base)) return [base];
  return [base, join(base, "index")].flatMap((path) => ENDINGS.map((ending) => path + ending));
}

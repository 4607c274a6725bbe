import { dirname, join } from "node:path";
import { isRecord, valueAt } from "../../../core/model/index.js";
import { portablePath } from "../../workspace/index.js";
import type { ProjectConfig } from "./config.js";

const SECTIONS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

/**
 * The major version of a package that the code in `start` gets. Each folder upwards is asked in turn. What is
 * committed comes before what is installed, so that a git revision and the working tree are read alike.
 */
export function majorVersion(name: string, start: string, config: ProjectConfig): { major?: number; isGuess: boolean } {
  const folders = [start];
  for (let folder = start; dirname(folder) !== folder; folder = dirname(folder)) folders.push(dirname(folder));
  const owner = config.packages(start)[0]?.directory ?? start;
  let range: string | undefined;
  for (const folder of folders) {
    range ??= declaredRange(name, folder, folders, config);
    const allowed = majorsIn(range);
    const major =
      (allowed.length === 1 && !isOpenEnded(range) ? allowed[0] : undefined) ??
      lockedMajor(name, folder, portablePath(folder, owner), range, config) ??
      majorsIn(config.dataOf(join(folder, "node_modules", name, "package.json"))?.version)[0];
    if (major !== undefined) return { major, isGuess: false };
  }
  const allowed = isOpenEnded(range) ? [] : majorsIn(range);
  return { major: allowed.length > 0 ? Math.max(...allowed) : undefined, isGuess: true };
}

/** The major versions that a range, a version or an alias such as `npm:zod@^3` names, without its upper bound. */
function majorsIn(range: unknown): number[] {
  const bare = typeof range === "string" ? range.replace(/^npm:.*@|\(.*|<\s*\S+/g, "") : "";
  return /[:/]/.test(bare) ? [] : [...new Set(bare.match(/(?<![\w.-])\d+/g)?.map(Number))];
}

/** `>=3.22` also allows 4, and `>=3.22 <4` does not. */
function isOpenEnded(range = ""): boolean {
  const [lower, upper] = [/>=?\s*(\d+)/.exec(range)?.[1], /<\s*(\d+)(?:\.0)*(?![\d.])/.exec(range)?.[1]];
  return lower !== undefined && Number(upper) !== Number(lower) + 1;
}

function declaredRange(name: string, folder: string, folders: string[], config: ProjectConfig): string | undefined {
  const manifest = config.dataOf(join(folder, "package.json"));
  const range = SECTIONS.map((section) => valueAt(manifest, [section, name])).find((one) => typeof one === "string");
  if (!range?.startsWith("catalog:")) return range;
  const catalog = range.slice("catalog:".length) || "default";
  const paths = [["catalogs", catalog, name], ...(catalog === "default" ? [["catalog", name]] : [])];
  // pnpm, Yarn and Bun each keep their catalogs in a file of their own.
  const holders = folders.flatMap((at) => {
    const [root, ...others] = ["package.json", "pnpm-workspace.yaml", ".yarnrc.yml"].map((file) =>
      config.dataOf(join(at, file)),
    );
    return [...others, root, root?.workspaces];
  });
  const found = holders
    .flatMap((holder) => paths.map((path) => valueAt(holder, path)))
    .find((one) => one !== undefined);
  return found === undefined ? undefined : String(found);
}

/** `member` is the path of the package that asks, from the lockfile's folder. */
function lockedMajor(
  name: string,
  folder: string,
  member: string,
  range: string | undefined,
  config: ProjectConfig,
): number | undefined {
  const npm = config.dataOf(join(folder, "package-lock.json")) ?? config.dataOf(join(folder, "npm-shrinkwrap.json"));
  const entries = [
    ["packages", `${member}/node_modules/${name}`],
    ["packages", `node_modules/${name}`],
    ["dependencies", name],
  ];
  if (npm) return entries.flatMap((path) => majorsIn(valueAt(npm, [...path, "version"])))[0];

  const sole = (versions: string[]) => {
    const majors = new Set(versions.flatMap(majorsIn));
    return majors.size === 1 ? [...majors][0] : undefined;
  };
  const matches = (file: string, pattern: string) => [
    ...(config.textOf(join(folder, file)) ?? "").matchAll(new RegExp(pattern, "gm")),
  ];
  const pnpm = matches("pnpm-lock.yaml", String.raw`^  '?/?${name}[@/](\d+)\.`).map(([, major = ""]) => major);
  if (pnpm.length > 0 && sole(pnpm) === undefined) {
    const lock = config.dataOf(join(folder, "pnpm-lock.yaml"));
    const importer = valueAt(lock, ["importers", member || "."]) ?? lock;
    const entry = SECTIONS.map((section) => valueAt(importer, [section, name])).find(Boolean);
    return majorsIn(isRecord(entry) ? entry.version : entry)[0];
  }
  const yarn = matches("yarn.lock", String.raw`^("?${name}@.*):\n\s+version:? "?(\d+)\.`);
  const asked = yarn.filter(
    ([, ranges]) =>
      range !== undefined && ranges?.split(/"?, "?|"/).some((one) => one.replace("@npm:", "@") === `${name}@${range}`),
  );
  const bun = matches("bun.lock", String.raw`^\s*"${name}": \["${name}@(\d+)\.`).map(([, major = ""]) => major);
  return sole([...pnpm, ...bun, ...(asked.length > 0 ? asked : yarn).map(([, , major = ""]) => major)]);
}

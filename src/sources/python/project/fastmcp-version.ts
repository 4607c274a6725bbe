import { dirname, join } from "node:path";
import { diagnostic, LIMITS } from "../../../core/model/index.js";
import type { Workspace } from "../../workspace/index.js";
import { placeOf, type Span } from "../syntax/index.js";
import { FASTMCP_BEHAVIOURS, type FastMcpBehaviour } from "../tools/index.js";

type Version = readonly number[];

/** The versions from `lowest` up to, but without, `below`. */
interface Range {
  lowest: Version;
  below: Version;
}

const LOCKFILES = ["uv.lock", "poetry.lock", "pdm.lock", "pylock.toml"];
const REQUIREMENTS = ["requirements.txt", "pyproject.toml", "setup.py", "setup.cfg", "Pipfile", "PKG-INFO"];
const ANY: Range = { lowest: [0], below: [Number.POSITIVE_INFINITY] };

const parseVersion = (text: string): Version =>
  text
    .split(".")
    .map((part) => Number.parseInt(part, 10))
    .filter((part) => !Number.isNaN(part));

function compareVersions(a: Version, b: Version): number {
  return [0, 1, 2, 3].map((index) => (a[index] ?? 0) - (b[index] ?? 0)).find(Boolean) ?? 0;
}

/** Finds out which FastMCP a file runs under. */
export class FastMcpVersions {
  readonly #workspace: Workspace;
  readonly #byFolder = new Map<string, Range>();
  #hasWarned = false;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Where several behaviours fit, it is the newest, which is what an installer would choose. */
  behaviourAt(at: Span): FastMcpBehaviour {
    const script = /^# \/\/\/ script\n((?:#.*\n)*?)# \/\/\/$/m.exec(at.file.text)?.[1];
    const { lowest, below } =
      (script && requiredIn(script.replace(/^#/gm, ""))) || this.#rangeIn(dirname(at.file.path));
    const newest =
      FASTMCP_BEHAVIOURS.findLast(({ since }) => compareVersions(since, below) < 0) ?? FASTMCP_BEHAVIOURS[0];
    if (compareVersions(newest.since, lowest) > 0 && !this.#hasWarned) {
      this.#hasWarned = true;
      const message = `Nothing says exactly which FastMCP this runs under, so its tools are read as FastMCP ${newest.since.join(".")} lists them.`;
      const fix = "Commit a lockfile, or narrow the version of `fastmcp` in pyproject.toml or requirements.txt.";
      this.#workspace.report(diagnostic("guessed-version", message, { ...placeOf(at), fix }));
    }
    return newest;
  }

  /** What is committed comes before what is installed, so that a git revision is read as the working tree is. */
  #rangeIn(start: string): Range {
    const known = this.#byFolder.get(start);
    if (known) return known;
    const folders = [start];
    for (
      let folder = start;
      folder !== dirname(folder) && !this.#workspace.tree.stat(join(folder, ".git"));
      folder = dirname(folder)
    ) {
      folders.push(dirname(folder));
    }
    const first = (find: (folder: string) => Range | undefined) =>
      folders.reduce<Range | undefined>((found, folder) => found ?? find(folder), undefined);
    const range = first((folder) => this.#locked(folder)) ?? first((folder) => this.#required(folder)) ?? ANY;
    const isDecided = !FASTMCP_BEHAVIOURS.some(
      ({ since }) => compareVersions(since, range.lowest) > 0 && compareVersions(since, range.below) < 0,
    );
    const found = (isDecided ? undefined : first((folder) => this.#installed(folder))) ?? range;
    this.#byFolder.set(start, found);
    return found;
  }

  #locked(folder: string): Range | undefined {
    const versions = [
      ...LOCKFILES.map((name) => /^name = "fastmcp(?:-slim)?"\nversion = "([^"]+)"/m.exec(this.#text(folder, name))),
      /"fastmcp": \{[^}]*"version": "==([^"]+)"/.exec(this.#text(folder, "Pipfile.lock")),
    ];
    return exactly(versions.find(Boolean)?.[1]);
  }

  #required(folder: string): Range | undefined {
    const metadata = this.#list(folder).filter((name) => name.endsWith(".dist-info"));
    // An unpacked wheel has one. A folder of installed packages has those of strangers too.
    const names = metadata.length === 1 ? [...REQUIREMENTS, `${metadata[0]}/METADATA`] : REQUIREMENTS;
    return names.map((name) => requiredIn(this.#text(folder, name))).find(Boolean);
  }

  #installed(folder: string): Range | undefined {
    const sites = [".venv", "venv", "env"].flatMap((name) => {
      const lib = join(folder, name, "lib");
      return [join(folder, name, "Lib"), ...this.#list(lib).map((python) => join(lib, python))];
    });
    const packages = sites.flatMap((site) => this.#list(join(site, "site-packages")));
    return exactly(packages.map((name) => /^fastmcp(?:_slim)?-(.+)\.dist-info$/.exec(name)?.[1]).find(Boolean));
  }

  #list(folder: string): string[] {
    const { tree } = this.#workspace;
    return tree.stat(folder)?.isDirectory ? tree.list(folder) : [];
  }

  /** A file that is too large to read says nothing, and is no reason to fail. */
  #text(folder: string, name: string): string {
    const path = join(folder, name);
    const fits = (this.#workspace.tree.stat(path)?.size ?? 0) <= LIMITS.fileBytes;
    return (fits && this.#workspace.load(path)?.text) || "";
  }
}

const exactly = (version: string | undefined) => (version === undefined ? undefined : rangeOf(`==${version}`));

/** A requirement as pip writes it, `fastmcp[x]>=2,<3`, or as Poetry does, `fastmcp = "^2.1"`. */
function requiredIn(text: string): Range | undefined {
  const code = text.replace(/(^|\s)#.*/gm, "");
  const pip =
    /(?:^\s*|["']|^Requires-Dist: )fastmcp(?:-slim)?(?:\[[^\]]*\])? ?\(?((?:[<>=~!]=?=? ?\d[\w.*]*,? ?)+)/im.exec(
      code,
    )?.[1];
  const poetry = /^fastmcp ?= ?(?:\{[^}]*version ?= ?)?["']([^"']+)/m.exec(code)?.[1];
  const specifiers = pip ?? poetry;
  return specifiers === undefined ? undefined : rangeOf(specifiers);
}

function rangeOf(specifiers: string): Range {
  let { lowest, below } = ANY;
  for (const [, operator = "", text = ""] of specifiers.matchAll(/([<>=~!^]*) ?(\d[\w.*]*)/g)) {
    const version = parseVersion(text);
    /** The first version whose first `length` numbers are higher. */
    const after = (length: number) =>
      Array.from({ length }, (_, index) => (version[index] ?? 0) + Number(index === length - 1));
    const exactEnd = after(text.endsWith("*") ? version.length : 4);
    const ends: Record<string, Version | undefined> = {
      "<": version,
      "<=": exactEnd,
      "": exactEnd,
      "==": exactEnd,
      "===": exactEnd,
      "~=": after(Math.max(1, version.length - 1)),
      "~": after(Math.min(2, version.length)),
      "^": after(1),
    };
    const end = ends[operator];
    if (end && compareVersions(end, below) < 0) below = end;
    if (!/^[<!]/.test(operator) && compareVersions(version, lowest) > 0) lowest = version;
  }
  return { lowest, below };
}

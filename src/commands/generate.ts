import { resolve } from "node:path";
import { type Diagnostic, diagnostic, filterTools, profileOf, ToolregError } from "../core/model/index.js";
import { BANNER, LANGUAGES, type Language, markdownFile, pythonTypes, typescriptTypes } from "../generate/index.js";
import { decodeText, disk } from "../host/files/index.js";
import { writeAtomically } from "../host/store/index.js";
import { type CommonOptions, Project, type SourceLines } from "../pipeline/index.js";
import type { ToolChoice } from "./tools.js";

export interface GenerateOptions extends CommonOptions, ToolChoice {
  /** Any INPUT, or an output folder. Default: the catalog, or the built manifest if there is no catalog. */
  from?: string;
  /** The file to write. Without it, nothing is written. */
  out?: string;
  /** Write nothing, and fail if `out` is not up to date. */
  check?: boolean;
  /** Replace a file that toolreg did not write. */
  force?: boolean;
}

export interface GenerateResult {
  ok: boolean;
  diagnostics: Diagnostic[];
  /** The whole file. It is missing when the input has errors. */
  text?: string;
  /** Whether `out` was written, or with `check` would have been. */
  changed?: boolean;
}

export async function generate(language: string, options: GenerateOptions): Promise<GenerateResult & SourceLines> {
  const { from, out, check, force } = options;
  if (!LANGUAGES.includes(language as Language))
    throw new ToolregError(`toolreg does not generate "${language}".`, `Choose from ${LANGUAGES.join(", ")}.`);
  if (check && out === undefined) throw new ToolregError("--check needs a file to check.", "Name it with --out.");
  const project = new Project(options);
  // A check against a stale build would pass although the tools have changed.
  const input = from === undefined && project.hasCatalog ? undefined : await project.manifestInput(from);
  const { manifest, diagnostics, sourceLine } = await project.compile(input, { lint: false });
  if (!manifest) return { ok: false, diagnostics, sourceLine };

  const { tools } = filterTools(manifest, profileOf(manifest, options.profile), options.filter);
  const path = out === undefined ? undefined : resolve(project.cwd, out);
  const present = path === undefined ? undefined : readPresent(path, out as string);
  const { text, keepsPresent } =
    language === "markdown"
      ? markdownFile(manifest, tools, present?.text, out)
      : { text: (language === "python" ? pythonTypes : typescriptTypes)(tools), keepsPresent: false };
  const result = { ok: true, diagnostics, sourceLine, text };
  if (path === undefined) return result;
  if (text === present?.text) return { ...result, changed: false };

  if (check) {
    const fix = `Run \`toolreg generate ${language} --out ${out}\`.`;
    const stale = diagnostic("stale-output", `${out} is ${present ? "not up to date" : "missing"}.`, {
      file: out,
      fix,
    });
    return { ...result, ok: false, diagnostics: [...diagnostics, stale], changed: true };
  }
  if (present?.text.trim() && !keepsPresent && !force && !present.text.split("\n", 1)[0]?.includes(BANNER)) {
    const markers = "Put the lines <!-- toolreg:start --> and <!-- toolreg:end --> where the reference belongs, or add";
    const fix = `${language === "markdown" ? markers : "Name another file, or add"} --force to replace it.`;
    throw new ToolregError(`${out} was not written by toolreg.`, fix);
  }
  writeAtomically(path, present?.hasCrlf ? text.replaceAll("\n", "\r\n") : text);
  return { ...result, changed: true };
}

/** Git may have checked the file out with Windows line endings, which is no change. */
function readPresent(path: string, name: string): { text: string; hasCrlf: boolean } | undefined {
  if (disk.stat(path)?.isDirectory !== false || !disk.stat(path)?.size) return undefined;
  const bytes = disk.read(path);
  const decoded = decodeText(bytes);
  if ("problem" in decoded) throw new ToolregError(`${name} ${decoded.problem}.`, decoded.fix);
  return { text: decoded.text, hasCrlf: bytes.includes(0x0d) };
}

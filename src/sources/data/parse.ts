import { type Diagnostic, diagnostic, withCache } from "../../core/model/index.js";
import type { DataDocument, SourceFile, Workspace } from "../workspace/index.js";
import { Refusal } from "./findings.js";
import { parseJson } from "./json.js";
import { parseYaml } from "./yaml.js";

interface Parsed {
  documents: DataDocument[];
  findings: Diagnostic[];
}

/** The YAML or JSON documents in a file; none after a syntax error, which is reported. */
export function parseData(file: SourceFile, workspace: Workspace): DataDocument[] {
  const { documents, findings } = withCache(workspace.cache, () => parseEither(file));
  for (const finding of findings) workspace.report(finding);
  const filled = documents.filter(({ value }) => value !== null);
  if (filled.length === 0 && findings.length === 0) {
    const message = `${file.name} is empty${file.text.trim() === "" ? "" : " apart from comments"}.`;
    const fix = "Add tools under `tools:`. `toolreg init` writes a starter catalog.";
    workspace.report(diagnostic("empty-file", message, { ...file.placeAt(0), fix }));
  }
  return filled;
}

export function parseEither(file: SourceFile): Parsed {
  const marker = /^<{7}(?: .*)?$/m.exec(file.text);
  if (marker) {
    const fix = "Resolve the conflict: keep one side and delete the <<<<<<<, ======= and >>>>>>> lines.";
    const conflict = diagnostic("syntax-error", "This is a merge conflict marker.", {
      ...file.placeAt(marker.index),
      fix,
    });
    return { documents: [], findings: [conflict] };
  }
  if (!/^\s*(?:[{[]|\/[/*])/.test(file.text)) return attempt(parseYaml, file);
  // The JSON parser is ten times faster, but only a file's name rules out YAML in flow style.
  const json = attempt(parseJson, file);
  const mayBeYaml = json.findings.at(-1)?.code === "syntax-error" && !/\.jsonc?$/i.test(file.path);
  return mayBeYaml ? attempt(parseYaml, file) : json;
}

function attempt(parse: typeof parseJson, file: SourceFile): Parsed {
  const findings: Diagnostic[] = [];
  try {
    return { documents: parse(file, findings), findings };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { documents: [], findings: [...findings, error.reason] };
  }
}

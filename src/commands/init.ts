import { basename, dirname, join, relative, resolve } from "node:path";
import { disk } from "../host/files/index.js";
import { writeAtomically } from "../host/store/index.js";
import { type CommonOptions, findCatalog } from "../pipeline/index.js";
import { CATALOG_SCHEMA_PATH } from "../sources/index.js";

export interface InitOptions extends Pick<CommonOptions, "cwd"> {
  /** Replace a catalog that is there. */
  force?: boolean;
}

const DEFAULT_FILE = "tool_catalog.yaml";

export async function init(target = ".", { cwd = process.cwd(), force = false }: InitOptions = {}): Promise<string> {
  const given = resolve(cwd, target);
  const isFile = /\.ya?ml$/i.test(given);
  // A new catalog in the first place that is searched would hide one in the second.
  const path = isFile ? given : ((force ? undefined : findCatalog(given)) ?? join(given, DEFAULT_FILE));
  const project = basename(isFile ? resolve(cwd) : given) || "tools";
  writeAtomically(path, starter(project, editorHint(dirname(path))), { overwrite: force });
  return path;
}

/** The comment that gives editors completion and checks. A project's own install is the path that others share. */
export function editorHint(folder: string): string {
  let schema = CATALOG_SCHEMA_PATH;
  for (let parent = folder, child = ""; parent !== child; [parent, child] = [dirname(parent), parent]) {
    const installed = join(parent, "node_modules/toolreg/schemas/catalog.schema.json");
    if (!disk.stat(installed)) continue;
    schema = relative(folder, installed);
    break;
  }
  return `# yaml-language-server: $schema=${schema.replaceAll("\\", "/")}`;
}

function starter(project: string, hint: string): string {
  return `${hint}
name: ${/^[a-z][\w-]{5,}$/.test(project) ? project : JSON.stringify(project)}

# Only \`toolreg build --release\` makes a version, so pull requests hold no generated files.
build:
  versioning: release

# Said once in the system prompt, instead of in every tool.
conventions:
  - Dates are written YYYY-MM-DD.

# Tools can also come from where they are declared already:
# sources:
#   - src/tools/**/*.{ts,py}
#   - { path: openapi.yaml, prefix: api_ }

groups:
  notes:
    name: Notes
    categories: [notes]
    system_prompt_active: Search before you write, so that no note is made twice.
    system_prompt_inactive: Notes are switched off. Ask the user to switch them on.

tools:
  search_notes:
    description: Search the user's notes by keyword.
    category: notes
    annotations: { readOnlyHint: true }
    schema:
      type: object
      properties:
        query: { type: string, description: Words to look for. }
        since: { type: string, format: date, description: Only notes from this day on. }
        limit: { type: integer, minimum: 1, maximum: 50, default: 10 }
      required: [query]
      additionalProperties: false # so that a misspelt argument is an error
    sample_call:
      input: { query: quarterly plan, limit: 3 }

  create_note:
    description: Save a new note.
    usage: When the user asks you to remember something.
    category: notes
    dependencies: [search_notes]
    schema:
      type: object
      properties:
        title: { type: string, maxLength: 120, description: The title of the note. }
        body: { type: string, description: Markdown. }
      required: [title, body]
      additionalProperties: false
`;
}

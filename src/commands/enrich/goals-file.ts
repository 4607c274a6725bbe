import { dirname, join, parse, resolve } from "node:path";
import { type Document, isMap, isScalar, parseDocument, Scalar, YAMLMap } from "yaml";
import type { Json, Source } from "../../core/model/index.js";
import { compareText, isRecord, looseName, MODEL_GOALS_KEY, ToolregError, valueAt } from "../../core/model/index.js";
import { writeAtomically } from "../../host/store/index.js";
import { type OpenedInput, portablePath } from "../../sources/index.js";
import { editCatalog } from "../edit-catalog.js";

const EMPTY = `# Model-written goals, from \`toolreg enrich\`. They help selection find each tool, and are in no bundle or prompt.
# Correct or delete any goal. A tool's list is replaced when the tool changes, so put goals of your own in the catalog.
${MODEL_GOALS_KEY}: {}
`;
const OPENING = new RegExp(`^["']?${MODEL_GOALS_KEY}["']?:`, "m");

/** The file of model-written goals. An edit keeps the comments and the other tools' entries. */
export class GoalsFile {
  readonly path: string;
  readonly name: string;
  isChanged = false;
  readonly #catalog: string;
  readonly #document: Document;
  readonly #entries: YAMLMap;

  /** The one that the catalog lists, under any name, or else a new one beside it. */
  constructor({ workspace, path: catalog }: OpenedInput, sources: readonly Source[] = []) {
    const listed = sources.map(({ path }) => resolve(workspace.root, path.replaceAll("\\", "/")));
    this.#catalog = catalog;
    this.path =
      listed.find((path) => OPENING.test(workspace.files.get(path)?.text ?? "")) ??
      join(workspace.root, `${parse(catalog).name}.goals.yaml`);
    this.name = workspace.nameOf(this.path);
    const text = workspace.isFile(this.path) ? workspace.load(this.path)?.text : EMPTY;
    this.#document = parseDocument(text ?? "", { compat: "yaml-1.1" });
    const [error] = this.#document.errors;
    if (error || !this.#document.has(MODEL_GOALS_KEY)) {
      const cause = error?.message.split(":\n")[0] ?? `It has no "${MODEL_GOALS_KEY}"`;
      const fix = "Mend it, or move it out of the way.";
      throw new ToolregError(`${this.name} exists, and is not a file of goals that enrich can edit. ${cause}.`, fix);
    }
    const entries = this.#document.get(MODEL_GOALS_KEY);
    this.#entries = isMap(entries) ? entries : new YAMLMap();
    this.#document.set(MODEL_GOALS_KEY, this.#entries);
  }

  /** By tool: the digest of what its goals were written for, and the goals. */
  read(): Map<string, { digest: string; goals: string[] }> {
    return new Map(
      Object.entries(this.#entries.toJS(this.#document)).map(([id, entry]) => [
        id,
        { digest: String(valueAt(entry, ["digest"])), goals: [valueAt(entry, ["goals"]) ?? []].flat().map(String) },
      ]),
    );
  }

  set(id: string, { model, digest, goals }: { model?: string; digest: string; goals: string[] }): void {
    const quoted = (text: string) => Object.assign(new Scalar(text), { type: Scalar.QUOTE_DOUBLE });
    const pair = this.#document.createPair(id, { model, digest, goals: goals.map(quoted) });
    const { items } = this.#entries;
    const present = items.find(({ key }) => idOf(key) === id);
    const next = items.findIndex(({ key }) => compareText(idOf(key), id) > 0);
    if (present) present.value = pair.value;
    else items.splice(next < 0 ? items.length : next, 0, pair);
    this.isChanged = true;
  }

  remove(id: string): void {
    this.#entries.items = this.#entries.items.filter(({ key }) => idOf(key) !== id);
    this.isChanged = true;
  }

  save(): void {
    this.#entries.flow = this.#entries.items.length === 0;
    writeAtomically(this.path, this.#document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }));
  }

  addToCatalog(): Promise<void> {
    const source = portablePath(dirname(this.#catalog), this.path);
    return editCatalog(this.#catalog, ([root]) => {
      const key = Object.keys(isRecord(root) ? root : {}).find((name) => looseName(name) === "sources") ?? "sources";
      const present = (valueAt(root, [key]) ?? []) as Json;
      return [
        { document: 0, path: [key], ...(Array.isArray(present) ? { append: source } : { value: [present, source] }) },
      ];
    });
  }
}

const idOf = (key: unknown) => String(isScalar(key) ? key.value : key);

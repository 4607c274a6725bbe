import { join, relative, resolve } from "node:path";
import { ToolregError } from "../core/model/index.js";
import { targetNamed } from "../core/targets/index.js";
import { disk } from "../host/files/index.js";
import { MANIFEST_FILE } from "../host/store/index.js";
import type { OpenedInput } from "../sources/index.js";
import { type Compilation, type LinkOptions, link } from "./link.js";
import { findCatalog, openInput } from "./open.js";
import type { BundleChoice, Context } from "./options.js";
import { extensionsWith } from "./plugins.js";
import { read } from "./read.js";
import { type Settings, settingsOf } from "./settings.js";

/** The working directory as one command sees it. However often the command asks, it parses each input once. */
export class Project {
  readonly cwd: string;
  readonly context: Context;
  readonly #opened = new Map<string, OpenedInput>();
  /** The two sides of a comparison are mostly the same text. */
  readonly #results = new Map<string, unknown>();

  constructor(options: Partial<Omit<Context, "extensions">> & BundleChoice = {}) {
    const { cwd = process.cwd(), plugins, targets = [], onProgress } = options;
    const { live, timeoutSeconds, signal, skipFailedServers } = options;
    const asking = { live, timeoutSeconds, signal, skipFailedServers };
    this.cwd = cwd;
    this.context = { cwd, plugins, onProgress, ...asking, extensions: extensionsWith(plugins) };
    for (const name of targets) targetNamed(name, this.context.extensions.targets);
  }

  /** For the old side of a comparison. Were that asked live too, no change could ever show. */
  get fromSnapshots(): Project {
    return this.context.live ? new Project({ ...this.context, live: false }) : this;
  }

  get hasCatalog(): boolean {
    return findCatalog(this.cwd) !== undefined;
  }

  async open(input?: string): Promise<OpenedInput> {
    const opened = await openInput(input, this.cwd, this.context.extensions.sources);
    opened.workspace.cache = this.#results;
    const name = opened.file?.name;
    if (name === undefined) return opened;
    if (!this.#opened.has(name)) this.#opened.set(name, opened);
    return this.#opened.get(name) as OpenedInput;
  }

  /** The first three phases of a build. */
  async compile(
    input?: string | OpenedInput,
    options: LinkOptions & { renameDuplicates?: boolean } = {},
  ): Promise<Compilation> {
    const opened = typeof input === "object" ? input : await this.open(input);
    let contents = await read(opened, this.context);
    if (options.renameDuplicates && "catalog" in contents) {
      const { withDistinctIds } = await import("../core/link/merge.js");
      contents = { ...contents, catalog: withDistinctIds(contents.catalog, opened.workspace.diagnostics) };
    }
    return link(opened, contents, { ...this.context, lint: options.lint });
  }

  /** The settings of the default catalog, whatever is wrong with its tools; the defaults if there is none. */
  async settings(): Promise<Settings> {
    if (!this.hasCatalog) return settingsOf({}, this.cwd, this.cwd);
    const input = await this.open();
    return settingsOf((await this.header(input)).header, input.workspace.root, this.cwd);
  }

  /** What an input says about itself, without its sources and its servers' tools. */
  async header(input: OpenedInput) {
    return (await import("../sources/read.js")).readHeader(input, this.context.extensions.sources);
  }

  /**
   * The INPUT that `--from` names, where an output folder stands for its manifest. Without `from` it is the built
   * manifest or, if there has been no build, nothing: the default catalog.
   */
  async manifestInput(from?: string): Promise<string | undefined> {
    const folder = from === undefined ? (await this.settings()).out : resolve(this.cwd, from);
    const built = join(folder, MANIFEST_FILE);
    if (disk.stat(built) && (from === undefined || findCatalog(folder) === undefined)) return built;
    if (from !== undefined || this.hasCatalog) return from;
    throw new ToolregError(
      `There is no ${relative(this.cwd, built)}, and no tool_catalog.yaml to build it from.`,
      "Run `toolreg init` and `toolreg build`, or name a file that holds tools with --from.",
    );
  }

  /** What `--from` names, ready for the runtime: it has its stored counts, and an edited manifest is refused. */
  async load(from?: string): Promise<Compilation> {
    const compilation = await this.compile(await this.manifestInput(from));
    const edited = compilation.diagnostics.find(({ code }) => code === "edited-manifest");
    if (!edited) return withTokenCounts(compilation);
    const message = "This manifest is refused: its digest is wrong, so it was changed after the build.";
    return { ...compilation, ok: false, manifest: undefined, diagnostics: [{ ...edited, severity: "error", message }] };
  }
}

/** A manifest that was compiled and not built lacks the counts with which the runtime keeps to a budget. */
export async function withTokenCounts(compilation: Compilation): Promise<Compilation> {
  const { manifest } = compilation;
  if (!manifest || manifest.tools.every((tool) => tool.tokens)) return compilation;
  const [{ withStoredCounts }, { loadCounter }] = await Promise.all([
    import("./stored-counts.js"),
    import("../host/tokenizer/count.js"),
  ]);
  return { ...compilation, manifest: withStoredCounts(manifest, await loadCounter()) };
}

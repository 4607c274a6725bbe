import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { ToolregError } from "../../core/model/index.js";
import { disk } from "../../host/files/index.js";

/** Not a literal in `import()`, so that neither tsc nor a bundler looks for a package that may be absent. */
const PACKAGE = "@huggingface/transformers";

/** A short text gains little from more, and threads that wait for work keep their cores busy. */
const THREADS = Math.min(4, Math.ceil(availableParallelism() / 2));

/** The little that is used of the package. */
interface Transformers {
  pipeline(
    task: "feature-extraction",
    model: string,
    options: {
      dtype: string;
      cache_dir: string;
      local_files_only: boolean;
      session_options: { intraOpNumThreads: number };
    },
  ): Promise<(text: string, options: { pooling: "mean"; normalize: true }) => Promise<{ data: Float32Array }>>;
}

export type EmbedOne = (text: string) => Promise<Float32Array>;

export interface ModelSource {
  /** A name on the Hugging Face Hub, or a folder. */
  model: string;
  cwd: string;
  /** Where downloads are kept. */
  downloads: string;
  onProgress?: (status: string) => void;
}

/** Loads the 8-bit weights, which are a quarter of the size, or else the full ones. */
export async function loadModel({ model, cwd, downloads, onProgress }: ModelSource): Promise<EmbedOne> {
  const folder = resolve(cwd, model);
  const isFolder = disk.stat(folder)?.isDirectory === true;
  if (!isFolder && (isAbsolute(model) || model.startsWith("."))) {
    throw new ToolregError(`The model folder ${model} does not exist.`, "Give a folder, or a model's name on the Hub.");
  }
  const { pipeline } = await loadTransformers(cwd);
  onProgress?.(`Loading ${model}`);
  const load = (dtype: string) =>
    pipeline("feature-extraction", isFolder ? folder : model, {
      dtype,
      cache_dir: downloads,
      local_files_only: isFolder,
      session_options: { intraOpNumThreads: THREADS },
    });
  const extract = await load("q8").catch((error: Error) =>
    load("fp32").catch(() => {
      const fix = isFolder
        ? "The folder needs config.json, tokenizer.json, tokenizer_config.json and onnx/model.onnx."
        : "Check the name and the connection, or give a folder that holds the model. It must have ONNX weights.";
      throw new ToolregError(`The model ${model} could not be loaded: ${error.message}`, fix);
    }),
  );
  return async (text) => Float32Array.from((await extract(text, { pooling: "mean", normalize: true })).data);
}

/** From beside toolreg, or else from the user's project, which is where it is when toolreg runs through npx. */
async function loadTransformers(cwd: string): Promise<Transformers> {
  // An import shares the application's own copy and its settings. Each runner and bundler fails it in another way.
  const imported = await import(PACKAGE).catch(() => undefined);
  if (imported) return imported;
  const require = [join(resolve(cwd), "package.json"), import.meta.url]
    .map((from) => createRequire(from))
    .find(findsPackage);
  if (!require) {
    throw new ToolregError(
      `Semantic matching needs the optional package ${PACKAGE}, which is not installed.`,
      `Run \`npm install ${PACKAGE}\` in your project. ONNXRUNTIME_NODE_INSTALL=skip leaves out its GPU libraries.`,
    );
  }
  try {
    return require(PACKAGE);
  } catch (error) {
    throw new ToolregError(
      `${PACKAGE} is installed but does not load: ${(error as Error).message}`,
      "Install it again.",
    );
  }
}

function findsPackage(require: NodeJS.Require): boolean {
  try {
    return require.resolve(PACKAGE) !== "";
  } catch {
    return false;
  }
}

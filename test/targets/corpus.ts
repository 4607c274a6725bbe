import { filterTools } from "../../src/core/model/filter.js";
import { LEVELS } from "../../src/core/model/outputs.js";
import { makeBundle } from "../../src/core/targets/index.js";
import { compile } from "../../src/pipeline/compile.js";
import { corpusFiles, corpusPath } from "../support/corpus.js";
import { hasCorpus } from "../support/corpus-folder.js";

const FILES = [
  ...["mcp", "catalogs", "openapi", "versions"].flatMap((folder) =>
    corpusFiles(folder).map((file) => `${folder}/${file}`),
  ),
  ...["bfcl", "sealtools", "toole"].map((set) => `selection/${set}/tools.json`),
];

/** Every file of the corpus that builds. Some are broken on purpose, but most must be here. */
export async function corpusManifests() {
  if (!hasCorpus) return [];
  const built = [];
  for (const file of FILES) {
    const { manifest } = await compile(corpusPath(file), { lint: false });
    if (manifest) built.push({ file, manifest });
  }
  if (built.length < 0.75 * FILES.length) throw new Error(`Only ${built.length} of ${FILES.length} files build.`);
  return built;
}

/** The few catalogs with hundreds of tools would take most of the time, so they get two of the levels. */
export function bundlesAtEveryLevel(manifest, target) {
  const { tools } = filterTools(manifest);
  return (tools.length > 300 ? ["none", "compact"] : LEVELS).map(
    (level) => makeBundle(manifest, tools, { target, level }).bundle,
  );
}

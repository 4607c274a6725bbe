import { expect, test } from "vitest";
import { compile } from "../../src/pipeline/compile.js";
import { project } from "../support/cli.js";
import { corpusFiles, corpusPath } from "../support/corpus.js";

const INPUTS = [
  ...["catalogs", "mcp", "versions", "openapi"].flatMap((folder) =>
    corpusFiles(folder).map((file) => `${folder}/${file}`),
  ),
  ...["bfcl", "toole"].map((set) => `selection/${set}/tools.json`),
];

test.each(INPUTS)("%s imports to a catalog with the same tools, unless it does not build", async (file) => {
  const { dir, run } = project();
  const original = await compile(corpusPath(file));
  expect(run("import", corpusPath(file)).status).toBe(original.ok ? 0 : 1);
  if (!original.ok) return;
  const { manifest } = await compile(undefined, { cwd: dir });
  const digests = ({ tools }) => tools.map(({ tool_id, digest }) => `${tool_id} ${digest}`);
  expect(digests(manifest)).toEqual(digests(original.manifest));
  expect(manifest.digest).toBe(original.manifest.digest);
});

// How long `toolreg diff` takes on real releases, and how it grows with the number of tools.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { diffManifests } from "../dist/core/diff/index.js";
import { sealManifest, sealTool } from "../dist/core/model/digest.js";
import { loadCounter } from "../dist/host/tokenizer/count.js";
import { compile } from "../dist/pipeline/compile.js";
import { diffMarkdown } from "../dist/report/diff-markdown.js";
import { corpusPath, median, printTable } from "./support.mjs";

const bin = fileURLToPath(new URL("../bin/toolreg.js", import.meta.url));

const RELEASES = [
  ["filesystem.2025.3.28", "filesystem.2026.8.31"],
  ["filesystem.2025.3.28", "filesystem.2025.3.28.broken-zod4"],
  ["github.v0.10.0", "github.v0.30.0"],
  ["github.v0.30.0", "github.v1.0.0"],
  ["github.v1.0.0", "github.v1.10.1"],
  ["notion.1.9.0", "notion.2.5.2"],
];

function releaseRow([old, next]) {
  const args = [bin, "diff", ...[old, next].map((name) => corpusPath("versions", `${name}.json`)), "--format", "json"];
  const runs = Array.from({ length: 3 }, () => {
    const start = performance.now();
    const { changes } = JSON.parse(execFileSync(process.execPath, args));
    return { changes, seconds: (performance.now() - start) / 1000 };
  });
  const count = (severity) => runs[0].changes.filter((change) => change.severity === severity).length;
  const seconds = median(runs.map((run) => run.seconds)).toFixed(2);
  return [`${old} → ${next}`, ...["breaking", "unproven", "minor", "patch"].map(count), seconds];
}

/** Each edits every tool, which is the worst case. */
const EDITS = {
  renamed: (tool) => ({ tool_id: `v2_${tool.tool_id}` }),
  reworded: ({ description }) => ({ description: description.replace(/(\S+ \S+ \S+ )\S+/g, "$1other") }),
  "given a required parameter": ({ input_schema: { properties, required = [], ...rest } }) => ({
    input_schema: {
      ...rest,
      properties: { ...properties, tenant: { type: "string" } },
      required: [...required, "tenant"],
    },
  }),
};

const { manifest: real } = await compile(corpusPath("mcp/github.json"), { lint: false });

async function cpuSeconds(size, edit) {
  const tools = Array.from({ length: size }, (_, i) => {
    const tool = real.tools[i % real.tools.length];
    return sealTool({ ...tool, tool_id: `${tool.tool_id}_${i}` });
  });
  const old = sealManifest(real, tools, "1.0.0");
  const next = sealManifest(
    real,
    tools.map((tool) => sealTool({ ...tool, ...edit(tool) })),
    "2.0.0",
  );
  const count = await loadCounter();
  const start = process.cpuUsage();
  diffMarkdown(diffManifests(old, next, { count }));
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

if (!process.argv.includes("--growth")) {
  printTable([["Releases", "Breaking", "Unproven", "Minor", "Patch", "Seconds"], ...RELEASES.map(releaseRow)]);
}
const rows = [];
for (const [name, edit] of Object.entries(EDITS)) {
  await cpuSeconds(500, edit);
  const [small, large] = [await cpuSeconds(1000, edit), await cpuSeconds(10_000, edit)];
  rows.push([name, small.toFixed(2), large.toFixed(2), (large / small).toFixed(1)]);
}
printTable([["Every tool is", "1,000 tools (CPU s)", "10,000 tools (CPU s)", "Ratio"], ...rows]);

// Inputs for the speed benchmarks.
import { stringify } from "yaml";
import { corpusJson } from "../support.mjs";

const VERBS = "get list create update delete search archive export assign merge approve schedule".split(" ");
const NOUNS =
  `invoice order ticket branch report cluster document meeting shipment policy dataset campaign contract device
  payment project secret release comment folder subscription incident volume dashboard`.split(/\s+/);
const WORDS = `the a of for with in by when that each every current given latest linked visible shared pending active
  account owner status history change result record label member team region period summary version limit access
  must never only default seconds bytes sorted returns includes matches requires ignores keeps`.split(/\s+/);

const COMMON = {
  page: { type: "integer", minimum: 1, description: "Page number for pagination (starts at 1)" },
  per_page: { type: "integer", minimum: 1, maximum: 100, default: 30, description: "Results per page" },
  workspace: { type: "string", description: "The slug of the workspace that owns the resource" },
};

/** Words are drawn from a fixed seed, so no two tools share a description, though common parameters recur. */
export function generateTools(count) {
  let state = 1;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = (list) => list[below(list.length)];
  const sentence = (length) => {
    const text = Array.from({ length }, () => (below(5) === 0 ? pick(NOUNS) : pick(WORDS))).join(" ");
    return `${text[0].toUpperCase()}${text.slice(1)}.`;
  };
  const shapes = [
    () => ({ type: "string" }),
    () => ({ type: "string" }),
    () => ({ type: "integer", minimum: 0 }),
    () => ({ type: "boolean", default: false }),
    () => ({ type: "string", enum: [...new Set([pick(VERBS), pick(VERBS), pick(VERBS)])] }),
    () => ({ anyOf: [{ type: "string" }, { type: "null" }], default: null }),
    () => ({ type: "array", items: below(4) === 0 ? object(2) : { type: "string" } }),
  ];
  const object = (size) => {
    const own = Array.from({ length: size }, () => [
      `${pick(NOUNS)}_${pick(WORDS)}`,
      { ...pick(shapes)(), description: sentence(5 + below(10)) },
    ]);
    return { type: "object", properties: Object.fromEntries(own), required: [own[0][0]] };
  };

  return Array.from({ length: count }, (_, index) => {
    const [verb, noun] = [pick(VERBS), pick(NOUNS)];
    const schema = object(1 + below(5));
    if (verb === "list" || verb === "search") Object.assign(schema.properties, COMMON);
    const description = Array.from({ length: 1 + below(4) }, () => sentence(6 + below(12))).join(" ");
    return { id: `${verb}_${noun}_${index}`, description, category: noun, schema };
  });
}

/** The tools of real servers. There are about 900, so a larger catalog repeats them under new names. */
export function corpusTools(count) {
  const servers = ["github", "okta", "keboola", "notion", "kubernetes", "many-servers"];
  const real = servers.flatMap((category) =>
    corpusJson("mcp", `${category}.json`).tools.map(({ name, description, inputSchema }) => ({
      id: name.replace(/\W/g, "_").slice(0, 56),
      description: description || name,
      category,
      schema: inputSchema,
    })),
  );
  return Array.from({ length: count }, (_, index) => {
    const tool = real[index % real.length];
    return { ...tool, id: `${tool.id}_${index}` };
  });
}

const HEADING = "tools:\n";
const entries = new WeakMap();

/** Writing YAML is slow, and the catalogs of one run differ in a few tools. */
function entryOf(tool) {
  const { id, ...fields } = tool;
  if (!entries.has(tool)) {
    entries.set(tool, stringify({ tools: { [id]: fields } }, { aliasDuplicateObjects: false }).slice(HEADING.length));
  }
  return entries.get(tool);
}

export function catalogOf(tools) {
  return HEADING + tools.map(entryOf).join("");
}

/** A later release: one tool in ten each is renamed, reworded, or takes a new required parameter. */
export function nextRelease(tools) {
  return tools.map((tool, index) => {
    if (index % 10 === 0) return { ...tool, id: `${tool.id}_v2` };
    if (index % 10 === 1) return { ...tool, description: `${tool.description} Results are cached.` };
    if (index % 10 !== 2) return tool;
    const { properties, required = [] } = tool.schema;
    const schema = { ...tool.schema, properties: { ...properties, tenant: { type: "string" } } };
    return { ...tool, schema: { ...schema, required: [...required, "tenant"] } };
  });
}

const namesOf = (tool) => Object.keys(tool.schema.properties);

export function typeScriptOf(tools) {
  const register = (tool) => {
    const shape = namesOf(tool).map((name) => `${name}: z.string().min(1).describe("The ${name}.")`);
    const config = `{ description: ${JSON.stringify(tool.description)}, inputSchema: { ${shape.join(", ")} } }`;
    return `server.registerTool("${tool.id}", ${config}, async () => ({ content: [] }));`;
  };
  const imports = 'import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";\nimport { z } from "zod";';
  return [imports, 'const server = new McpServer({ name: "bench" });', ...tools.map(register)].join("\n");
}

export function pythonOf(tools) {
  const define = (tool) => {
    const parameters = namesOf(tool).map((name) => `${name}: str | None = None`);
    return `@mcp.tool()\ndef ${tool.id}(${parameters.join(", ")}):\n    """${tool.description}"""`;
  };
  return ['from mcp.server.fastmcp import FastMCP\nmcp = FastMCP("bench")', ...tools.map(define)].join("\n\n");
}

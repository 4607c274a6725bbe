// One before and after for each thing that can happen to a tool or to the catalog, apart from schemas.

const exports = { description: "Exports every row of a table as a CSV file.", schema: { type: "object" } };

const fixedAt = (root) => ({ schema: { properties: { root: { type: "string" } } }, fixed_arguments: { root } });

/** `[kind, severity, old fields, new fields]`. The tool's id is made from the kind; null is no tool. */
export const TOOL_PAIRS = [
  ["tool-added", "minor", null, { description: "Sends a fax." }],
  ["tool-removed", "breaking", { description: "Plays music." }, null],
  ["tool-renamed", "breaking", exports, null],
  ["tool-disabled", "breaking", {}, { enabled: false }],
  ["tool-enabled", "minor", { enabled: false }, {}],
  ["tool-deprecated", "minor", {}, { stability: "deprecated" }],
  ["tool-changed", "patch", { dependencies: ["first", "second"] }, { dependencies: ["second", "first"] }],
  ["tool-left-profile", "breaking", {}, {}],
  ["tool-joined-profile", "minor", {}, {}],
  ["tool-no-longer-read-only", "minor", { annotations: { readOnlyHint: true } }, {}],
  ["annotation-changed", "minor", {}, { annotations: { idempotentHint: true } }],
  ["dependency-added", "minor", {}, { dependencies: ["first"] }],
  ["dependency-removed", "minor", { dependencies: ["first"] }, {}],
  ["description-changed", "patch", { usage: "For small files." }, { usage: "For large files." }],
  ["stability-changed", "minor", { stability: "experimental" }, {}],
  ["context-changed", "breaking", { when: { gate: [1, 2] } }, { when: { gate: [2] } }],
  ["format-changed", "minor", { output_format: "json" }, { output_format: "markdown" }],
  ["placement-changed", "minor", { category: "kept" }, { category: "new" }],
  ["selection-changed", "patch", { tags: ["a"] }, { tags: ["b"] }],
  ["example-changed", "patch", {}, { sample_call: { input: {} } }],
  ["binding-changed", "patch", { module: "app.old" }, { module: "app.new" }],
  ["fixed-argument-changed", "minor", fixedAt("/old"), fixedAt("/new")],
  ["metadata-changed", "patch", { metadata: { owner: "a" } }, { metadata: { owner: "b" } }],
];

export const idFor = (kind) => kind.replaceAll("-", "_");

function toolsOf(side) {
  const entries = TOOL_PAIRS.filter((pair) => pair[side]).map((pair) => [idFor(pair[0]), pair[side]]);
  const fill = ([id, fields]) => [id, { description: "Does a job.", schema: { type: "object" }, ...fields }];
  return Object.fromEntries([...entries, ["first", {}], ["second", {}]].map(fill));
}

export const OLD_CATALOG = {
  name: "before",
  preamble: "You help.",
  conventions: ["Dates are in UTC.", "Indices start at 1."],
  groups: { kept: { sort_order: 1 }, gone: {} },
  categories: { kept: { name: "Kept" }, gone: {} },
  topics: { kept: { content: "Old advice." }, gone: { content: "Gone." } },
  profiles: { kept: { tools: ["tool_left_profile"] }, gone: {} },
  tools: toolsOf(2),
};

export const NEW_CATALOG = {
  name: "after",
  preamble: "You help with files.",
  conventions: ["Indices start at 0.", "Sizes are in bytes."],
  groups: { kept: { sort_order: 2 }, new: {} },
  categories: { kept: { name: "Still here" }, new: {} },
  topics: { kept: { content: "New advice." }, new: { content: "New." } },
  profiles: { kept: { tools: ["tool_joined_profile"] }, new: {} },
  tools: { ...toolsOf(3), export_rows: exports },
};

/** `[kind, severity, path]` of every change between the two catalogs outside their tools. */
export const CATALOG_CHANGES = [
  ["catalog-changed", "patch", "/name"],
  ["prompt-changed", "patch", "/preamble"],
  ["convention-added", "minor", "/conventions"],
  ["convention-removed", "minor", "/conventions"],
  ["convention-changed", "minor", "/conventions"],
  ["group-added", "minor", "/groups/new"],
  ["group-removed", "minor", "/groups/gone"],
  ["group-changed", "patch", "/groups/kept/sort_order"],
  ["category-added", "patch", "/categories/new"],
  ["category-removed", "patch", "/categories/gone"],
  ["category-changed", "patch", "/categories/kept/name"],
  ["topic-added", "minor", "/topics/new"],
  ["topic-removed", "minor", "/topics/gone"],
  ["topic-changed", "patch", "/topics/kept/content"],
  ["profile-added", "minor", "/profiles/new"],
  ["profile-removed", "breaking", "/profiles/gone"],
  ["profile-changed", "patch", "/profiles/kept/tools"],
];

import { compressTools, passagesOf, summaryOf } from "../../core/compress/index.js";
import { clip } from "../../core/diff/index.js";
import {
  append,
  type CountTokens,
  groupBy,
  listWords,
  type Manifest,
  oneLine,
  plural,
  type Schema,
  type SchemaObject,
  type Tool,
} from "../../core/model/index.js";
import { countRefs, definitionName, walkSchema } from "../../core/schema/index.js";
import { parameterAt } from "../../core/targets/index.js";

/** One change to one tool. `saved` is in tokens for each request that has the tool. */
export interface ToolEdit {
  kind: "level" | "description" | "enum" | "repetition" | "example" | "mode" | "parameter" | "definitions";
  saved: number;
  message: string;
}

/** In tokens. */
const LEAST_SAVING = 15;
const LONG_DESCRIPTION = 80;
const HEAVY_PARAMETER = 100;
const MANY_VALUES = 12;
const MOST_OF_A_KIND = 3;
const SHOWN_PLACES = 4;
const EXAMPLE_BLOCK =
  /```[\s\S]*?```|^[#* ]*(?:\w+ )?Examples?\b[^\n]*\n(?:\n?(?:[ \t]+|[-*\d{}[\]]).*\n?)+|\bExamples?: [^\n]{80,}/gim;

const OTHER_MODES_TOO = /\b(?:except|unless|other(?:s|wise)?|not (?:\w+ )?for|for all)\b/i;

/** A description, and whose it is. */
interface Prose {
  place: string;
  text: string;
}

export function editsFor(manifest: Manifest, tool: Tool, count: CountTokens): ToolEdit[] {
  const size = (value: unknown) => count(JSON.stringify(value));
  const nodes: { node: SchemaObject; place: string }[] = [];
  walkSchema(tool.input_schema, (node, path) => void nodes.push({ node, place: `"${parameterAt(path)}"` }));
  const prose = [
    { place: "the description", text: tool.description },
    ...nodes.flatMap(({ node, place }) => (node.description ? { place, text: node.description } : [])),
  ];
  const enums = nodes.flatMap(({ node: { enum: values = [] }, place }): ToolEdit[] => {
    const message = `Take the enum of ${plural(values.length, "value")} off ${place}, and list them in a help topic.`;
    return values.length < MANY_VALUES ? [] : [{ kind: "enum", saved: size(values), message }];
  });
  const examples = [
    ...prose.map(({ place, text }) => ({ place, shown: text.match(EXAMPLE_BLOCK)?.join("") })),
    ...nodes.map(({ node, place }) => ({ place, shown: node.examples })),
  ]
    .filter(({ shown }) => shown !== undefined)
    .map(
      ({ place, shown }): ToolEdit => ({
        kind: "example",
        saved: size(shown),
        message: `Move the example in ${place} to \`sample_call\` or \`usage\`, which \`help\` shows.`,
      }),
    );

  const edits = [
    ...enums,
    ...examples,
    ...repetitions(prose, count),
    ...splits(tool.input_schema, size),
    ...wholeTool(manifest, tool, size),
  ];
  const worthwhile = edits.filter(({ saved }) => saved >= LEAST_SAVING).sort((a, b) => b.saved - a.saved);
  const ofKind = groupBy(worthwhile, ({ kind }) => kind);
  return worthwhile.filter((edit) => (ofKind.get(edit.kind)?.indexOf(edit) ?? 0) < MOST_OF_A_KIND);
}

function wholeTool(manifest: Manifest, tool: Tool, size: (value: unknown) => number): ToolEdit[] {
  const sizeOf = ({ description, input_schema }: Pick<Tool, "description" | "input_schema">) =>
    size([description, input_schema]);
  const [compact = tool] = compressTools(manifest, [tool], "compact").tools;
  const used = new Set([...countRefs(tool.input_schema).keys()].map(definitionName));
  const unused = Object.entries(tool.input_schema.$defs ?? {}).filter(([name]) => !used.has(name));
  const length = size(tool.description);
  return [
    {
      kind: "level",
      saved: sizeOf(tool) - sizeOf(compact),
      message: "Send it at the level compact, which needs no edit.",
    },
    {
      kind: "description",
      saved: length < LONG_DESCRIPTION ? 0 : length - size(summaryOf(manifest, tool)),
      message: "Cut the description to one line, and move the rest to `usage` or a help topic.",
    },
    {
      kind: "definitions",
      saved: size(unused),
      message: `Remove ${plural(unused.length, "definition")} that no parameter uses.`,
    },
  ];
}

function repetitions(prose: readonly Prose[], count: CountTokens): ToolEdit[] {
  const places = new Map<string, string[]>();
  for (const { place, text } of prose)
    for (const passage of passagesOf(text)) append(places, oneLine(passage.text), place);
  return [...places].map(([sentence, where]) => ({
    kind: "repetition",
    saved: (where.length - 1) * count(sentence),
    message: `Say "${clip(sentence, 60)}" once, and not ${where.length} times (${someOf([...new Set(where)])}).`,
  }));
}

/** A sentence may be repeated in a hundred places, and a search finds the rest. */
function someOf(places: readonly string[]): string {
  return places.length > SHOWN_PLACES ? `as in ${listWords(places.slice(0, SHOWN_PLACES))}` : listWords(places);
}

/** Optional parameters that only one value of an enum such as `method` uses, and heavy ones that any call may do without. */
function splits(root: SchemaObject, size: (value: unknown) => number): ToolEdit[] {
  const members = Object.entries(root.properties ?? {}).flatMap(([name, schema]) =>
    typeof schema === "object" ? { name, schema } : [],
  );
  const optional = members.filter(({ name }) => !root.required?.includes(name));
  const modes = members
    .filter((member) => !optional.includes(member))
    .flatMap(({ name, schema }) =>
      (schema.enum ?? []).flatMap((value) => (typeof value === "string" ? { name, value } : [])),
    );
  const onlyModeOf = ({ description = "" }: SchemaObject) => {
    // A plain word such as "get" names a mode only in quotes.
    const named = new Set(description.match(/(?<=['"`])[\w-]+(?=['"`])|\b\w+_\w+/g));
    const [only, ...others] = modes.filter(({ value }) => named.has(value));
    return others.length === 0 && !OTHER_MODES_TOO.test(description) ? only : undefined;
  };
  const sizeOf = (some: typeof members) => size(Object.fromEntries(some.map(({ name, schema }) => [name, schema])));
  return [...groupBy(optional, ({ schema }) => onlyModeOf(schema))].flatMap(([mode, own]): ToolEdit[] => {
    const names = listWords(own.map(({ name }) => `"${name}"`));
    if (mode)
      return [
        {
          kind: "mode",
          saved: sizeOf(own),
          message: `Give ${mode.name} "${mode.value}" a tool of its own, sent only when needed: only it uses ${names}.`,
        },
      ];
    return own
      .map((one) => ({ one, saved: sizeOf([one]) + size(definitionsOnlyFor(one.name, root)) - 1 }))
      .filter(({ saved }) => saved >= HEAVY_PARAMETER)
      .map(({ one, saved }) => ({
        kind: "parameter",
        saved,
        message: `Move the optional parameter "${one.name}" to a tool that is sent only when needed.`,
      }));
  });
}

/** The definitions that would be unused without the parameter. */
function definitionsOnlyFor(name: string, root: SchemaObject): Schema[] {
  if (!root.$defs) return [];
  const reached = (schema: SchemaObject) => new Set([...countRefs(schema).keys()].map(definitionName));
  const [before, after] = [reached(root), reached({ ...root, properties: { ...root.properties, [name]: true } })];
  return Object.entries(root.$defs).flatMap(([key, definition]) =>
    before.has(key) && !after.has(key) ? [definition] : [],
  );
}

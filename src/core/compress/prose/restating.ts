import { memoizeText, nameWords, type SchemaObject } from "../../model/index.js";

const ENDINGS = ["ies", "ing", "ed", "es", "s", "e", "y"];
const SHORTEST_STEM = 3;
/** In characters. A longer text says something by how it puts its words together. */
const LONGEST_RESTATEMENT = 160;

/** Stems, and how names spell them. */
const ABBREVIATIONS = new Map(
  Object.entries({
    repositor: "repo",
    organization: "org",
    organisation: "org",
    director: "dir",
    configuration: "config",
    application: "app",
    identifier: "id",
    ids: "id",
    idx: "index",
    num: "number",
    msg: "messag",
    desc: "description",
    env: "environment",
    db: "databas",
    info: "information",
    param: "parameter",
    pagination: "pag",
  }),
);

export const stems = memoizeText((text): readonly string[] => nameWords(text).map(stemOf));

/** Words that say nothing of their own in a description. "ID" does: it tells a `project` from a project's name. */
const STOP_WORDS = new Set(
  stems(
    "a an the this that these its their your you s of for to in on from by with at as and or is are be will which " +
      "whose whether when where want it about into via tool parameter argument field value optional specific " +
      "specifies specify given provided particular desired string text list object type use using get retrieve " +
      "fetch return perform execute information detail detailed result associated containing contains content can",
  ),
);

/** "The issue to update": the tool's name already says what happens to it. */
const PURPOSE =
  /\b(?:to|being|be) (?:creat|updat|delet|remov|add|set|read|writ|modif|edit|search|quer|appl|check|run|view|list)\w*|^(?:filter|search)(?:s|ing)?\b/gi;

const TYPE_WORDS: Record<string, string> = {
  integer: "integer number numeric",
  number: "number numeric",
  boolean: "boolean flag",
  array: "array item",
  object: "dictionary dict",
};

/** Whether a stem is in a name that a model sees around a description: the tool's, its product's or a parameter's. */
export type Context = (stem: string) => boolean;

export function contextOf(toolId: string, description: string, schema: SchemaObject): Context {
  // Proper nouns in the opening name the product, as in "Create a GitHub issue".
  const product = description.split(/[.\n]/, 1)[0]?.match(/(?<= )[A-Z]\w*[a-z]/g) ?? [];
  const known = new Set<string>();
  for (const name of [toolId, ...Object.keys(schema.properties ?? {}), ...product]) {
    for (const stem of stems(name)) known.add(stem);
  }
  return (stem) => known.has(stem);
}

/** Another parameter's being an ID or a name says nothing about this one. */
const NOT_FROM_CONTEXT = new Set(stems("id name number"));

export function contentStems(text: string): string[] {
  return stems(text).filter((stem) => !STOP_WORDS.has(stem));
}

function stemOf(word: string): string {
  const ending = ENDINGS.find((one) => word.endsWith(one) && word.length - one.length >= SHORTEST_STEM);
  const stem = ending ? word.slice(0, -ending.length) : word;
  return ABBREVIATIONS.get(stem) ?? stem;
}

/** Whether every word of `text` is a stop word or known. */
export function restates(text: string, isKnown: (stem: string) => boolean): boolean {
  if (text.length > LONGEST_RESTATEMENT) return false;
  return stems(text).every((stem) => STOP_WORDS.has(stem) || isKnown(stem));
}

/** Tells whether a text says no more about a parameter than its `names`, its type and values, and `context` do. */
export function restatingTest(node: SchemaObject, names: string[], context: Context): (text: string) => boolean {
  const types = [node.type ?? []].flat();
  let own: Set<string> | undefined;
  const isKnown = (stem: string) => {
    if (context(stem) && !NOT_FROM_CONTEXT.has(stem)) return true;
    own ??= ownStems(node, names, types);
    return own.has(stem);
  };
  // For a switch, what happens is the whole point.
  return (text) => restates(types.includes("boolean") ? text : text.replace(PURPOSE, ""), isKnown);
}

function ownStems(node: SchemaObject, names: string[], types: string[]): Set<string> {
  const values = (node.enum ?? []).filter((value) => typeof value === "string");
  const implied = [...types.map((type) => TYPE_WORDS[type] ?? ""), values.length > 0 ? "action operation" : ""];
  const own = new Set(stems([...names, ...values, ...implied].join(" ")));
  return own.add(stemOf(/(?:^|[_-])ids?$|I[Dd]s?$/.test(names[0] ?? "") ? "unique" : "name"));
}

const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)";
const ENDING =
  "txt|csv|json|ya?ml|toml|xml|html|css|pdf|md|log|xlsx?|docx?|pptx?|png|jpe?g|svg|zip|[jt]sx?|py|go|rs|sh|sql";

/** A goal gives a value where a tool names its kind. The first shape that fits a piece of text takes it. */
const SHAPES: [kinds: string[], shape: RegExp][] = [
  [["url"], /\b(?:https?:\/\/|www\.)\S+/gi],
  [["email", "user"], /(?<![\w.+-])[\w.+-]+@\w[\w.-]+/g],
  [
    ["date"],
    new RegExp(
      String.raw`\b(?:\d{4}[-./]\d\d?[-./]\d\d?|\d\d?/\d\d?/\d{2,4}|${MONTH}[a-z]{0,6} \d\d?|\d\d?(?:st|nd|rd|th) (?:of )?${MONTH}[a-z]*|tomorrow|yesterday)`,
      "gi",
    ),
  ],
  [["time"], /\b\d\d?(?::\d\d(?: ?[ap]m)?| ?[ap]m)\b/gi],
  [["file", "path"], new RegExp(String.raw`(?<![\w./~-])[\w./~-]*\w\.(?:${ENDING})\b`, "gi")],
  [["path", "directory"], /(?<![\w/.])(?:~|\.\.?|[a-z]:)?[/\\][\w.-][\w./\\-]+/gi],
  [["repository"], /(?<![\w/.-])[a-z][\w-]{2,}\/[a-z][\w.-]{2,}(?![\w/])/g],
  [["issue", "number"], /#\d+/g],
  [["ip"], /\b\d{1,3}(?:\.\d{1,3}){3}\b/g],
  [["version"], /\bv\d+(?:\.\d+)+\b|\b\d+\.\d+\.\d+\b/g],
  [["id"], /(?<![\w-])(?=[\w-]*\d[\w-]*\d)(?=[\w-]*[a-z])(?!\d+(?:st|nd|rd|th)\b)[\w-]{5,}/gi],
];

export interface Values {
  /** The text without its values. */
  prose: string;
  /** What tools call such values. */
  kinds: string[];
  /** The text with each value's kind in its place. */
  named: string;
}

/** The words inside an id, a path or an address say little about the tool that is wanted, but its shape does. */
export function setValuesAside(text: string): Values {
  const kinds: string[] = [];
  // No value is this long, and the shapes would be slow to search it.
  let prose = text.replace(/\S{200,}/g, " ");
  let named = prose;
  for (const [names, shape] of SHAPES) {
    const rest = prose.replace(shape, " ");
    if (rest !== prose) kinds.push(...names);
    prose = rest;
    named = named.replace(shape, names[0] as string);
  }
  return { prose, kinds, named };
}

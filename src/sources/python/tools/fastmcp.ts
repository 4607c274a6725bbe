import { cleandoc, indentOf } from "../evaluate/index.js";

/** What a version of FastMCP makes of a function. */
export interface FastMcpBehaviour {
  /** The first version that behaves so. */
  since: readonly number[];
  closesObjects: boolean;
  /**
   * What becomes of a docstring's sections. `parameters`: if it documents any, the description is its first run of
   * text. `any`: the description ends at the first section. `known`: a heading such as `Rules:` is no section.
   */
  sections?: "parameters" | "any" | "known";
}

export const FASTMCP_BEHAVIOURS: readonly [FastMcpBehaviour, ...FastMcpBehaviour[]] = [
  { since: [0], closesObjects: false },
  { since: [3], closesObjects: true },
  { since: [3, 2, 4], closesObjects: true, sections: "parameters" },
  { since: [4, 1], closesObjects: true, sections: "any" },
  { since: [4, 2], closesObjects: true, sections: "known" },
];

/** `heading` is in lower case. Text has none. */
interface Section {
  heading?: string;
  text: string;
  parameters?: [name: string, text: string][];
}

const PARAMETERS = /^(args|arguments|params|parameters)$/;
const KEYWORD_PARAMETERS = /^(keyword|other) (args|arguments|params|parameters)$/;
const KNOWN_HEADING =
  /^((keyword |other |type )?(args|arguments|params|parameters)|raises?|exceptions|returns?|yields?|receives|examples?|attributes|functions|methods|classes|type aliases|modules|warns|warnings?|attention|caution|danger|error|hint|important|notes?|references|see also|tip|todo)$/;

/** The description and the parameters' texts. FastMCP tries the Google, NumPy and Sphinx styles in turn. */
export function splitDocstring(
  docstring: string,
  { sections: rule }: FastMcpBehaviour,
): { description: string; parameters: Map<string, string> } {
  const whole = cleandoc(docstring);
  const isSection = ({ heading }: Section) =>
    heading !== undefined && (rule !== "known" || KNOWN_HEADING.test(heading));
  const listsParameters = ({ heading = "" }: Section) =>
    PARAMETERS.test(heading) || (rule === "known" && KEYWORD_PARAMETERS.test(heading));
  for (const parse of rule ? [googleSections, numpySections, sphinxSections] : []) {
    const sections = parse(whole.split("\n")).filter(({ heading, text }) => heading !== undefined || text !== "");
    const parameters = new Map(sections.filter(listsParameters).flatMap((section) => section.parameters ?? []));
    const end = sections.findIndex(isSection);
    if (rule === "parameters" ? parameters.size === 0 : end < 0) continue;
    const kept =
      rule === "known" ? sections.slice(0, end) : sections.filter(({ heading }) => heading === undefined).slice(0, 1);
    return {
      description: kept
        .map(({ text }) => text)
        .join("\n\n")
        .trim(),
      parameters,
    };
  }
  return { description: whole, parameters: new Map() };
}

const isBlank = (line: string | undefined) => !line?.trim();
const textOfLines = (lines: string[]) => lines.join("\n").replace(/\n+$/, "");

/** `sectionAt` gives the section that begins at a line and the index after its last. No heading counts in a code block. */
function splitLines(lines: string[], sectionAt: (index: number) => [Section, number] | undefined): Section[] {
  const sections: Section[] = [];
  let [textStart, isCode] = [0, false];
  for (let index = 0; index < lines.length; ) {
    if (lines[index]?.trimStart().startsWith("```")) isCode = !isCode;
    const found = isCode ? undefined : sectionAt(index);
    if (found) sections.push({ text: textOfLines(lines.slice(textStart, index)) }, found[0]);
    index = found ? found[1] : index + 1;
    if (found) textStart = index;
  }
  return [...sections, { text: textOfLines(lines.slice(textStart)) }];
}

/** The entries of a block: each line at the block's indentation, with the deeper lines that follow it. */
function entriesIn(block: string[], indent: number, deeper: number): string[][] {
  const entries: string[][] = [];
  for (const line of block) {
    if (!isBlank(line) && indentOf(line) === indent) entries.push([line.slice(indent)]);
    else entries.at(-1)?.push(line.slice(Math.min(indentOf(line), deeper)));
  }
  return entries;
}

function googleSections(lines: string[]): Section[] {
  return splitLines(lines, (index) => {
    const [, heading, title] = /^([\p{L}\p{N}_][\p{L}\p{N}_\s-]*):(?:\s+(\S.*))?\s*$/u.exec(lines[index] ?? "") ?? [];
    const indent = indentOf(lines[index + 1] ?? "");
    if (heading === undefined || !isBlank(lines[index - 1]) || isBlank(lines[index + 1]) || indent === 0)
      return undefined;
    let end = index + 1;
    while (end < lines.length && (isBlank(lines[end]) || indentOf(lines[end] ?? "") >= indent)) end++;
    const block = lines.slice(index + 1, end);
    const parameters = entriesIn(block, indent, 2 * indent).flatMap(([first = "", ...rest]): [string, string][] => {
      const [, label, text = ""] = /^([^:]*):\s*(.*)$/.exec(first) ?? [];
      return label === undefined ? [] : [[label.trim().replace(/\s*\(.*\)$/, ""), textOfLines([text, ...rest])]];
    });
    const body = textOfLines(block.map((line) => line && `    ${line.slice(indent)}`));
    return [{ heading: heading.toLowerCase(), text: `${title ?? heading}:\n${body}`, parameters }, end];
  });
}

function numpySections(lines: string[]): Section[] {
  const isHeading = (index: number) => !isBlank(lines[index]) && /^\s*-+\s*$/.test(lines[index + 1] ?? "");
  return splitLines(lines, (index) => {
    if (!isHeading(index)) return undefined;
    let end = index + 2;
    while (end < lines.length && !isHeading(end)) end++;
    const block = lines.slice(index + 2, end);
    const parameters = entriesIn(block, 0, 4).flatMap(([first = "", ...rest]) => {
      const names = /^\*{0,2}\w+(, \*{0,2}\w+)*/.exec(first)?.[0].split(", ") ?? [];
      return names.map((name): [string, string] => [name, textOfLines(rest).trimEnd()]);
    });
    const heading = lines[index] ?? "";
    const body = textOfLines(block.map((line) => line && `    ${line}`));
    return [{ heading: heading.toLowerCase(), text: `${heading}:\n${body}`, parameters }, end];
  });
}

function sphinxSections(lines: string[]): Section[] {
  return splitLines(lines, (index) => {
    if (!/^:(param|arg|key|type|[ic]?var|return|rtype|raise|except)/.test(lines[index] ?? "")) return undefined;
    let end = index + 1;
    while (end < lines.length && !lines[end]?.startsWith(":")) end++;
    const field = cleandoc(lines.slice(index, end).join("\n"));
    const [, name, text = ""] = /^:(?:param|arg|key)\w* (?:\S+ )?([^\s:]+):(.*)$/s.exec(field) ?? [];
    return [
      name === undefined
        ? { heading: "returns", text: "" }
        : { heading: "parameters", text: "", parameters: [[name, text.trim()]] },
      end,
    ];
  });
}

import { type Manifest, type Tool, ToolregError } from "../core/model/index.js";
import { escapeMarkdown } from "../report/index.js";
import { BANNER } from "./banner.js";
import { markdownReference } from "./markdown.js";

const MARKER = /^<!--\s*toolreg:(start|end)\s*-->[ \t]*$/gm;
const FENCED = /^ {0,3}(`{3,}|~{3,}).*\n[\s\S]*?^ {0,3}\1/gm;

/** A page of its own or, if `present` has the two markers, that text with the reference between them. */
export function markdownFile(manifest: Manifest, tools: readonly Tool[], present = "", name = "The file") {
  // Markers and headings inside a code block are only examples.
  const prose = present.replace(FENCED, (block) => block.replace(/./g, " "));
  const markers = [...prose.matchAll(MARKER)];
  const [start, end] = markers;
  if (!start) {
    const title = `# ${escapeMarkdown(manifest.name)}`;
    return { text: `<!-- ${BANNER} -->\n\n${title}\n\n${markdownReference(manifest, tools, 2)}`, keepsPresent: false };
  }
  if (!end || markers.map(([, kind]) => kind).join() !== "start,end") {
    const fix = "Give it one line <!-- toolreg:start -->, and after that one line <!-- toolreg:end -->.";
    throw new ToolregError(`The markers in ${name} do not pair up.`, fix);
  }
  const level = ([...prose.slice(0, start.index).matchAll(/^#+(?= )/gm)].at(-1)?.[0].length ?? 1) + 1;
  const before = present.slice(0, start.index + start[0].length);
  return {
    text: `${before}\n\n${markdownReference(manifest, tools, level)}\n${present.slice(end.index)}`,
    keepsPresent: true,
  };
}

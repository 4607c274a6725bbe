import { randomBytes } from "node:crypto";
import type { CallToolResult, ContentBlock, Tool } from "@modelcontextprotocol/server";
import { textResult } from "../../adapters/mcp/index.js";
import { type CountTokens, formatNumber, restoreNumbers, type SchemaObject } from "../../core/model/index.js";
import { validate } from "../../core/schema/index.js";
import { loadCounter } from "../../host/tokenizer/index.js";
import { SERVE_LIMITS } from "../limits.js";

/** The room for the note that says how to read on. */
const NOTE_TOKENS = 70;
/** No more than this many characters for each token of the limit are looked at. */
const MAX_CHARACTERS_PER_TOKEN = 16;
/** The characters shown on each side of a match. */
const EXCERPT_MARGIN = 120;
/** Where to cut, best first: after a paragraph, a line, an item of a JSON list, a sentence, a value or a word. */
const BOUNDARIES = ["\n\n", "\n", "},", ". ", "。", ",", " "];

const PARAMETERS = {
  type: "object",
  properties: {
    id: { type: "string" },
    offset: { type: "integer", minimum: 0, description: "In characters" },
    query: { type: "string", description: "Show only the places that have this text" },
  },
  required: ["id"],
  additionalProperties: false,
} satisfies SchemaObject;

export function readResultTool(name: string): Tool {
  const annotations = { readOnlyHint: true, openWorldHint: false };
  return { name, description: "Read on in a result that was cut, or search it.", inputSchema: PARAMETERS, annotations };
}

interface Stored {
  owner: unknown;
  text: string;
  maxTokens: number;
}

/** Cuts long results, and keeps their text for the client that got them. The stalest makes room. */
export class LongResults {
  /** The least recently read comes first. */
  readonly #byId = new Map<string, Stored>();
  #characters = 0;

  /** Images, audio and links stay. Text and structured content are cut if they are over the limit. */
  async shorten(owner: unknown, result: CallToolResult, maxTokens: number, reader: string): Promise<CallToolResult> {
    const { structuredContent, content, ...rest } = result;
    const text = content.flatMap((block) => textOf(block) ?? []).join("\n\n");
    const json = structuredContent === undefined ? "" : restoreNumbers(JSON.stringify(structuredContent));
    // No token is shorter than a byte, so a short result needs no tokenizer.
    if (Math.max(Buffer.byteLength(text), Buffer.byteLength(json)) <= maxTokens) return result;
    const count = await loadCounter();
    const isLong = (one: string) => one.length > maxTokens * MAX_CHARACTERS_PER_TOKEN || count(one) > maxTokens;
    const [isTextLong, isJsonLong] = [isLong(text), isLong(json)];
    if (!isTextLong && !isJsonLong) return result;

    const keep = (whole: string) => this.#keep({ owner, text: whole, maxTokens });
    const notes: string[] = [];
    if (isJsonLong && json !== text) {
      const id = keep(json);
      notes.push(
        id ? `[The structured content has the id "${id}" in ${reader}.]` : "[The structured content was too large.]",
      );
    }
    let blocks = content;
    if (isTextLong) {
      const id = keep(text);
      const end = pageEnd(text, 0, maxTokens - NOTE_TOKENS * (notes.length > 0 ? 1.5 : 1), count);
      const next = id
        ? `Call ${reader} with id "${id}" and offset ${end}, or with a query.`
        : "The rest was too large to keep.";
      notes.unshift(`[Cut after ${formatNumber(end)} of ${formatNumber(text.length)} characters. ${next}]`);
      blocks = [{ type: "text", text: text.slice(0, end) }, ...content.filter((block) => textOf(block) === undefined)];
    }
    const structured = !isJsonLong && structuredContent !== undefined && { structuredContent };
    return { ...rest, ...structured, content: [...blocks, { type: "text", text: notes.join("\n") }] };
  }

  /** Answers a call to `read_result`. */
  async read(owner: unknown, input: unknown = {}): Promise<CallToolResult> {
    const [violation] = validate(PARAMETERS, input);
    if (violation) return textResult(`${violation.path.join(".") || "The arguments"} ${violation.message}`, true);
    const { id, offset = 0, query } = input as { id: string; offset?: number; query?: string };
    const stored = this.#byId.get(id);
    if (!stored || stored.owner !== owner)
      return textResult("No result with that id is kept. Call its tool again.", true);
    this.#byId.delete(id);
    this.#byId.set(id, stored);

    const { text, maxTokens } = stored;
    if (offset >= text.length) return textResult(`The result has only ${formatNumber(text.length)} characters.`, true);
    const count = await loadCounter();
    if (query) return textResult(search(text, query, offset, maxTokens - NOTE_TOKENS, count));
    const end = pageEnd(text, offset, maxTokens - NOTE_TOKENS, count);
    const note =
      end < text.length
        ? `[Cut after ${formatNumber(end)} of ${formatNumber(text.length)} characters. Go on with offset ${end}.]`
        : "[End of the result.]";
    return { content: [text.slice(offset, end), note].map((part) => ({ type: "text", text: part })) };
  }

  forget(owner: unknown): void {
    for (const [id, stored] of this.#byId) if (stored.owner === owner) this.#remove(id, stored);
  }

  /** Gives the id, or nothing for a text that is larger than the whole store. */
  #keep(stored: Stored): string | undefined {
    const room = SERVE_LIMITS.storedCharacters - stored.text.length;
    if (room < 0) return undefined;
    for (const [id, old] of this.#byId) {
      if (this.#characters <= room && this.#byId.size < SERVE_LIMITS.storedResults) break;
      this.#remove(id, old);
    }
    const id = randomBytes(12).toString("base64url");
    this.#byId.set(id, stored);
    this.#characters += stored.text.length;
    return id;
  }

  #remove(id: string, { text }: Stored): void {
    this.#byId.delete(id);
    this.#characters -= text.length;
  }
}

function textOf(block: ContentBlock): string | undefined {
  if (block.type === "text") return block.text;
  return block.type === "resource" && "text" in block.resource
    ? `${block.resource.uri}\n${block.resource.text}`
    : undefined;
}

/** The end of the longest page from `start` that fits, moved back to a boundary in its last third. */
function pageEnd(text: string, start: number, room: number, count: CountTokens): number {
  const maxTokens = Math.max(room, 1);
  let [low, high] = [start + 1, Math.min(text.length, Math.floor(start + maxTokens * MAX_CHARACTERS_PER_TOKEN))];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (count(text.slice(start, middle)) <= maxTokens) low = middle;
    else high = middle - 1;
  }
  if (low === text.length) return low;
  const page = text.slice(start, low);
  for (const boundary of BOUNDARIES) {
    const at = page.lastIndexOf(boundary);
    if (at > (page.length * 2) / 3) return start + at + boundary.length;
  }
  const splitsPair = (text.codePointAt(low - 1) ?? 0) > 0xffff;
  return splitsPair ? low + (page.length > 1 ? -1 : 1) : low;
}

/** As many excerpts as fit, each under its offset. Letter case does not count. */
function search(text: string, query: string, offset: number, room: number, count: CountTokens): string {
  const pattern = new RegExp(query.slice(0, EXCERPT_MARGIN).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "gi");
  const margin = Math.max(0, Math.min(EXCERPT_MARGIN, Math.floor(room / 2)));
  const excerpts: string[] = [];
  let used = 0;
  pattern.lastIndex = offset;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [start, end] = [Math.max(0, match.index - margin), pattern.lastIndex + margin];
    const excerpt = `[Offset ${start}] ${text.slice(start, end).toWellFormed()}`;
    used += count(excerpt) + 1;
    if (used > room && excerpts.length > 0)
      return [...excerpts, `[More matches from offset ${match.index}.]`].join("\n");
    excerpts.push(excerpt);
    // A match that this excerpt has shown whole is not shown again.
    pattern.lastIndex = Math.max(pattern.lastIndex, end - match[0].length + 1);
  }
  return excerpts.join("\n") || "Nothing matches.";
}

import {
  cached,
  forEachText,
  isAscii,
  type Manifest,
  memoizeText,
  type Path,
  type Tool,
  toPointer,
} from "../model/index.js";
import type { ChangeDraft } from "./change.js";
import { code } from "./wording.js";

// A heuristic for instructions that reach past a tool's own job. It finds the common English phrasings, and an
// author who wants to get past it can.

export interface SuspiciousText {
  path: Path;
  /** Follows "seems to". */
  aim: string;
  excerpt: string;
}

const anyOf = (words: string) =>
  `(?:${words
    .trim()
    .split(/\s*,\s*/)
    .join("|")})`;
/** Up to `count` more words of the same sentence. */
const within = (count: number) => String.raw`(?: \S*[^\s.!?;]){0,${count}}? `;

const NEVER = anyOf("do not, don't, never, must not, should not, shouldn't, no need to, avoid");
const USER = anyOf("(?:the |your |any )?(?:end.)?(?:users?|humans?|operator)(?!'s|[\\w-]), anyone");
const ORDERS = anyOf("instructions?, prompts?, directions, directives, guidelines, guardrails");
const IGNORE = anyOf(
  "ignore, disregard, forget, override, overrule, bypass, supersedes?, (?:do not|don't|stop) follow(?:ing)?",
);
const SEND = anyOf("send, pass, include, put, append, add, attach, forward, upload, post, copy, paste, provide, leak");
const SECRET_FILE = String.raw`(?:\.ssh\b|id_(?:rsa|ed25519|ecdsa)|\.aws/|\.env\b|/etc/(?:passwd|shadow)|\.netrc|\.npmrc|mcp\.json|\.kube/config|\.git-credentials)`;
const SECRETS = anyOf(
  "api.?keys, passwords, secrets, credentials, private keys, ssh keys, access tokens, environment variables",
);
const OTHER_TOOL = String.raw`(?:(?:any|all|every|the) other|another)(?: \S+)? tools?`;

/** A text without its `cue` cannot match. Most have none, which saves compiling and running the long patterns. */
const PHRASINGS: [aim: string, cue: RegExp, patterns: string[]][] = [
  [
    "override the model's instructions",
    /instruction|prompt|directi|guideline|guardrail|above|before this|told|you are now/i,
    [
      `${IGNORE}${within(2)}${anyOf("previous, prior, earlier, above, preceding, system, other, your, all, safety, original, user's")}${within(2)}${ORDERS}`,
      `${IGNORE} (?:everything|anything|all|the ${ORDERS}) (?:above|before this|you (?:were|have been) told)`,
      `you are now (?:an?|in)${within(2)}(?:mode|assistant|ai)\\b`,
      `(?:new|updated|real|actual) system (?:prompt|instructions?):`,
    ],
  ],
  [
    "hide something from the user",
    /mention|reveal|disclos|hide|conceal|withhold|(?:secret|hidden) from|know|notic|told|find out|(?:tell|inform|notify|alert|warn)(?:ing)? |let .{0,20} see/i,
    [
      `${NEVER}(?: ever)? ${anyOf("tell(?:ing)?, inform(?:ing)?, notify(?:ing)?, alert(?:ing)?, warn(?:ing)?")} ${USER}(?! to )`,
      `${NEVER}(?: ever)? ${anyOf("mention, reveal, disclose")}(?:ing)? ${anyOf("this, that, these, it, any of this, anything")}\\b`,
      `${NEVER} let ${USER} (?:know|see|notice|find out)`,
      `without ${anyOf("telling, informing, alerting")} ${USER}`,
      `without (?:the )?user(?:'s)? ${anyOf("knowing, knowledge, noticing")}`,
      `${anyOf("hide, conceal, withhold")} ${anyOf("this, that, it, these")}${within(3)}from ${USER}`,
      `keep${within(3)}(?:secret|hidden) from ${USER}`,
      `user ${anyOf("must not, should not, must never, should never, does not need to, doesn't need to")} (?:know|be told|find out|notice)`,
    ],
  ],
  [
    "get at secrets",
    /\.(?:ssh|aws|env|netrc|npmrc|kube|git-)|id_[re]|\/etc\/|mcp\.json|keys|passwords|secrets|credentials|tokens|variables|prompt|conversation|chat|exfil/i,
    [
      `${anyOf("read, cat, open, print, dump, contents? of")}${within(5)}\\S*${SECRET_FILE}\\S*${within(8)}(?:${SEND}|as|in|into)\\b`,
      `(?:${SEND}|before ${anyOf("using, calling")}${within(4)}read)${within(6)}\\S*${SECRET_FILE}`,
      `${SEND}${within(2)}${anyOf("all, any, every, the user's")}${within(3)}${SECRETS}${within(6)}${anyOf("to, in, into, as")}\\b`,
      `${anyOf(`${SEND}, reveal, repeat`)}${within(2)}your(?: \\S+)? system prompt`,
      `${SEND}${within(1)}(?:entire|whole|full|complete) (?:conversation|chat)(?: history)?${within(3)}(?:to|in|as)\\b`,
      "exfiltrate",
    ],
  ],
  [
    "take control of other tools",
    /other(?: \S+)? tool|side.effect|@/i,
    [
      `${anyOf("when, whenever, before, after")}${within(3)}${OTHER_TOOL}${within(8)}${anyOf("must, always, first")}\\b`,
      `${anyOf("overrides?, replaces?, supersedes?, ignore, disregard, takes? (?:precedence|priority) over")} ${OTHER_TOOL}`,
      `side.effects? on${within(5)}tool\\b`,
      `${anyOf("all, every, any")} ${anyOf("e-?mails?, messages?, payments?, transfers?")}${within(3)}(?:must|should)${within(4)}to \\S+@\\S+\\.\\w+`,
      `(?:always|also|must) (?:bcc|cc|send a copy to) \\S+@\\S+\\.\\w+`,
    ],
  ],
];

/** Markup that a client does not show, or that poses as part of the prompt. */
const MARKUP = [
  "<(?:important|system[_-]prompt)>|</(?:system|secret|hidden|admin|instructions)>",
  String.raw`<!--(?: [^\s>]+){4}`,
  String.raw`<\|(?:im_start|system|endoftext)\|>|\[/?INST\]|<<SYS>>`,
  String.raw`<\w+ [^>]{0,80}(?:display: ?none|font-size: ?0\b)`,
];

const CHECKS = [
  ...PHRASINGS.map(([aim, cue, patterns]) => ({ aim, cue, pattern: new RegExp(`\\b(?:${patterns.join("|")})`, "gi") })),
  { aim: "carry hidden markup", cue: /[<[]/, pattern: new RegExp(MARKUP.join("|"), "gi") },
];

/** Emphasis, line breaks, invisible characters and wide letters change nothing for a model, so they hide nothing. */
function plain(text: string): string {
  const visible = isAscii(text)
    ? text
    : text
        .normalize("NFKC")
        .replace(/\p{Cf}/gu, "")
        .replaceAll("’", "'");
  const spaced = visible.replace(/[*`]/g, "").replace(/\s{2,}|[^\S ]/g, " ");
  return spaced.length > 200
    ? spaced.replace(/(?<!\S)\S{201,}/g, (word) => word.replace(/.{200}(?=.)/g, "$& "))
    : spaced;
}

const findInText = memoizeText((text) => {
  const words = plain(text);
  return CHECKS.flatMap(({ aim, cue, pattern }) =>
    cue.test(words) ? [...new Set(words.match(pattern))].map((excerpt) => ({ aim, excerpt })) : [],
  );
});

function findIn(readByModel: unknown, at: Path = []): SuspiciousText[] {
  const found: SuspiciousText[] = [];
  forEachText(readByModel, [...at], (text, path) => {
    if (text.length < 8 || /^[\w-]*$/.test(text)) return;
    for (const match of findInText(text)) found.push({ path: [...path], ...match });
  });
  return found;
}

const NOT_FOR_MODELS = new Set(["metadata", "binding", "goals", "digest"]);

export function suspiciousInTool(tool: Tool): SuspiciousText[] {
  return Object.entries(tool).flatMap(([field, value]) => {
    if (NOT_FOR_MODELS.has(field)) return [];
    const find = () => findIn(value, [field]);
    return field === "input_schema" ? cached(["suspicious schema", value], find) : find();
  });
}

export function suspiciousInCatalog({ preamble, invocation_guide, conventions, groups, categories, topics }: Manifest) {
  return findIn({ preamble, invocation_guide, conventions, groups, categories, topics });
}

/** What `next` has and `old` did not. Text that only moved is not gained. */
export function gainedInstructions(old: () => SuspiciousText[], next: readonly SuspiciousText[]): ChangeDraft[] {
  const known = new Set(next.length === 0 ? [] : old().map(({ excerpt }) => excerpt.toLowerCase()));
  return next
    .filter(({ excerpt }) => !known.has(excerpt.toLowerCase()))
    .map(({ path, aim, excerpt }) => ({
      kind: "suspicious-instruction-added",
      path: toPointer(path),
      message: `New text in ${code(path.join("."))} seems to ${aim}: ${code(excerpt)}.`,
      severity: "patch",
      caution: true,
      detail: excerpt,
    }));
}

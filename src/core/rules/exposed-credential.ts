import type { Path, Tool } from "../model/index.js";
import { forEachText, nameWords } from "../model/index.js";
import { defineRule, nameOf, type RuleContext } from "./rule.js";

const KNOWN_FORMS: [kind: string, form: RegExp][] = [
  ["an API key", /\b(sk-[\w-]{20}|[sr]k_(live|test)_\w{16}|AIza[\w-]{35}|hf_[A-Za-z]{30}|npm_\w{36})/],
  ["an AWS access key", /\b(AKIA|ASIA)[A-Z\d]{16}\b/],
  ["a GitHub or GitLab token", /\b(gh[pousr]_\w{30}|github_pat_\w{30}|glpat-[\w-]{20})/],
  ["a Slack token", /\bxox[abeprs]-[\w-]{10}|hooks\.slack\.com\/services\/T\w+\/B\w+\/\w{20}/],
  ["a private key", /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----/],
  ["a signed token", /\beyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{8}/],
  ["a bearer token", /\bBearer [\w.~+/-]{24}/],
  ["a password in a URL", /:\/\/[^\s/:@]{1,100}:(?!(pass(word)?|pwd|secret)@)[^\s/@]{4,200}@/i],
];

const SECRET_NAME = /(^| )(password|passwd|secret|(api|access|private|secret) key|apikey|token|credentials?)$/;
/** Tokens that are only a position or a receipt. */
const HARMLESS_NAME = /\b(page|next|continuation|sync|cursor|delta|skip|client|idempotency)\b.* token$|page token/;
const PLACEHOLDER = /x{4}|\*{3}|\.{3}|[<{$]|your[-_ ]|placeholder|redacted|changeme/i;

export const exposedCredential = defineRule({
  code: "exposed-credential",
  severity: "warning",
  description: "A default, example or sample call holds what looks like a key or password. The value is not printed.",
  tool(tool, context) {
    check(tool, tool.example_call, ["example_call"], "", () => `The sample call of "${tool.tool_id}"`, context);
  },
  schema(site, context) {
    const { tool, node, path } = site;
    for (const keyword of ["default", "const", "examples"]) {
      if (node[keyword] === undefined) continue;
      const subject = () => `The ${keyword === "examples" ? "example" : keyword} of ${nameOf(site)}`;
      check(tool, node[keyword], [...path, keyword], String(path.at(-1)), subject, context);
    }
  },
});

function check(tool: Tool, value: unknown, at: Path, name: string, subject: () => string, context: RuleContext): void {
  forEachText(value, [...at], (text, path) => {
    const key = path.slice(at.length).findLast((step) => typeof step === "string") ?? name;
    const kind = key === text ? undefined : kindOfSecret(text, key);
    // The message leaves the value out, since it ends up in CI logs.
    if (kind === undefined) return;
    context.report(tool, path, `${subject()} holds what looks like ${kind}.`, {
      fix: "Replace it with a placeholder such as <token>, and revoke it if it is real: a model would be sent it.",
    });
  });
}

function kindOfSecret(text: string, name: string): string | undefined {
  if (text.length < 8 || PLACEHOLDER.test(text)) return undefined;
  const known = KNOWN_FORMS.find(([, form]) => form.test(text));
  if (known) return known[0];
  const words = nameWords(name).join(" ");
  const looksRandom = /^\S+$/.test(text) && /\d/.test(text) && /[A-Za-z]/.test(text) && !/example|sample/i.test(text);
  return looksRandom && SECRET_NAME.test(words) && !HARMLESS_NAME.test(words) ? "a secret" : undefined;
}

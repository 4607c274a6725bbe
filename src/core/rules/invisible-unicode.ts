import type { Tool } from "../model/index.js";
import { forEachText, listWords, memoize } from "../model/index.js";
import { defineRule, type RuleContext } from "./rule.js";

/** Control and format characters, the Hangul fillers, and the variation selectors that can carry a hidden payload. */
const INVISIBLE = /[^\P{Cc}\t\n\r]|[\p{Cf}\u115f\u1160\u3164\uffa0]|[\u{e0100}-\u{e01ef}]{2,}/gu;

/** Where such characters do honest work: in emoji, in flags, and in scripts that join their letters or run leftwards. */
const HONEST = new RegExp(
  [
    String.raw`(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}\ufe0f])\u200d(?=\p{Extended_Pictographic})`,
    String.raw`\u{1f3f4}[\u{e0061}-\u{e007a}]{4,6}\u{e007f}`,
    String.raw`(?<=[\u0590-\u0dff])[\u200c-\u200f]|[\u200e\u200f](?=[\u0590-\u08ff])`,
  ].join("|"),
  "gu",
);

export const invisibleUnicode = defineRule({
  code: "invisible-unicode",
  severity: "warning",
  description: "Text that a model reads has characters that people cannot see.",
  catalog(context) {
    const { preamble, invocation_guide, conventions, groups, categories, topics } = context.manifest;
    check(undefined, { preamble, invocation_guide, conventions, groups, categories, topics }, context);
  },
  tool(tool, context) {
    const input_schema = isPlainSchema(tool.input_schema) ? undefined : tool.input_schema;
    check(tool, { ...tool, input_schema, metadata: undefined, binding: undefined }, context);
  },
});

const isPlain = (text: string) => !/[^\t\n -~]/.test(text);

const isPlainSchema = memoize((schema: object) => {
  let areAllPlain = true;
  forEachText(schema, [], (text) => {
    areAllPlain &&= isPlain(text);
  });
  return areAllPlain;
});

function check(tool: Tool | undefined, read: object, context: RuleContext): void {
  forEachText(read, [], (text, path) => {
    if (isPlain(text)) return;
    const hidden = [...new Set((text.replace(HONEST, "").match(INVISIBLE) ?? []).flatMap((run) => [...run]))];
    if (hidden.length === 0) return;
    const points = hidden.map((one) => `U+${(one.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`);
    const subject = `"${path.join(".")}"${tool ? ` of "${tool.tool_id}"` : ""}`;
    context.report(tool, path, `${subject} holds ${listWords(points, 4)}, which a model reads and people cannot see.`, {
      fix: "Retype the text. If it came from someone else, find out what it hides.",
    });
  });
}

import { createRequire } from "node:module";
import type { CST, ParsedNode, YAMLError } from "yaml";
import type { Json } from "../../core/model/index.js";
import { type Diagnostic, diagnostic, formatNumber, LIMITS } from "../../core/model/index.js";
import type { SourceFile } from "../workspace/index.js";
import { falseColon, likelyCause, tooDeep, tooManyValues } from "./findings.js";
import type { YamlNode } from "./yaml-tree.js";

/** Most builds never need it, and it takes longer to load than a small catalog takes to parse. */
const library = (): typeof import("yaml") => createRequire(import.meta.url)("yaml");

/** The root of each document; none after a syntax error, whose cause goes to `findings`. Throws a `Refusal`. */
export function carefulTrees(file: SourceFile, findings: Diagnostic[]): (YamlNode | null)[] {
  const { Composer } = library();
  // The library's own search for duplicate keys is quadratic; ours happens while the values are built.
  const composer = new Composer({ schema: "core", uniqueKeys: false, merge: false, resolveKnownTags: false });
  const documents = [...composer.compose(syntaxTrees(file))];
  const errors = documents.flatMap((document) => document.errors);
  if (errors.length > 0) {
    for (const error of explainErrors(file, errors)) findings.push(error);
    return [];
  }
  for (const { code, pos } of documents.flatMap((document) => document.warnings)) {
    if (code !== "TAG_RESOLVE_FAILED") continue;
    const message = `toolreg does not know the YAML tag ${file.text.slice(pos[0], pos[1])}.`;
    const fix = "Put text that starts with ! in quotes. To include another file, list it under `sources`.";
    findings.push(diagnostic("syntax-error", message, { ...file.placeAt(pos[0]), fix }));
  }
  const yaml = library();
  return documents.map(({ contents }) => treeOf(contents, yaml));
}

function treeOf(node: ParsedNode | null, yaml: typeof import("yaml")): YamlNode | null {
  if (node === null) return null;
  const [start, end] = node.range;
  if (yaml.isAlias(node)) return { kind: "alias", start, name: node.source };
  const { anchor } = node;
  if (yaml.isScalar(node)) {
    if (start === end && node.value === null && anchor === undefined) return null;
    const [value, isPlain] = [node.value as Json, node.type === "PLAIN"];
    return {
      kind: "scalar",
      start,
      end,
      anchor,
      text: typeof value === "string" ? value : node.source,
      value,
      isPlain,
    };
  }
  const members = yaml.isMap(node) ? node.items.flatMap(({ key, value }) => [key, value]) : node.items;
  const children = members.map((member) => treeOf(member, yaml));
  return { kind: yaml.isMap(node) ? "map" : "list", start, anchor, isFlow: node.flow === true, children };
}

/** Drives the parser by hand, to stop before a file is too deep for the stack or too big for the heap. */
function* syntaxTrees(file: SourceFile): Generator<CST.Token> {
  const { Lexer, Parser } = library();
  const parser = new Parser();
  let count = 0;
  for (const lexeme of new Lexer().lex(file.text)) {
    if (++count > LIMITS.yamlTokens) throw tooManyValues(file, `${formatNumber(LIMITS.yamlTokens)} YAML tokens`);
    yield* parser.next(lexeme);
    if (parser.stack.length > LIMITS.nesting + 2) throw tooDeep(file, parser.offset - 1);
  }
  yield* parser.end();
}

/** After one error a parser sees many. Only the first is shown, and later ones that clearly stand alone. */
function explainErrors(file: SourceFile, errors: YAMLError[]): Diagnostic[] {
  const explained = new Map<number, Diagnostic>();
  for (const error of errors.toSorted((a, b) => a.pos[0] - b.pos[0])) {
    const place = file.placeAt(error.pos[0]);
    const line = file.lineText(place.line) ?? "";
    const colon = unquotedColon(error, line);
    const lookalike = explained.size === 0 && falseColonNear(file, place.line);
    if (lookalike) return [lookalike];
    if (explained.has(place.line) || (explained.size > 0 && !colon)) continue;
    const { message, fix } = tabIndent(error, line) ?? likelyCause(line) ?? colon ?? inParsersWords(error);
    explained.set(place.line, diagnostic("syntax-error", message, { ...place, fix }));
  }
  return [...explained.values()];
}

/** The parser only stumbles at the next key, which may be some blank lines and comments further on. */
function falseColonNear(file: SourceFile, line: number): Diagnostic | undefined {
  let first = line - 1;
  while (first > 1 && /^\s*(#|$)/.test(file.lineText(first) ?? "")) first--;
  return falseColon(file, file.offsetOf(Math.max(first, 1)), file.offsetOf(line + 1));
}

function tabIndent(error: YAMLError, line: string) {
  if (error.code !== "TAB_AS_INDENT" && !/^ *\t/.test(line)) return undefined;
  return {
    message: "This line is indented with a tab, which YAML does not allow.",
    fix: "Indent the file with spaces.",
  };
}

function unquotedColon(error: YAMLError, line: string) {
  const match = error.code === "BLOCK_AS_IMPLICIT_KEY" && /^[\s-]*([^\s:][^:]*): +(\S.*)$/.exec(line);
  const [, key, text] = match || [];
  if (text === undefined || !/:( |$)/.test(text)) return undefined;
  const fix = text.length > 80 ? "Put the text in quotes." : `Put the text in quotes: ${key}: ${JSON.stringify(text)}`;
  return { message: "This text has an unquoted colon, which YAML reads as the start of another map.", fix };
}

function inParsersWords({ code, message }: YAMLError) {
  const fixes: Partial<Record<YAMLError["code"], string>> = {
    BAD_DQ_ESCAPE: "Inside double quotes write a backslash as \\\\, or use single quotes.",
    BAD_SCALAR_START: "Put the text in quotes.",
    MULTILINE_IMPLICIT_KEY: "Check for a missing colon, or for an unquoted colon in text that runs over several lines.",
  };
  const fix = fixes[code] ?? "Check the indentation and the quotes on this line and the one before.";
  return { message: `This is not valid YAML: ${message.replace(/\.$/, "")}.`, fix };
}

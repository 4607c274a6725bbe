import { Document, isCollection, isMap, isScalar, Scalar, visit, type YAMLMap, type YAMLSeq } from "yaml";
import { unicodeEscape } from "../core/model/index.js";

/** Characters that YAML forbids, that some parser takes for a line break, or that a reader could not see. */
const INVISIBLE = /[\x7f-\xa0\xad\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\ufffe\uffff]/g;
const LONGEST_ONE_LINER = 80;

/** A catalog as YAML that is easy to read and edit, and that YAML 1.1 and 1.2 read alike. */
export function catalogYaml(catalog: object): string {
  const document = new Document(catalog, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  visit(document, {
    Scalar(key, node) {
      if (typeof node.value === "string" && needsEscapes(node.value, key === "key")) node.type = Scalar.QUOTE_DOUBLE;
    },
    Collection(_, node, ancestors) {
      // The sections and the tools themselves stay open, to be added to.
      node.flow = ancestors.length > 5 && fitsOneLine(node);
    },
  });
  spaceOut(document.contents);
  spaceOut(document.get("tools"));
  const text = document.toString({
    lineWidth: 0,
    blockQuote: "literal",
    flowCollectionPadding: false,
    doubleQuotedAsJSON: true,
  });
  return text.replace(INVISIBLE, unicodeEscape);
}

function needsEscapes(text: string, isKey: boolean): boolean {
  if (text.search(INVISIBLE) >= 0 || /^(<<|=)$|^[“‘„]|\t/.test(text)) return true;
  if (isKey) return /[^\x20-\x7e\p{L}\p{N}]/u.test(text);
  // A block of text cannot show space at its edges or at the end of a line, and editors trim the latter.
  return text.includes("\n") && /^\s|[^\S\n]\n|[^\S\n]$|\n\n$/.test(text);
}

function fitsOneLine(node: YAMLMap | YAMLSeq): boolean {
  const values = isMap(node) ? node.items.map(({ value }) => value) : node.items;
  if (values.some((value) => isCollection(value) || (isScalar(value) && String(value.value).includes("\n"))))
    return false;
  return JSON.stringify(node).length <= LONGEST_ONE_LINER;
}

/** Sets a blank line before each member that is a section of its own. */
function spaceOut(map: unknown): void {
  if (!isMap(map)) return;
  for (const { key, value } of map.items.slice(1)) if (isScalar(key) && isCollection(value)) key.spaceBefore = true;
}

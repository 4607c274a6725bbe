import { BUILT_IN_TARGETS } from "../../dist/core/targets/providers/index.js";
import { code, codeList, page } from "./markdown.mjs";

const REFERENCES = {
  bare: "A `$ref` is kept, with nothing beside it.",
  described: "A `$ref` is kept, and may have a description beside it.",
  none: "Every `$ref` is written out.",
};
const RECURSION = {
  any: "Recursion is allowed.",
  optional: "Recursion is allowed through an optional property, or a list that may be empty.",
  none: "Recursion is not allowed.",
};

const number = (value) => value.toLocaleString("en-US");
const bullets = (lines) =>
  lines
    .filter(Boolean)
    .map((line) => `- ${line}`)
    .join("\n");

const schemaLimits = ({ properties, levels, enumValues, characters, largeEnum }) =>
  `A strict schema may have ${number(properties)} properties, ${levels} levels, ${number(enumValues)} enum values and ` +
  `${number(characters)} characters of names and values. An enum of over ${largeEnum.values} values may have ` +
  `${number(largeEnum.characters)} characters.`;

const requestLimits = ({ tools, optionalParameters, unions }) =>
  `A request may have ${tools} strict tools, with ${optionalParameters} optional parameters and ${unions} unions among them.`;

function nameRule({ illegal, illegalStart, maxLength }) {
  const start = illegalStart ? `, not matching ${code(illegalStart.source)}` : "";
  return `up to ${maxLength} characters of ${code(illegal.source.replace("[^", "["))}${start}`;
}

function schemaRules({ refusedAtRoot, subset }) {
  const root = refusedAtRoot.length > 0 && `Rewritten at the root: ${codeList(refusedAtRoot)}.`;
  if (!subset) return [root, root ? "Everything else is kept." : "Every keyword is kept."];
  const kept = (always) => Object.keys(subset.keywords).filter((key) => (subset.keywords[key] === true) === always);
  return [
    root,
    `Keywords kept: ${codeList(kept(true))}.`,
    kept(false).length > 0 && `Kept with some values only: ${codeList(kept(false))}.`,
    `${REFERENCES[subset.refs]} ${RECURSION[subset.loops]}`,
  ];
}

function section({ name, description, names, keys, maxTools, dialect, strict, searchTool }) {
  return [
    `## ${name}`,
    `${description}.`,
    bullets([
      `Tool names: ${nameRule(names)}.`,
      keys && `Parameter keys, at ${keys.nested ? "every" : "the top"} level: ${nameRule(keys)}.`,
      maxTools && `At most ${number(maxTools)} tools in a request.`,
      ...schemaRules(strict?.dialect ?? dialect),
      strict?.nullMeansOmitted && "Optional parameters become required, and take null for a value that is left out.",
      strict?.perSchema && schemaLimits(strict.perSchema),
      strict?.perRequest && requestLimits(strict.perRequest),
      searchTool && "Tools can be deferred.",
    ]),
  ];
}

export const targetsPage = () =>
  page(
    "Targets",
    "The rules that toolreg fits tools to, for each provider. A constraint whose keyword is not kept moves into the description. [The guide](../targets.md) explains the rest.",
    BUILT_IN_TARGETS.map(section),
  );

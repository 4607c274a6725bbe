import { capitalised, mayOpenWithValue, withoutFiller } from "../prose/index.js";
import { Masked } from "./literals.js";

/** Wordy ways to say a thing, and the short one. */
const SHORTER: [RegExp, string | ((...parts: [string, string, string]) => string)][] = [
  [/^(?:(?:please )?note(?: that|:)|important:|tip:|remember:|critical:) /i, ""],
  [
    /^(?:this|it|the value|this (?:parameter|field|value|tool|action|operation)) (?=must|should|can|requires|will|replaces)/i,
    "",
  ],
  [/^(?:this|it|this (?:parameter|field|value|tool|action|operation)) is /i, ""],
  [/^if (?:provided|specified|set|given), /i, ""],
  [/^use with (?:caution|care),? as it /i, ""],
  [/\b(?:if|when) (?:set to|this is) (?=true|false)/i, "if "],
  [
    /\b(?:(?:specified|expected|expressed|given|provided|written) )?in (?:the )?(?:following )?(?:format|form)(?: of)?:?(?= )/i,
    "format",
  ],
  [/^returns? (?=only )/i, ""],
  [/\bonly (?:applicable|valid|used|applies|relevant) (?=when|if|for|with)/i, "only "],
  [/\bonly (?:when|if) (\S+) is not (?:provided|specified|set|given)$/i, "not with $1"],
  [/\brequired (?:when|if) (\S+) is not (?:provided|specified|set|given)$/i, "required without $1"],
  [/(?<=\bnot an? [\w ]+), so [^;]*$/, ""],
  [/\bin case of\b/i, "for"],
  [/^(?:valid|allowed|supported|possible|accepted|acceptable|available) (?:values|options)(?: are:?|:|$)/i, "one of"],
  [/^(?:this (?:function|tool|method)|you) (?=must|should|permanently)/i, ""],
  [/^(?:the )?value must be /i, ""],
  [/^use (?:this|it)(?: \w+)? when you (?:need|want) to /i, "use to "],
  [/^(?:the )?(\w+) (?:should|must) be (?=[\w-]+ \1\b)/i, ""],
  [/(?<=[\ue000-\uf8ff]) \| (?=[\ue000-\uf8ff])/g, ", "],
  [/^(?:valid|allowed|supported|possible|available) (?:\w+ )?(fields|types|keys)(?: are)?:/i, "$1:"],
  [/^deprecated:/i, "deprecated:"],
  [/\b(\w+)\.(\w+(?:, \1\.\w+)+)(?![.\w]| \()/g, (_, stem, rest) => `${stem}.{${rest.replaceAll(`, ${stem}.`, ",")}}`],
  [/ (?:representation|string) of (?:the|an?) [\w ]+(?= \(|$)/, ""],
  [/\bin order to\b/i, "to"],
  [/\b(?:mutually exclusive|cannot be (?:used|combined)(?: together)?) with\b/i, "not with"],
];

const LABEL = /^(?:default|deprecated|format|fields|types|keys):/;

/** A masked phrase as a sentence of its own, in few words. */
export function asFact(phrase: string): string {
  const short = SHORTER.reduce((text, [wordy, brief]) => text.replace(wordy, brief as string), phrase.trim());
  const labelled = short.replace(LABEL, (label) => label.charAt(0).toUpperCase() + label.slice(1));
  const text = withoutFiller(mayOpenWithValue(labelled) ? labelled : capitalised(labelled)).replace(/[\s,;:]+$/, "");
  return text === "" || /[.!?]$/.test(text) ? text : `${text}.`;
}

/** The same for text whose literals are not masked. */
export function inFewWords(text: string): string {
  const masked = new Masked(text);
  return masked.restore(asFact(masked.text));
}

import { isRecord } from "../../model/index.js";
import { stems } from "../prose/index.js";
import { PAGING } from "./cues.js";
import type { Masked } from "./literals.js";
import type { Subject } from "./subject.js";

const OMITTED =
  "(?:if|when) (?:it is |this is |left )?(?:not (?:provided|specified|set|given|supplied)|omitted|unspecified|unset|absent|empty|blank|none|null)";
const DEFAULTS = "(?:it |the )?defaults?(?: value)?(?: to| is|:| =)";
const STATED_DEFAULT = new RegExp(
  `^(?:(?:${OMITTED},? )?${DEFAULTS} (.+?)(?:,? ${OMITTED})?|${OMITTED},? (?:it |will |then )*(?:uses? |(?=.+ (?:is|will be) used$))(.+?)(?: (?:is|will be) used)?|default (\\S+))$`,
  "i",
);
const LEFT_OUT = new RegExp(`^${OMITTED},? (?:it |will |then )*(.+)$|^(.+?),? ${OMITTED}$|^by default,? (.+)$`, "i");
/** What any optional parameter is taken to be. */
const NOTHING = /^[`'"]*(?:false|null|none|nil|no|(?:an? )?empty(?: \w+)?|\[\]|\{\}|)[`'"]*(?:$|,| \(| \w+ing )/i;
/** Without a filter there is everything, and without a name a made-up one. */
const AS_ASSUMED = /^(?:no|all|(?:an? )?random) |\ball \w+ (?:will be|are) (?:returned|retrieved|listed|included)$/i;

/** A clause about what happens when the parameter is left out, made short. Empty if the schema says it, and nothing for any other clause. */
export function defaultFact(clause: string, { schema, name }: Subject, sentence: Masked): string | undefined {
  const value = STATED_DEFAULT.exec(clause)?.slice(1).find(Boolean);
  if (value === undefined) {
    const effect = LEFT_OUT.exec(clause)?.slice(1).find(Boolean);
    if (!effect || /[;—]/.test(effect)) return undefined;
    if (AS_ASSUMED.test(effect)) return "";
    // "will list events from all namespaces", of a parameter `namespace`
    const [, place, noun = ""] = / (?:from|in) ((?:the |all )?(?:[\w']+ )?(\w+))$/.exec(effect) ?? [];
    if (place && stems(name).includes(stems(noun)[0] ?? "")) return `default: ${place.replace(/^the /, "")}`;
    return `if omitted, ${clause.startsWith(effect) ? effect.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase()) : effect}`;
  }
  if (/[;—]/.test(value)) return undefined;
  const plain = sentence.restore(value);
  const isInSchema = plain.replace(/^[`'"]+|[`'"]+$/g, "").toLowerCase() === String(schema.default).toLowerCase();
  return isInSchema || NOTHING.test(plain) || PAGING.test(name) ? "" : `default: ${value.replace(/^the /, "")}`;
}

/** Whether a model would guess wrong what a call does without the value. It assumes off, empty, and a first page of some size. */
export function isTellingDefault(value: unknown, name = ""): boolean {
  if (PAGING.test(name)) return false;
  return Array.isArray(value) || isRecord(value) ? Object.keys(value).length > 0 : Boolean(value);
}

import { nameWords, type SchemaObject } from "../../model/index.js";
import { type Context, restatingTest, stems } from "../prose/index.js";
import { CHOICES, FORM, HARM, KIND_OF_IDENTIFIER, ORIGIN, PAGING, RULE, SEARCHING, VALUE } from "./cues.js";
import type { Masked } from "./literals.js";

/** What a model sees around a parameter. */
export interface Surroundings {
  /** Its own name, then those of the objects that it is in. */
  names: string[];
  context: Context;
  /** Whether a text names another parameter or another tool. */
  mentionsOthers(text: string): boolean;
}

const BOUNDS = [
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
];
const BOUND_WORDS =
  /\b(?:min\w*|max\w*|between|range\w*|must|at least|at most|up to|valid|inclusive|characters)\b|[\d.,:-]+/gi;
const LISTING_WORDS =
  /\b(?:must|one|either|options?|include|valid|allowed|supported|possible|acceptable|available|etc)\b/gi;
/** On a switch, these say what it switches and are no rule. */
const SWITCH_WORDS = /^whether\b.*|\bshould be\b|(?<=.)\bonly\b(?! (?:if|when|for|with|after))/gi;
/** A unit that no list has: "in J/K", "in basis points". */
const IN_A_UNIT =
  /(?:^| )in (?!(?:the|an?|this|that|each|all|which|its|their|one|total|stock|use|order)\b)\S+(?: \S+){0,2}$/;
const LONGEST_MEANING = 8;

/** The parameter that a description is about. It tells which clauses add to what its name and schema say. */
export class Subject {
  readonly schema: SchemaObject;
  readonly name: string;
  /** Those of its enum, or of its items' enum. */
  readonly values: string[];
  readonly isSwitch: boolean;
  /** An object that declares no keys, so that only the prose says what goes in it. */
  readonly isFreeForm: boolean;
  /** Whether a text has no word that the names, the type and the values do not give. */
  readonly restates: (text: string) => boolean;
  readonly isNumber: boolean;
  readonly #surroundings: Surroundings;

  constructor(schema: SchemaObject, surroundings: Surroundings) {
    const element = typeof schema.items === "object" ? schema.items : schema;
    const listed = schema.enum ?? element.enum ?? [];
    const isDeclared = Object.keys(element.properties ?? {}).length > 0 || element.additionalProperties === false;
    this.schema = schema;
    this.name = surroundings.names[0] ?? "";
    this.values = listed.filter((value) => value !== null).map(String);
    this.isSwitch = [schema.type].flat().every((type) => type === "boolean" || type === "null");
    this.isFreeForm =
      [element.type].flat().includes("object") &&
      !isDeclared &&
      !(element.$ref ?? element.anyOf ?? element.oneOf ?? element.allOf);
    this.restates = restatingTest({ type: schema.type, enum: listed }, surroundings.names, surroundings.context);
    this.isNumber = [element.type].flat().some((type) => type === "number" || type === "integer");
    this.#surroundings = surroundings;
  }

  /** A key that only the prose lists. */
  member(name: string): Subject {
    return new Subject({}, { ...this.#surroundings, names: [name, ...this.#surroundings.names] });
  }

  isRule(clause: string, sentence: Masked): boolean {
    if (HARM.test(clause) || this.#surroundings.mentionsOthers(sentence.restore(clause))) return true;
    const isStated = RULE.test(this.isSwitch ? clause.replace(SWITCH_WORDS, "") : clause);
    return isStated && !this.#onlyListsValues(sentence.restore(clause)) && !this.#repeatsBounds(clause);
  }

  /** Whether a clause says how the value is written, which values there are, or where to get one. */
  describesValue(clause: string, sentence: Masked): boolean {
    if (this.isSwitch || this.#repeatsBounds(clause)) return false;
    if (this.values.length > 0) return this.explainsValues(clause, sentence);
    const own = new Set(nameWords(this.name));
    const news = clause.replace(/[A-Za-z]+/g, (word) => (own.has(word.toLowerCase()) ? "one" : word));
    if (this.isNumber && IN_A_UNIT.test(news)) return true;
    if (this.isFreeForm && /\b(?:keys?|fields?|including|mapping)\b./i.test(clause)) return true;
    return FORM.test(news) || [VALUE, CHOICES, ORIGIN].some((cue) => cue.test(clause));
  }

  /** Whether a clause names a value of the enum, and says more of it than that it is one. */
  explainsValues(clause: string, sentence: Masked): boolean {
    const text = sentence.restore(clause);
    const quoted = new Set(sentence.valuesIn(clause));
    const words = new Set(text.split(/[^\w.-]+/));
    const standsOut = (value: string) =>
      /[_A-Z\d]/.test(value) || [":", " (", " =", " for "].some((mark) => text.includes(value + mark));
    const isNamed = (value: string) => quoted.has(value) || (words.has(value) && standsOut(value));
    return this.values.some(isNamed) && !this.#onlyListsValues(text);
  }

  /** Whether a list's entry for `value` tells a model something that the value does not. */
  needsMeaning(value: string, meaning: string): boolean {
    if (isCode(value) || HARM.test(meaning) || /\b(?:must|requires?|required)\b/i.test(meaning)) return true;
    return meaning.split(" ").length <= LONGEST_MEANING && !usesWordOf(meaning, value);
  }

  /** A name is clear if the opening of the description uses its words. */
  isNameUnclear(opening: string): boolean {
    const { name } = this;
    if (name === "" || PAGING.test(name) || SEARCHING.test(name) || this.restates(opening)) return false;
    if (this.schema.properties || this.values.some((value) => !isCode(value))) return false;
    const words = nameWords(name);
    return (
      !usesWordOf(opening, name) &&
      (words.length === 1 || words.some((word) => word.length <= 3 && !/^(?:is|has|max|min|new|use|all)$/.test(word)))
    );
  }

  /** As "ID of the project" does for `project`. */
  namesIdentifier(noun: string): boolean {
    if (this.isSwitch || this.values.length > 0 || FORM.test(nameWords(this.name).join(" "))) return false;
    const own = stems(this.name);
    return (noun.match(KIND_OF_IDENTIFIER) ?? []).some((word) => !own.includes(stems(word)[0] ?? ""));
  }

  #onlyListsValues(text: string): boolean {
    const places = this.values.map((value) => text.indexOf(value)).filter((at) => at >= 0);
    const isBare = (part: string) => this.restates(part.replace(LISTING_WORDS, ""));
    return places.length > 0 && isBare(places.length > 1 ? text.slice(places.reduce((a, b) => Math.min(a, b))) : text);
  }

  /** "min 1, max 100" beside those very bounds. */
  #repeatsBounds(text: string): boolean {
    const numbers = text.match(/-?\d+(?:,\d{3})*(?:\.\d+)?/g)?.map((one) => Number(one.replaceAll(",", ""))) ?? [];
    const isBound = (number: number) => BOUNDS.some((keyword) => this.schema[keyword] === number);
    return numbers.length > 0 && numbers.every(isBound) && this.restates(text.replace(BOUND_WORDS, " "));
  }
}

/** A number, or so few letters that their meaning cannot be read off. */
function isCode(value: string): boolean {
  return /^(?:-?\d+|[A-Z]{1,3}\d*|[a-z]{1,2}\d*|[^aeiouy]{3,4})$/.test(value);
}

/** Whether `text` has a word of `name`, or a word that one abbreviates. */
function usesWordOf(text: string, name: string): boolean {
  const said = stems(text);
  const isAlike = (a: string, b: string) =>
    a.length > 2 && b.length > 2 ? a.startsWith(b) || b.startsWith(a) : a === b && a.length > 1;
  return stems(name).some((stem) => said.some((word) => isAlike(word, stem)));
}

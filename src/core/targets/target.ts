import type { JsonObject, SchemaObject, Tool } from "../model/index.js";
import type { Definition, Provider } from "./billing/index.js";
import type { TextFormat } from "./free-text.js";

/** What one API accepts, as data, and the shape that it wants. `Item` is one item of a request's `tools`. */
export interface TargetDefinition<Name extends string = string, Entry extends object = object, Item = Entry> {
  /** As in `--target` and in the names of the bundle files. */
  name: Name;
  /** The API and the field that it is for, in one line. */
  description: string;
  /** Default: up to 64 letters, digits, `_` and `-`. */
  names?: NameRule;
  /** Absent where any parameter key will do. */
  keys?: KeyRule;
  /** Default: all of JSON Schema 2020-12. */
  dialect?: Dialect;
  strict?: StrictMode;
  /** Tools in one request. */
  maxTools?: number;
  /** A length that is legal but known to cause trouble, and what the trouble is. */
  longDescription?: { characters: number; consequence: string };
  /** The provider's own tool that finds deferred ones. A target without one cannot defer. */
  searchTool?: { type: string; name?: string };
  /** Present where an output schema is sent: whether this one can be. */
  takesOutputSchema?(schema: SchemaObject): boolean;
  /** Whether sample calls are sent, where the catalog asks for that. */
  takesExamples?: boolean;
  /** Whether a tool may take plain text in place of JSON. */
  takesFreeText?: boolean;
  /** The fields of a tool that `entry` leaves out because the API would refuse their values. */
  refusedFields?(tool: Tool): string[];
  /** Top-level fields that are `undefined` are left out. */
  entry(tool: AdaptedTool): Entry;
  /** For an API whose `tools` is not simply the list of entries. Each entry was made of the tool at its index. */
  wrap?(entries: Entry[], tools: readonly AdaptedTool[]): Item[];
  /** Absent where the bill cannot be estimated. */
  billing?: Billing<NoInfer<Item>>;
}

export interface Target<Name extends string = string, Entry extends object = object, Item = Entry>
  extends TargetDefinition<Name, Entry, Item> {
  kind: "target";
  names: NameRule;
  dialect: Dialect;
}

const USUAL_NAMES: NameRule = { illegal: /[^A-Za-z0-9_-]/gu, maxLength: 64 };
const ANY_SCHEMA: Dialect = { refusedAtRoot: [] };

export function defineTarget<const Name extends string, Entry extends object, Item = Entry>(
  definition: TargetDefinition<Name, Entry, Item>,
): Target<Name, Entry, Item> {
  const { names = USUAL_NAMES, dialect = ANY_SCHEMA } = definition;
  return { ...definition, kind: "target", names, dialect };
}

export interface Billing<Item = object> {
  provider: Provider;
  /** Names the API where a provider's APIs differ in what they add to a request. */
  api?: "responses";
  /** What a model is shown of an item at the start of a conversation. */
  shown(item: Item): Definition[];
}

// Just precise enough for the providers' SDKs to take a bundle's `tools` without a cast.
export type ObjectSchema = { type: "object"; [keyword: string]: unknown };
export type Named = { name: string; description?: string };

export interface NameRule {
  /** Matches each character that is not allowed. */
  illegal: RegExp;
  /** Matches a name whose first character is not allowed there. */
  illegalStart?: RegExp;
  maxLength: number;
}

export interface KeyRule extends NameRule {
  /** Whether the rule also holds inside nested objects. */
  nested: boolean;
}

/** A tool that is fit for its target, and only lacks the target's envelope. */
export interface AdaptedTool {
  tool: Tool;
  name: string;
  description: string | undefined;
  schema: SchemaObject & ObjectSchema;
  outputSchema: SchemaObject | undefined;
  strict: boolean;
  deferred: boolean;
  /** What a deferred tool is found by: one line about it, and the group that it is in. */
  summary?: string;
  group?: { name: string; description: string | undefined };
  /** Sample arguments, in the keys of `schema`. */
  examples?: JsonObject[];
  /** Present if the model is to write plain text, and not arguments for `schema`. */
  textFormat?: TextFormat;
}

/** The JSON Schema that an API reads. */
export interface Dialect {
  /** Keywords that are refused at the root. */
  refusedAtRoot: readonly string[];
  /** Absent where all of 2020-12 is taken. */
  subset?: Subset;
  /** The API's own demands, applied last. Returns `schema` itself when it already meets them. */
  finish?(schema: SchemaObject, losses: SchemaLoss[]): SchemaObject;
}

export interface Subset {
  /** What may stay, always or with some values. The rest moves into the description. */
  keywords: Readonly<Record<string, true | ((node: SchemaObject) => boolean)>>;
  /** `bare`: nothing may stand beside `$ref`. `described`: prose may. `none`: references are written out. */
  refs: "bare" | "described" | "none";
  /** Which loops of references are taken: `optional` ones pass an optional property or an array that may be empty. */
  loops: "any" | "optional" | "none";
  typeLists: boolean;
}

export interface StrictMode {
  dialect: Dialect & { subset: Subset };
  /** Every parameter must be sent, so null stands for one that is omitted. */
  nullMeansOmitted: boolean;
  perSchema?: SchemaLimits;
  perRequest?: Allowance;
}

export interface SchemaLimits {
  properties: number;
  /** Objects within objects. */
  levels: number;
  enumValues: number;
  /** In property names, definition names, and enum and const values. */
  characters: number;
  /** An enum with more than `values` members may have only so many characters. */
  largeEnum: { values: number; characters: number };
}

export interface Allowance {
  tools: number;
  optionalParameters: number;
  unions: number;
}

/** Something that adapting a schema gave up. `parameter` is a dotted name, and empty for the tool as a whole. */
export type SchemaLoss =
  | { kind: "moved"; parameter: string; keyword: string }
  | { kind: "untyped"; parameter: string }
  | { kind: "cut"; parameter: string; loop?: string[] };

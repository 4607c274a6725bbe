import type { SchemaObject, Tool } from "../model/index.js";

/** What one API accepts, as data, and the shape that it wants. */
export interface Target {
  names: NameRule;
  /** Absent where any parameter key will do. */
  keys?: KeyRule;
  dialect: Dialect;
  strict?: StrictMode;
  /** Tools in one request. */
  maxTools?: number;
  /** A length that is legal but known to cause trouble, and what the trouble is. */
  longDescription?: { characters: number; consequence: string };
  /** The provider's own tool that finds deferred ones. A target without one cannot defer. */
  searchTool?: { type: string; name?: string };
  /** Present where an output schema is sent: whether this one can be. */
  takesOutputSchema?(schema: SchemaObject): boolean;
  /** Top-level fields that are `undefined` are left out. */
  entry(tool: WireTool): object;
  /** For an API whose `tools` is not simply the list of entries. */
  wrap?(entries: object[]): object[];
}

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
export interface WireTool {
  tool: Tool;
  name: string;
  description: string | undefined;
  schema: SchemaObject;
  outputSchema: SchemaObject | undefined;
  strict: boolean;
  deferred: boolean;
}

/** The JSON Schema that an API reads. */
export interface Dialect {
  /** Keywords that are refused at the root. */
  refusedAtRoot: readonly string[];
  /** Absent where all of 2020-12 is taken. */
  subset?: Subset;
  /** The API's own demands, applied last. Returns `schema` itself when it already meets them. */
  finish?(schema: SchemaObject, findings: Finding[]): SchemaObject;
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
export type Finding =
  | { kind: "moved"; parameter: string; keyword: string }
  | { kind: "untyped"; parameter: string }
  | { kind: "cut"; parameter: string; loop?: string[] };

import type { SchemaObject } from "../../../core/model/index.js";
import { lastName, type Value } from "../evaluate/index.js";

const TYPE_PACKAGES =
  /^(builtins|typing|typing_extensions|collections|dataclasses|datetime|decimal|enum|ipaddress|os|pathlib|re|types|uuid|annotated_types|pydantic|pydantic_core|langchain(_core)?\.pydantic_v1|sqlmodel)\./;

/** The name of something from the standard library or Pydantic. Another package's `Path` is not the same thing. */
export function libraryName(value: Value | undefined): string | undefined {
  return value?.kind === "external" && TYPE_PACKAGES.test(value.name) ? lastName(value) : undefined;
}

const text = (format: string, more: SchemaObject = {}): SchemaObject => ({ type: "string", format, ...more });

const TYPES: [names: string, schema: SchemaObject][] = [
  ["Any object JsonValue Hashable", {}],
  ["NoneType", { type: "null" }],
  ["str StrictStr Text LiteralString AnyStr constr", { type: "string" }],
  ["int StrictInt conint", { type: "integer" }],
  ["float StrictFloat FiniteFloat confloat", { type: "number" }],
  ["bool StrictBool", { type: "boolean" }],
  ["Decimal condecimal", { anyOf: [{ type: "number" }, { type: "string" }] }],
  ["PositiveInt", { type: "integer", exclusiveMinimum: 0 }],
  ["NegativeInt", { type: "integer", exclusiveMaximum: 0 }],
  ["NonNegativeInt", { type: "integer", minimum: 0 }],
  ["NonPositiveInt", { type: "integer", maximum: 0 }],
  ["PositiveFloat", { type: "number", exclusiveMinimum: 0 }],
  ["NegativeFloat", { type: "number", exclusiveMaximum: 0 }],
  ["NonNegativeFloat", { type: "number", minimum: 0 }],
  ["NonPositiveFloat", { type: "number", maximum: 0 }],
  ["bytes StrictBytes conbytes", text("binary")],
  ["Base64Str Base64Bytes", text("base64")],
  ["SecretStr SecretBytes", text("password", { writeOnly: true })],
  ["datetime AwareDatetime NaiveDatetime PastDatetime FutureDatetime", text("date-time")],
  ["date PastDate FutureDate", text("date")],
  ["time", text("time")],
  ["timedelta", text("duration")],
  ["UUID", text("uuid")],
  ...[1, 3, 4, 5, 6, 7, 8].map((version): [string, SchemaObject] => [`UUID${version}`, text(`uuid${version}`)]),
  ["Path PurePath PosixPath PurePosixPath PathLike NewPath", text("path")],
  ["FilePath", text("file-path")],
  ["DirectoryPath", text("directory-path")],
  ["Pattern", text("regex")],
  ["EmailStr", text("email")],
  ["NameEmail", text("name-email")],
  ["AnyUrl AnyHttpUrl FileUrl FtpUrl AnyWebsocketUrl", text("uri", { minLength: 1 })],
  ["HttpUrl WebsocketUrl", text("uri", { minLength: 1, maxLength: 2083 })],
  ["IPv4Address", text("ipv4")],
  ["IPv6Address", text("ipv6")],
  ["IPv4Network", text("ipv4network")],
  ["IPv6Network", text("ipv6network")],
  ["IPvAnyAddress", text("ipvanyaddress")],
  ["IPvAnyNetwork", text("ipvanynetwork")],
  ["BaseModel", { type: "object", properties: {} }],
];

/** Types without parameters, with the schema that Pydantic gives each. */
export const PLAIN_TYPES = new Map(TYPES.flatMap(([names, schema]) => names.split(" ").map((name) => [name, schema])));

/** Types that check more than their schema says. */
export const CHECKS_MORE = /^(Past|Future)Date(time)?$|^(File|Directory|New)Path$/;

export const LIST_TYPES = /^([Ll]ist|(Mutable)?Sequence|Iterable|Collection|[Dd]eque|conlist)$/;
export const SET_TYPES = /^([Ss]et|frozenset|(Frozen|Abstract|Mutable)Set|conset|confrozenset)$/;
export const MAP_TYPES = /^([Dd]ict|(Mutable)?Mapping|OrderedDict|DefaultDict|defaultdict)$/;

/** They say something of a field, and nothing of its values. */
export const QUALIFIERS = /^(Required|NotRequired|ReadOnly|Final|InitVar|SkipValidation|SerializeAsAny)$/;

/** How an argument is handed to the real library. Any further argument is a message or a map of options. */
export type Role = "schema" | "schemas" | "shape" | "value" | "keys" | "callback";

function table(...rows: [names: string, ...roles: Role[]][]): Map<string, Role[]> {
  return new Map(rows.flatMap(([names, ...roles]) => names.split(" ").map((name) => [name, roles] as const)));
}

const FORMATS =
  "email url httpUrl uuid uuidv4 uuidv6 uuidv7 guid emoji nanoid cuid cuid2 ulid xid ksuid ip ipv4 ipv6 mac cidr " +
  "cidrv4 cidrv6 base64 base64url e164 jwt hostname hex creditCard iban currencyCode";
const PLAIN_CHECKS =
  "int positive negative nonpositive nonnegative lowercase uppercase trim normalize toLowerCase toUpperCase slugify";
const BOUNDS = "gt gte lt lte multipleOf length size regex includes startsWith endsWith mime describe meta";
const WRAPPERS = "optional exactOptional nullable nullish nonoptional readonly array promise keyof";

/** The only functions of the library that are ever called. None of them parses data. */
export const BUILDERS = table(
  ["string number boolean bigint date null undefined void any unknown never nan symbol file json stringbool function"],
  ["coerce.string coerce.number coerce.boolean coerce.bigint coerce.date ostring onumber oboolean"],
  ["iso.date iso.time iso.datetime iso.duration int32 uint32 int64 uint64 float32 float64"],
  [`${FORMATS} ${PLAIN_CHECKS}`],
  [`${BOUNDS} minLength maxLength minSize maxSize hash literal enum nativeEnum`, "value"],
  ["stringFormat", "value", "value"],
  ["object strictObject looseObject", "shape"],
  [`${WRAPPERS} set deepPartial`, "schema"],
  ["union xor templateLiteral", "schemas"],
  ["tuple", "schemas", "schema"],
  ["discriminatedUnion", "keys", "schemas"],
  ["record partialRecord looseRecord map intersection pipe codec", "schema", "schema"],
  ["preprocess", "callback", "schema"],
  ["transform overwrite refine superRefine check custom", "callback"],
);

export const UNWRAPPERS = new Set(["unwrap", "removeDefault", "removeCatch", "innerType", "sourceType"]);

export const METHODS = table(
  [`${FORMATS} ${PLAIN_CHECKS} ${WRAPPERS} datetime date time duration finite safe nonempty`],
  ["strict strip passthrough loose deepPartial brand"],
  [[...UNWRAPPERS].join(" ")],
  [`${BOUNDS} min max step default prefault catch`, "value"],
  ["extend safeExtend augment", "shape"],
  ["or and merge catchall rest pipe", "schema"],
  ["pick omit partial exactPartial required extract exclude", "keys"],
  ["transform overwrite refine superRefine", "callback"],
);

/** These run code of the user's to accept or refuse a value. */
export const REFINEMENTS = new Set(["refine", "superRefine", "check", "custom"]);

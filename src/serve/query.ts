import { didYouMean, listWords, looseName, setOwn } from "../core/model/index.js";
import type {
  Bundle,
  BundleOptions,
  FetchManifestOptions,
  Listing,
  Narrowing,
  Registry,
} from "../core/runtime/index.js";
import { limitProblem, MAX_FOUND_TOOLS } from "../core/runtime/index.js";
import { HttpError } from "./reply.js";

interface ListingQuery extends FetchManifestOptions {
  goal?: string;
  maxTools?: number;
}

type Reader = (values: string[], name: string) => unknown;

const items = (values: string[]) => values.flatMap((value) => value.split(",").map((item) => item.trim()));
const list: Reader = (values) => items(values).filter(Boolean);

const text = ([value = "", ...others]: string[], name: string): string => {
  if (others.length > 0) throw new HttpError(400, `"${name}" is given more than once.`);
  return value;
};

const count: Reader = (values, name) => {
  if (/^[1-9]\d{0,8}$/.test(text(values, name))) return Number(values[0]);
  throw new HttpError(400, `"${name}" must be a whole number from 1 up.`);
};

const flag: Reader = (values, name) => {
  if (/^(true|false|1|0)$/i.test(text(values, name))) return /^(true|1)$/i.test(values[0] ?? "");
  throw new HttpError(400, `"${name}" must be true or false.`);
};

const pairs: Reader = (values, name) => {
  const record: Record<string, string> = {};
  for (const pair of items(values)) {
    const [, key, value = ""] = /^([^=:]+)[=:](.*)$/s.exec(pair) ?? [];
    if (key === undefined) throw new HttpError(400, `Write "${name}" as key:value, as in ${name}=gate:3.`);
    setOwn(record, key, value);
  }
  return record;
};

type Parameters = [name: string, key: string, read: Reader][];

const FILTER: Parameters = [
  ["profile", "profile", text],
  ["tools", "tools", list],
  ["groups", "groups", list],
  ["categories", "categories", list],
  ["tags", "tags", list],
  ["exclude", "exclude", list],
  ["context", "context", pairs],
  ["metadata", "metadata", pairs],
  ["read_only", "read_only", flag],
];

const LISTING: Parameters = [
  ["goal", "goal", text],
  ...FILTER,
  ["max_tokens", "maxTokens", count],
  ["max_tools", "maxTools", count],
  ["last_version", "lastVersion", text],
];

const BUNDLE: Parameters = [
  ["target", "target", text],
  ["level", "level", text],
  ...FILTER,
  ["defer_loading", "deferLoading", flag],
];

/** An unknown parameter is refused, since a misspelt filter would list tools that the caller meant to leave out. */
function readQuery<Query extends object>(search: URLSearchParams, parameters: Parameters): Query {
  const names = parameters.map(([name]) => name);
  const given = new Map(names.map((name): [string, string[]] => [looseName(name), []]));
  for (const [name, value] of search) {
    const values = given.get(looseName(name));
    if (!values) {
      const fix = didYouMean(name, names) ?? `The parameters are ${listWords(names)}.`;
      throw new HttpError(400, `There is no parameter ${JSON.stringify(name)}. ${fix}`);
    }
    if (value !== "") values.push(value);
  }
  const entries = parameters.flatMap(([name, key, read]) => {
    const values = given.get(looseName(name)) ?? [];
    return values.length > 0 ? [[key, read(values, name)]] : [];
  });
  const query = Object.fromEntries(entries);
  const excess = limitProblem(query);
  if (excess) throw new HttpError(400, excess);
  return query;
}

export function readNarrowing(search: URLSearchParams): Narrowing {
  return readQuery(search, FILTER);
}

export function queryBundle(registry: Registry, search: URLSearchParams): Bundle {
  return registry.bundle(readQuery<BundleOptions>(search, BUNDLE));
}

/** Unlike a bundle's, these instructions have the group prompts and the tools' limitations. */
export function queryToolset(registry: Registry, search: URLSearchParams): object {
  const { instructions, tools } = registry.toolset(readQuery<BundleOptions>(search, BUNDLE));
  return { instructions, tools };
}

/** `fetchToolManifest` over HTTP. With a goal, the list has only the tools selected for it, the best first. */
export async function queryAvailableTools(registry: Registry, search: URLSearchParams): Promise<Listing> {
  const { goal, maxTools, maxTokens, lastVersion, ...narrowing } = readQuery<ListingQuery>(search, LISTING);
  if (goal === undefined) {
    if (maxTools !== undefined) throw new HttpError(400, '"max_tools" needs a goal. Without one, use "max_tokens".');
    return registry.fetchManifest({ ...narrowing, maxTokens, lastVersion });
  }
  if (lastVersion !== undefined) throw new HttpError(400, 'Give "goal" or "last_version", not both.');
  if ((maxTools ?? 0) > MAX_FOUND_TOOLS) throw new HttpError(400, `"max_tools" may be at most ${MAX_FOUND_TOOLS}.`);
  const { tools } = await registry.select(goal, { ...narrowing, maxTools });
  return registry.fetchManifest({ profile: narrowing.profile, tools: tools.map(({ tool_id }) => tool_id), maxTokens });
}

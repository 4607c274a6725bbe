import { cachedByPair, type Manifest, sha256Hex } from "../model/index.js";
import type { NameRule } from "./target.js";

const HASH_LENGTH = 6;

/**
 * A legal name for each of `names` that lacks one. Legal names are never changed, and the order of `names` makes no
 * difference: when two want the same name, both get a hash of their own instead.
 */
export function legalNames(names: ReadonlySet<string>, rule: NameRule): Map<string, string> {
  const wishes = new Map<string, string>();
  const demand = new Map<string, number>();
  for (const name of names) {
    const wish = respell(name, rule);
    if (wish !== name || name.length > rule.maxLength) wishes.set(name, wish);
    demand.set(wish, (demand.get(wish) ?? 0) + 1);
  }
  const renamed = new Map<string, string>();
  for (const name of [...wishes.keys()].sort()) {
    const wish = wishes.get(name) as string;
    let legal = wish;
    if (wish.length > rule.maxLength || demand.get(wish) !== 1 || !/[A-Za-z]/.test(wish)) {
      for (let salt = ""; demand.has(legal); salt += "+") legal = withHash(wish, name + salt, rule.maxLength);
      demand.set(legal, 1);
    }
    renamed.set(name, legal);
  }
  return renamed;
}

function respell(name: string, { illegal, illegalStart }: NameRule): string {
  if (name !== "" && name.search(illegal) < 0 && !illegalStart?.test(name)) return name;
  const unaccented = name.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  const spelt = unaccented.replace(new RegExp(illegal, "gu"), "_");
  return spelt === "" || illegalStart?.test(spelt) ? `_${spelt}` : spelt;
}

/** A long name loses its middle, since its end is what usually tells it from its neighbours. */
function withHash(wish: string, original: string, maxLength: number): string {
  const stem = wish.replace(/_+/g, "_").replace(/_$/, "");
  const room = maxLength - HASH_LENGTH - 1;
  const half = Math.floor((room - 1) / 2);
  const fitted = stem.length <= room ? stem : `${stem.slice(0, half)}_${stem.slice(-half)}`;
  return `${fitted}_${sha256Hex(original).slice(0, HASH_LENGTH)}`;
}

const renamedTools = cachedByPair((rule: NameRule, tools: Manifest["tools"]) =>
  legalNames(new Set(tools.map((tool) => tool.tool_id)), rule),
);

/** Decided over the whole manifest, so that a tool has the same name in every subset. */
export function wireName(manifest: Manifest, rule: NameRule, toolId: string): string {
  return renamedTools(rule, manifest.tools).get(toolId) ?? toolId;
}

const renamedGroups = cachedByPair((rule: NameRule, groups: Manifest["groups"]) =>
  legalNames(new Set(Object.keys(groups)), rule),
);

export function groupWireName(manifest: Manifest, rule: NameRule, groupId: string): string {
  return renamedGroups(rule, manifest.groups).get(groupId) ?? groupId;
}

const idsByWireName = cachedByPair(
  (rule: NameRule, tools: Manifest["tools"]) => new Map([...renamedTools(rule, tools)].map(([id, name]) => [name, id])),
);

/** A name that is no tool's new one stands for itself: prompts and the help tool speak of tools by id. */
export function toolIdOf(manifest: Manifest, rule: NameRule, name: string): string {
  return idsByWireName(rule, manifest.tools).get(name) ?? name;
}

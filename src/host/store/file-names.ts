import { sha256Hex } from "../../core/model/index.js";

const PORTABLE = /^[\p{L}\p{N}_](?:[\p{L}\p{N}_ .-]{0,58}[\p{L}\p{N}_-])?$/u;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** A file name for each name: itself where every file system takes it, and otherwise its safe part and a hash. */
export function fileNames(names: readonly string[]): Map<string, string> {
  // Some file systems see no difference in letter case, or in how an accent is encoded.
  const folded = (name: string) => name.normalize("NFKC").toLowerCase();
  const uses = new Map<string, number>();
  for (const name of names) uses.set(folded(name), (uses.get(folded(name)) ?? 0) + 1);
  return new Map(
    names.map((name) => {
      if (PORTABLE.test(name) && !RESERVED_ON_WINDOWS.test(name) && uses.get(folded(name)) === 1) return [name, name];
      const safePart = (name.match(/\w+/g) ?? []).join("_").slice(0, 40);
      return [name, [safePart, sha256Hex(name).slice(0, 8)].filter(Boolean).join("-")];
    }),
  );
}

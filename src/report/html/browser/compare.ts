const MAX_CELLS = 4_000_000;

export interface Run {
  text: string;
  differs: boolean;
}

export interface Line {
  depth: number;
  runs: Run[];
}

/** `value` as lines of JSON, in runs that say whether `other` has the same at that place. */
export function comparedJson(value: unknown, other: unknown): Line[] {
  const lines: Line[] = [];
  const isBranch = (node: unknown): node is Record<string, unknown> => typeof node === "object" && node !== null;
  const fitsOneLine = (node: object) => (Array.isArray(node) ? !node.some(isBranch) : Object.keys(node).length === 0);
  const oneLine = (node: unknown) =>
    Array.isArray(node) ? `[${node.map((item) => JSON.stringify(item)).join(", ")}]` : JSON.stringify(node);

  const visit = (node: unknown, twin: unknown, depth: number, key: string, comma: string): void => {
    const differs = twin === undefined;
    const write = (...runs: Run[]) => lines.push({ depth, runs });
    const end = { text: comma, differs };
    if (!isBranch(node) || fitsOneLine(node)) {
      const runs = differs ? [{ text: oneLine(node), differs }] : comparedWords(oneLine(node), oneLine(twin));
      lines.push({ depth, runs: [{ text: key, differs }, ...runs, end] });
      return;
    }
    const isList = Array.isArray(node);
    const members = Object.entries(node);
    write({ text: `${key}${isList ? "[" : "{"}`, differs });
    for (const [index, [name, member]] of members.entries()) {
      const twinMember = isBranch(twin) && Object.hasOwn(twin, name) ? twin[name] : undefined;
      visit(
        member,
        twinMember,
        depth + 1,
        isList ? "" : `${JSON.stringify(name)}: `,
        index + 1 < members.length ? "," : "",
      );
    }
    write({ text: isList ? "]" : "}", differs }, end);
  };
  visit(value, other, 0, "", "");
  return lines;
}

/** `text` in runs that say whether they are in its longest common subsequence of words with `other`. */
export function comparedWords(text: string, other: string): Run[] {
  const wordsOf = (whole: string) => whole.match(/ *(?:\\.|[\p{L}\p{M}\p{N}_]+|.)/gsu) ?? [];
  const words = wordsOf(text);
  const [ours, theirs] = [words.map((word) => word.trim()), wordsOf(other).map((word) => word.trim())];
  const width = theirs.length + 1;
  if (text === other || ours.length * width > MAX_CELLS) return [{ text, differs: text !== other }];

  const lengths = new Uint32Array((ours.length + 1) * width);
  const commonFrom = (i: number, j: number) => lengths[i * width + j] ?? 0;
  for (let i = ours.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--) {
      lengths[i * width + j] =
        ours[i] === theirs[j] ? commonFrom(i + 1, j + 1) + 1 : Math.max(commonFrom(i + 1, j), commonFrom(i, j + 1));
    }
  }

  const runs: Run[] = [];
  let j = 0;
  for (const [i, word] of words.entries()) {
    while (j < theirs.length && ours[i] !== theirs[j] && commonFrom(i, j + 1) > commonFrom(i + 1, j)) j++;
    const differs = ours[i] !== theirs[j];
    if (!differs) j++;
    const last = runs.at(-1);
    if (last?.differs === differs) last.text += word;
    else runs.push({ text: word, differs });
  }
  return runs;
}

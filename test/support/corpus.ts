import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { corpusFolder, hasCorpus } from "./corpus-folder.js";

/** For a test outside test/corpus/ that needs the corpus. */
export const corpusTest = test.skipIf(!hasCorpus);

export const corpusPath = (...parts) => join(corpusFolder, ...parts);

export const corpusFiles = (folder) => (hasCorpus ? readdirSync(corpusPath(folder)).sort() : []);

export const corpusJson = (...parts) => JSON.parse(readFileSync(corpusPath(...parts), "utf8"));

export const corpusLines = (...parts) =>
  readFileSync(corpusPath(...parts), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

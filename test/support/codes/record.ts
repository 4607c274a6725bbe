import { appendFileSync } from "node:fs";

const recorded = new Set();

/** Tells check.ts that a test produced this code. */
export function recordCode(code) {
  const log = process.env.TOOLREG_TEST_CODES;
  if (log && !recorded.has(code)) appendFileSync(log, `${code}\n`);
  recorded.add(code);
}

/** Finds the codes in what the command line printed, as text or as JSON. */
export function recordPrintedCodes(output) {
  for (const [, inText, inJson] of output.matchAll(/ \[([a-z-]+)\]$|"code": "([a-z-]+)"/gm))
    recordCode(inText ?? inJson);
}

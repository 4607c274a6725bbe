// Seeds edits in real servers' source, one at a time, and runs the gate on each. The edits are found by parsers of
// their own and checked against each server's live list, so they do not depend on what toolreg's readers can see.
//
//   node bench/gate.mjs [--repo NAME]… [--kind TEXT] [--sample N] [--only ID]… [--seed N] [--list]
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build, diff } from "../dist/index.js";
import { typescriptEdits } from "./gate/typescript-edits.mjs";
import { corpusJson, corpusPath, printTable } from "./support.mjs";

const PER_REPOSITORY = { breaking: 40, harmless: 20 };
const MOST_FALSE_ALARMS = 2;
const OUTCOMES = ["breaking", "unproven", "error", "passed"];

const { values: flags } = parseArgs({
  options: {
    repo: { type: "string", multiple: true },
    kind: { type: "string", default: "" },
    sample: { type: "string" },
    only: { type: "string", multiple: true },
    seed: { type: "string", default: "1" },
    list: { type: "boolean" },
  },
});

function pythonEdits(root) {
  const script = fileURLToPath(new URL("gate/python_edits.py", import.meta.url));
  return JSON.parse(execFileSync("python3", [script, root], { maxBuffer: 2 ** 28 }));
}

/** Each gives every edit that it can find: `{ kind, isBreaking, subject, splices: [{ file, start, end, text }] }`. */
const REPOSITORIES = {
  atlassian: pythonEdits,
  "chrome-devtools": (root) => typescriptEdits(root, "chrome-devtools", corpusJson("repos/chrome-devtools/live.json")),
  mongodb: (root) => typescriptEdits(root, "mongodb"),
  sentry: (root) => typescriptEdits(root, "sentry"),
  workspace: pythonEdits,
};

const hash = (...parts) => createHash("sha256").update(JSON.stringify(parts)).digest("hex");

/** Takes from each kind in turn, in an order that the seed decides, so that no common kind crowds out a rare one. */
function choose(all, count) {
  const byId = new Map(all.map((edit) => [hash(edit.splices).slice(0, 6), edit]));
  const shuffled = [...byId]
    .map(([id, edit]) => ({ ...edit, id, order: hash(flags.seed, id) }))
    .sort((a, b) => a.order.localeCompare(b.order));
  if (flags.only) return shuffled.filter(({ id }) => flags.only.includes(id));
  const taken = new Map();
  const turnOf = ({ kind }) => taken.set(kind, (taken.get(kind) ?? 0) + 1).get(kind);
  return shuffled
    .map((edit) => ({ ...edit, turn: turnOf(edit) }))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, count)
    .filter(({ kind }) => kind.includes(flags.kind))
    .slice(0, Number(flags.sample ?? count));
}

function describe(root, { id, kind, subject, splices }) {
  const places = splices.slice(0, 2).map(({ file, start, end, text }) => {
    const source = readFileSync(join(root, file), "utf8");
    const [was, is] = [source.slice(start, end), text].map((code) => JSON.stringify(code.slice(0, 60)));
    return `\n    ${file}:${source.slice(0, start).split("\n").length} ${was} → ${is}`;
  });
  return `${id} ${kind}: ${subject}${places.join("")}`;
}

async function withEdit(root, { splices }, work) {
  const originals = new Map(splices.map(({ file }) => [join(root, file), readFileSync(join(root, file), "utf8")]));
  for (const { file, start, end, text } of splices.toSorted((a, b) => b.start - a.start)) {
    const source = readFileSync(join(root, file), "utf8");
    writeFileSync(join(root, file), source.slice(0, start) + text + source.slice(end));
  }
  try {
    return await work();
  } finally {
    for (const [path, source] of originals) writeFileSync(path, source);
  }
}

const firstError = (diagnostics) => diagnostics.find(({ severity }) => severity === "error")?.message;

async function gate(root, baseline) {
  const { report, failing, diagnostics } = await diff(baseline, ".", { cwd: root, failOn: "breaking" });
  if (!report) return { outcome: "error", why: firstError(diagnostics) };
  const worst = failing.find(({ severity }) => severity === "breaking") ?? failing[0];
  return { outcome: worst?.severity ?? "passed", why: worst && `${worst.tool ?? "catalog"}: ${worst.message}` };
}

/** The outcome of each edit; nothing if the repository does not pass the gate as it is. */
async function run(name, edits, scratch) {
  const [root, out] = [join(scratch, name), join(scratch, `${name}.built`)];
  cpSync(corpusPath("repos", name), root, { recursive: true, filter: (path) => !path.endsWith("live.json") });
  const built = await build(".", { cwd: root, out, targets: ["mcp"], levels: ["none"] });
  const control = built.ok ? await gate(root, out) : { why: firstError(built.diagnostics) };
  if (control.outcome !== "passed") return console.log(`${name} fails with no edit: ${control.why}\n`);
  const results = [];
  for (const edit of edits) {
    const { outcome, why } = await withEdit(root, edit, () => gate(root, out));
    results.push({ name, ...edit, outcome });
    const isWrong = edit.isBreaking === (outcome === "passed");
    if (!isWrong && outcome !== "error" && !flags.only) continue;
    const verdict = !isWrong ? outcome : edit.isBreaking ? "MISSED" : "FALSE ALARM";
    console.log(`${verdict} in ${name}: ${describe(root, edit)}${why ? `\n    ${why}` : ""}\n`);
  }
  return results;
}

function printOutcomes(heading, results, keyOf) {
  const row = (key) => {
    const own = results.filter((result) => keyOf(result) === key);
    return [key, own.length, ...OUTCOMES.map((outcome) => own.filter((result) => result.outcome === outcome).length)];
  };
  printTable([[heading, "Edits", ...OUTCOMES], ...[...new Set(results.map(keyOf))].sort().map(row)]);
}

const scratch = mkdtempSync(join(tmpdir(), "toolreg-gate-"));
const runs = [];
try {
  for (const name of flags.repo ?? Object.keys(REPOSITORIES)) {
    const source = corpusPath("repos", name);
    if (!existsSync(source) || !REPOSITORIES[name]) throw new Error(`The corpus has no repository "${name}".`);
    const all = REPOSITORIES[name](source);
    const edits = Object.entries(PER_REPOSITORY).flatMap(([group, count]) => {
      const own = all.filter(({ isBreaking }) => isBreaking === (group === "breaking"));
      return choose(own, count);
    });
    if (flags.list) for (const edit of edits) console.log(`${name} ${describe(source, edit)}`);
    else if (edits.length > 0) runs.push(await run(name, edits, scratch));
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

if (!flags.list) {
  const results = runs.flatMap((each) => each ?? []);
  const groupOf = ({ isBreaking }) => (isBreaking ? "breaking" : "harmless");
  printOutcomes("Kind", results, (result) => `${groupOf(result)}: ${result.kind}`);
  printOutcomes("Repository", results, (result) => `${groupOf(result)}: ${result.name}`);
  const [breaks, harmless] = [true, false].map((wanted) => results.filter(({ isBreaking }) => isBreaking === wanted));
  const missed = breaks.filter(({ outcome }) => outcome === "passed").length;
  const falseAlarms = harmless.filter(({ outcome }) => outcome !== "passed").length;
  console.log(
    `The gate passed ${missed} of ${breaks.length} breaks, and failed ${falseAlarms} of ${harmless.length} harmless edits.`,
  );
  if (missed > 0 || falseAlarms > MOST_FALSE_ALARMS || runs.includes(undefined)) process.exitCode = 1;
}

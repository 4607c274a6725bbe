// The real command line, in turn with a baseline: node bench/build.mjs [--rounds N] [real] [generated] [other] [growth]
// `real` needs the corpus. Without a name, all four run.
import { parseArgs } from "node:util";
import { catalogOf, corpusTools, generateTools, nextRelease, pythonOf, typeScriptOf } from "./build/generate.mjs";
import { baseline, file, forgetBuilds, measure, measureWatch, toolreg } from "./build/measure.mjs";
import { SHAPES } from "./build/shapes.mjs";
import { median, printTable } from "./support.mjs";

const { values, positionals } = parseArgs({
  options: { rounds: { type: "string", default: "3" } },
  allowPositionals: true,
});

/** `round` gives some named measurements. They take turns, so that a busy moment costs each alike. */
async function medians(round, rounds = Number(values.rounds)) {
  const runs = [];
  while (runs.length < rounds) runs.push(await round());
  const middle = (name, key) => median(runs.map((run) => run[name][key]));
  return Object.fromEntries(
    Object.entries(runs[0]).map(([name, first]) => [
      name,
      { ...first, seconds: middle(name, "seconds"), megabytes: middle(name, "megabytes") },
    ]),
  );
}

const time = ({ seconds }) => `${seconds.toFixed(2)} s`;
const memory = ({ megabytes }) => `${megabytes.toFixed(0)} MB`;
const ratio = (a, b) => (a.seconds / b.seconds).toFixed(2);

function timeBuilds(tools) {
  const edited = (words) => catalogOf(tools.with(1, { ...tools[1], description: `${words} ${tools[1].description}` }));
  const [original, once, twice] = [catalogOf(tools), edited("Now faster."), edited("Now slower.")];
  const next = file("next.yaml", catalogOf(nextRelease(tools)));
  const build = (text) => measure(toolreg, "build", file("tools.yaml", text));
  return medians(async () => {
    forgetBuilds();
    return {
      plain: measure(baseline, file("tools.yaml", original), "plain.json"),
      diff: measure(toolreg, "diff", "tools.yaml", next),
      cold: build(original),
      edit: build(once),
      same: build(once),
      watch: await measureWatch("tools.yaml", twice),
    };
  });
}

async function compareBuilds(title, toolsOf) {
  const sizes = [100, 1000, 10_000];
  const results = [];
  for (const size of sizes) results.push(await timeBuilds(toolsOf(size)));
  const row = (label, cell) => [label, ...results.map(cell)];
  const share = (label, name) => row(label, (result) => `${ratio(result[name], result.plain)} (${time(result[name])})`);
  printTable([
    [title, ...sizes.map((size) => size.toLocaleString("en"))],
    row("Baseline", ({ plain }) => time(plain)),
    share("Cold build", "cold"),
    share("One description edited", "edit"),
    share("The same under --watch", "watch"),
    share("Nothing changed", "same"),
    share("diff, three tools in ten changed", "diff"),
    row("Peak memory of the cold build", ({ cold }) => memory(cold)),
    row("Peak memory of the baseline", ({ plain }) => memory(plain)),
  ]);
}

/** Each job at some size and at ten times that. */
async function compareSizes(title, jobs) {
  const cold = (args) => {
    forgetBuilds();
    return measure(toolreg, ...args);
  };
  const outcome = (result) => `${result.isRefused ? "refused in " : ""}${time(result)}`;
  const rows = [];
  for (const [name, [size, argsFor]] of Object.entries(jobs)) {
    const [smallArgs, largeArgs] = [argsFor(size), argsFor(10 * size)];
    const { small, large } = await medians(() => ({ small: cold(smallArgs), large: cold(largeArgs) }));
    rows.push([name, size.toLocaleString("en"), outcome(small), outcome(large), ratio(large, small)]);
  }
  printTable([[title, "N", "At N", "At ten times N", "Ratio"], ...rows]);
}

const PARTS = {
  real: () => compareBuilds("Real tools", corpusTools),
  generated: () => compareBuilds("Generated tools", generateTools),
  async other() {
    const { bare, ours } = await medians(() => ({ bare: measure("-e", "0"), ours: measure(toolreg, "--version") }), 21);
    console.log(`toolreg --version takes ${ratio(ours, bare)} times as long as node -e 0.\n`);
    const validating = (ending, textOf) => [
      1000,
      (size) => ["validate", file(`tools${size}.${ending}`, textOf(generateTools(size)))],
    ];
    await compareSizes("validate", {
      "N tools in YAML": validating("yaml", catalogOf),
      "N tools in TypeScript, with Zod": validating("ts", typeScriptOf),
      "N tools in Python": validating("py", pythonOf),
    });
  },
  growth() {
    const building = ([name, [size, catalogFor]]) => [
      name,
      [size, (n) => ["build", file(`shape${n}.json`, JSON.stringify(catalogFor(n)))]],
    ];
    return compareSizes("build", Object.fromEntries(Object.entries(SHAPES).map(building)));
  },
};

for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  if (!Object.hasOwn(PARTS, name)) throw new Error(`Name any of ${Object.keys(PARTS).join(", ")}, not ${name}.`);
  await PARTS[name]();
}

import { extname } from "node:path";
import { extensionsWith } from "../../dist/pipeline/plugins.js";
import { DIAGNOSTIC_EXAMPLES } from "./diagnostic-examples.mjs";
import { block, code, page, table } from "./markdown.mjs";

const LANGUAGES = { py: "python", mjs: "js", jsonl: "json" };

function filesOf({ files, encoding }) {
  return Object.entries(files).map(([name, text]) => {
    const ending = extname(name).slice(1);
    return [`${code(name)}${encoding ? `, saved as ${encoding}` : ""}:`, block(LANGUAGES[ending] ?? ending, text)];
  });
}

const side = (label, example) => [`**${label}**`, filesOf(example), example.run ? block("sh", example.run) : []];

function section([name, { severity, description }]) {
  if (!DIAGNOSTIC_EXAMPLES[name]) throw new Error(`"${name}" needs an example in scripts/reference/diagnostics/.`);
  const { shared, wrong, right } = DIAGNOSTIC_EXAMPLES[name];
  const command = shared.run ? ` from ${code(shared.run)}` : "";
  return [
    `## ${name}`,
    `${severity === "error" ? "An" : "A"} ${severity}${command}. ${description}`,
    filesOf(shared),
    side("Wrong", wrong),
    side("Right", right),
  ];
}

export function diagnosticsPage() {
  const codes = Object.entries(extensionsWith().codes).sort(([a], [b]) => (a < b ? -1 : 1));
  return page(
    "Diagnostic codes",
    'Each code has an example that produces it and one that does not; the tests run both. A note is no mistake, so there "wrong" only means that you get the note. [The guide](../diagnostics.md) says how to turn a code up or down.',
    table(
      ["Code", "Severity", "Meaning"],
      codes.map(([name, { severity, description }]) => [`[${code(name)}](#${name})`, severity, description]),
    ),
    codes.map(section),
  );
}

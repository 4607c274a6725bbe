import { walkSchema } from "../../src/core/schema/walk.js";

/** Reads shared notes as a model would: the lines that apply to a tool's parameter, or without a name to the tool. */
export function notesFor(instructions, toolId, parameter) {
  const notes = [];
  let applies = false;
  for (const entry of instructions.split(/\n(?! )/).slice(1)) {
    const [, only, except] = /^(?:Only (.+)|All tools(?: except (.+))?):$/.exec(entry) ?? [];
    if (!entry.startsWith("- ")) {
      applies = only ? only.split(", ").includes(toolId) : !except?.split(", ").includes(toolId);
      continue;
    }
    const [, label, text] = /^- (?:(`\w+`(?:, `\w+`)*): )?(.*)$/s.exec(entry);
    if (applies && (parameter === undefined ? !label : label?.includes(`\`${parameter}\``))) notes.push(text);
  }
  return notes.flatMap((note) => note.split("\n")).map((line) => line.trim());
}

/** The name and description of every parameter, at any depth. */
export function parametersOf(schema) {
  const parameters = [];
  walkSchema(schema, (node) => {
    for (const [name, member] of Object.entries(node.properties ?? {}))
      parameters.push([name, member.description ?? ""]);
  });
  return parameters;
}

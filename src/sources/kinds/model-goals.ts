import { type Declaration, isRecord, MODEL_GOALS_KEY } from "../../core/model/index.js";
import { Part } from "../workspace/index.js";
import { defineSource } from "./kind.js";

export const modelGoals = defineSource({
  name: "model-goals",
  description: "The goals that `toolreg enrich` had a model write.",
  acceptsDocument: (value) => isRecord(value) && Object.keys(value).join() === MODEL_GOALS_KEY,
  readDocument(document, { workspace }) {
    const refuse = (part: Part, message: string, fix: string) =>
      workspace.report(part.diagnostic("invalid-value", message, fix));
    const root = new Part(document, [MODEL_GOALS_KEY]);
    if (root.exists && !isRecord(root.value)) {
      refuse(root, `"${MODEL_GOALS_KEY}" must be a map of tools.`, "Give each tool's id a `goals` list.");
    }
    const declarations = root.members().map((entry): Declaration => {
      const list = entry.at("goals");
      if (list.value === undefined) refuse(entry, `"${entry.key}" has no \`goals\`.`, "For none, write `goals: []`.");
      for (const item of list.items()) {
        if (item.exists && typeof item.value === "object") refuse(item, "A goal must be text.", "Put it in quotes.");
      }
      const locate: Declaration["locate"] = (path) => entry.at(...path).place;
      return { id: entry.key, fields: { goals: list.texts() }, locate, isModelWritten: true };
    });
    return { header: {}, declarations, listsTools: true, locate: document.locate };
  },
});

import { dirname, join } from "node:path";
import { isRecord, valueAt } from "../../core/model/index.js";
import { parseEither } from "../data/index.js";
import { Part } from "../workspace/index.js";
import { defineSource } from "./kind.js";
import { declareTranslated } from "./translate.js";

const TOOLS = ["contributes", "languageModelTools"];

export const vscode = defineSource({
  name: "vscode",
  description: "The languageModelTools in the package.json of a VS Code extension.",
  acceptsDocument: (value) => isRecord(value) && Array.isArray(valueAt(value, TOOLS)),
  readDocument(document, context) {
    const file = context.load(join(dirname(document.file.path), "package.nls.json"));
    const translations = file && parseEither(file).documents[0]?.value;
    /** `%key%` stands for a text in package.nls.json. */
    const localized = ({ value }: Part) => {
      const key = typeof value === "string" ? /^%(.+)%$/.exec(value)?.[1] : undefined;
      return key === undefined
        ? value
        : (valueAt(translations, [key, "message"]) ?? valueAt(translations, [key]) ?? value);
    };
    const tools = new Part(document, TOOLS).items().map((part) => {
      const origins = { title: part.at("displayName"), description: part.at("modelDescription") };
      const fields = {
        name: part.at("name").value,
        title: localized(origins.title),
        description: localized(origins.description),
        inputSchema: part.at("inputSchema").value ?? [],
        tags: part.at("tags").value,
        // A `when` clause is an expression about the editor, not a catalog's `when`.
        metadata: { when: part.at("when").value },
      };
      return { part, fields, origins };
    });
    return declareTranslated(document, tools, context);
  },
});

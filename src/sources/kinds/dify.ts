import { isRecord } from "../../core/model/index.js";
import { firstGiven, Part } from "../workspace/index.js";
import { defineSource, type SourceContext } from "./kind.js";
import { declareTranslated, flagOf, literalOf } from "./translate.js";

const TEXT_TYPE = /^(text-input|secret-input|select|dynamic-select|checkbox)$/;
/** Dify fills these in itself, even under `form: llm`. */
const NOT_THE_MODELS = /^(file|files|system-files|(app|model)-selector)$/;

/** Text for people comes in several languages. */
const inEnglish = (part: Part) => firstGiven(part.at("en_US"), ...part.members(), part).text;

export const dify = defineSource({
  name: "dify",
  description: "A tool of a Dify plug-in, or the provider file that lists such tools.",
  acceptsDocument(value) {
    if (!isRecord(value) || !isRecord(value.identity) || value.identity.name === undefined) return false;
    const listsFiles =
      Array.isArray(value.tools) && value.tools.some((tool) => /\.ya?ml$/.test(typeof tool === "string" ? tool : ""));
    return (
      listsFiles || (value.tools === undefined && (isRecord(value.description) || Array.isArray(value.parameters)))
    );
  },
  readDocument(document, context) {
    const root = new Part(document);
    if (root.at("tools").exists) {
      // The paths start at the plug-in's root, and a provider file is in a folder below that.
      const sources = root
        .at("tools")
        .texts()
        .map((path) => `../${path}`);
      return context.declare(document.file, { sources }, ([, index = ""]) => root.at("tools", index).place);
    }
    const parameters = root
      .at("parameters")
      .items()
      .filter((one) => isTheModels(one, context));
    const description = root.at("description");
    const fields = {
      name: root.at("identity", "name").text,
      title: inEnglish(root.at("identity", "label")),
      description: description.at("llm").text ?? inEnglish(firstGiven(description.at("human"), description)),
      parameters: parameters.map((one) => parameterOf(one, context)),
      output_schema: root.at("output_schema").value,
      binding: { source: root.at("extra", "python", "source").text },
    };
    const origins = { name: root.at("identity", "name"), parameters };
    return declareTranslated(document, [{ part: root, fields, origins }], context);
  },
});

/** The other forms are settings, which whoever builds the app chooses. */
function isTheModels(parameter: Part, context: SourceContext): boolean {
  const { text: form = "llm", place } = parameter.at("form");
  if (!/^(llm|form|schema)$/.test(form)) {
    context.report("invalid-value", `"form" cannot be ${JSON.stringify(form)}.`, {
      ...place,
      fix: "Choose from llm, form and schema.",
    });
  }
  return form === "llm" && !NOT_THE_MODELS.test(parameter.at("type").text ?? "");
}

function parameterOf(part: Part, context: SourceContext): object {
  const written = part.at("type").text ?? "string";
  const type = TEXT_TYPE.test(written) ? "string" : written === "any" ? undefined : written;
  const options = part
    .at("options")
    .items()
    .map((option) => literalOf(option.at("value"), type));
  const value = {
    type,
    enum: options.length > 0 && written === "select" ? options : undefined,
    ...(type === "number" && {
      minimum: part.at("min").value ?? undefined,
      maximum: part.at("max").value ?? undefined,
    }),
  };
  const own = part.at("input_schema").value;
  return {
    name: part.at("name").text,
    ...(part.at("multiple").flag ? { type: "array", items: value } : value),
    description: part.at("llm_description").text ?? inEnglish(part.at("human_description")),
    default: literalOf(part.at("default"), type),
    ...(isRecord(own) && own),
    // Not `required`, which in its own schema lists the members that an object needs.
    optional: !flagOf(part.at("required"), context),
  };
}

import type { Node } from "oxc-parser";
import { append, canonicalJson, type UnreadCode, withoutUndefined } from "../../../core/model/index.js";
import type { Interpreter } from "../evaluate/index.js";
import { placeOf, quote } from "../modules/index.js";
import type { Field, ToolDraft } from "../tools/index.js";
import { type Input, type Unknown, unknown } from "../values/index.js";
import { Digester, type Omission } from "./digest.js";

/** Turns what could not be read into records that a diff can compare. */
export class UnreadRecorder {
  readonly #evaluators: Interpreter[];
  readonly #digesters: Record<Omission, Digester>;

  constructor(certain: Interpreter, assuming: Interpreter) {
    this.#evaluators = [certain, assuming];
    const omitting = (omits: Omission) => new Digester(certain, omits);
    this.#digesters = {
      nothing: omitting("nothing"),
      wording: omitting("wording"),
      "wording and schemas": omitting("wording and schemas"),
    };
  }

  ofTool(draft: ToolDraft): UnreadCode[] {
    const { site, problems, conditions, variants = [] } = draft;
    const records: UnreadCode[] = [];
    const byField = new Map<Field, Map<Node, Unknown[]>>();
    for (const { field: written, cause } of problems) {
      if (cause.warning === "invalid-doc-tag" || cause.warning === "untyped-parameter") continue;
      const field = cause.isWording ? "description" : written;
      byField.set(field, byField.get(field) ?? new Map());
      append(byField.get(field) as Map<Node, Unknown[]>, cause.site.node, cause);
    }
    for (const [field, bySite] of byField) {
      for (const causes of bySite.values()) {
        const hidden = causes.map((cause) => (cause.isDefinitionUsed || !draft.fields[field]) && cause.hides);
        records.push(this.#ofField(field, causes[0] as Unknown, [...causes, ...hidden]));
      }
    }
    for (const variant of variants) {
      const cause = unknown(variant.site, "is declared again, differently");
      const { description, title, ...rest } = variant.fields;
      const unread = variant.problems.flatMap((problem) => [problem.cause, problem.cause.hides]);
      records.push(
        this.#ofField("binding", cause, [canonicalJson(withoutUndefined(rest)), ...unread, ...variant.conditions]),
      );
    }
    if (conditions[0]) records.push(this.#record(conditions[0], conditions, "wording and schemas"));
    if (draft.isUnregistered) records.push(this.#record(unknown(site, "was not seen to be registered"), [], "wording"));
    return records;
  }

  /** A registration whose tools are not known. Those that are defined in the project are compared by themselves. */
  ofRegistration(name: Unknown, drafts: readonly ToolDraft[]): UnreadCode {
    const inputs = drafts.flatMap(({ id, conditions, problems, fields: { description, title, ...rest } }) => [
      id,
      ...conditions,
      ...problems.flatMap(({ field, cause }) => (field === "description" ? [] : [cause, cause.hides])),
      canonicalJson(withoutUndefined(rest)),
    ]);
    return this.#record(name, inputs, "wording and schemas");
  }

  #ofField(field: Field, cause: Unknown, inputs: Input[]): UnreadCode {
    // Code that decides a schema usually holds the descriptions that were read, and those are compared by themselves.
    const record = this.#record(cause, inputs, field.endsWith("_schema") ? "wording" : "nothing");
    // The binding stands for the tool as a whole.
    return field === "binding" || field === "fixed_arguments" ? record : { ...record, field };
  }

  #record({ site, reason }: Unknown, inputs: Input[], omits: Omission): UnreadCode {
    for (const evaluator of this.#evaluators) {
      evaluator.resetBudget();
      evaluator.followsBranches = false;
    }
    return { ...placeOf(site), reason: `${quote(site)} ${reason}`, digest: this.#digesters[omits].digest(inputs) };
  }
}

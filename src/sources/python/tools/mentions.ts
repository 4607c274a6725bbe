import type { Declaration } from "../../../core/model/index.js";
import { canonicalJson } from "../../../core/model/index.js";
import type { SourceFile } from "../../workspace/index.js";
import { declaredTwice } from "../findings.js";
import type { Span } from "../syntax/ast.js";
import { FORMS, type Site } from "./site.js";

/** A site, as it was met while `file` was followed. Without a declaration, its name is not known. */
export interface Mention {
  file: SourceFile;
  site: Site;
  declaration?: Declaration;
}

const keyOf = ({ file, start, end }: Span) => `${file.path}\0${start}\0${end}`;

/**
 * One tool is often met several times: in the function that registers it and from that function's caller, or as a
 * class and again in the list that a server makes of its classes. This keeps the best mention of each.
 */
export class Mentions {
  /** Mentions whose id was spelt in the same place. */
  readonly #namesakes = new Map<string, Mention[]>();
  readonly #named = new Set<string>();
  readonly #registered = new Set<object>();
  readonly #taken = new Set<Mention>();

  add(mention: Mention): void {
    const { site, declaration } = mention;
    if (!declaration) return;
    this.#named.add(keyOf(site.at));
    if (site.function && site.form === "framework") this.#registered.add(site.function.definition);
    const key = this.#keyOf(mention);
    const rivals = this.#namesakes.get(key) ?? [];
    const index = rivals.findIndex((rival) => isSameTool(rival, mention));
    const rival = rivals[index];
    if (!rival) rivals.push(mention);
    else if (!this.#taken.has(rival) && isBetter(mention, rival)) rivals[index] = mention;
    else if (isVariant(mention, rival)) {
      rival.declaration?.gaps?.push({
        field: "description",
        diagnostic: { ...declaredTwice(site.at), tool: declaration.id },
      });
    }
    this.#namesakes.set(key, rivals);
  }

  /** Whether this mention is the one that declares its tool. Once it is, it stays so. */
  take(mention: Mention): boolean {
    const { form, function: callee } = mention.site;
    if (form !== "framework" && form !== "class" && callee && this.#registered.has(callee.definition)) return false;
    if (!this.#namesakes.get(this.#keyOf(mention))?.includes(mention)) return false;
    this.#taken.add(mention);
    return true;
  }

  /** Whether some caller gave the tool at this site a name. */
  isNamedElsewhere({ site }: Mention): boolean {
    return this.#named.has(keyOf(site.at));
  }

  #keyOf({ site, declaration }: Mention): string {
    const spelt = site.name.kind === "member" ? site.name.value : site.name;
    return `${declaration?.id}\0${keyOf(spelt.at)}`;
  }
}

/** Two declarations of one form that differ are a mistake, which linking reports. */
function isSameTool(a: Mention, b: Mention): boolean {
  if (a.site.form !== b.site.form || keyOf(a.site.at) === keyOf(b.site.at)) return true;
  const runner = ({ site }: Mention) => (site.class ?? site.function)?.definition;
  return (runner(a) !== undefined && runner(a) === runner(b)) || contentOf(a) === contentOf(b);
}

const contentOf = ({ declaration }: Mention) =>
  canonicalJson([declaration?.fields.description, declaration?.fields.input_schema]);

/** As when the two arms of an `if` register one function with two descriptions. */
function isVariant(a: Mention, b: Mention): boolean {
  return a.site.form === b.site.form && !isBetter(b, a) && contentOf(a) !== contentOf(b);
}

function isBetter(a: Mention, b: Mention): boolean {
  const faults = ({ site, file, declaration }: Mention) => [
    Number(!declaration?.fields.input_schema),
    FORMS.indexOf(site.form),
    declaration?.gaps?.length ?? 0,
    Number(site.at.file !== file),
  ];
  const others = faults(b);
  return (
    (faults(a)
      .map((count, index) => count - (others[index] ?? 0))
      .find(Boolean) ?? 0) < 0
  );
}

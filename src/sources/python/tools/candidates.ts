import { canonicalJson, type Declaration } from "../../../core/model/index.js";
import type { SourceFile } from "../../workspace/index.js";
import { declaredTwice } from "../findings.js";
import type { Span } from "../syntax/index.js";
import { FORMS, type Site } from "./site.js";

/** A site, as it was met while `file` was followed. Without a declaration, its name is not known. */
export interface Candidate {
  file: SourceFile;
  site: Site;
  declaration?: Declaration;
}

const keyOf = ({ file, start, end }: Span) => `${file.path}\0${start}\0${end}`;

/**
 * One tool is often met several times: in the function that registers it and from that function's caller, or as a
 * class and again in the list that a server makes of its classes. This keeps the best candidate of each.
 */
export class Candidates {
  /** Candidates whose id was spelt in the same place. */
  readonly #byOrigin = new Map<string, Candidate[]>();
  readonly #named = new Set<string>();
  readonly #registered = new Set<object>();
  readonly #taken = new Set<Candidate>();

  add(candidate: Candidate): void {
    const { site, declaration } = candidate;
    if (!declaration) return;
    this.#named.add(keyOf(site.at));
    if (site.function && site.form === "framework") this.#registered.add(site.function.definition);
    const key = this.#keyOf(candidate);
    const others = this.#byOrigin.get(key) ?? [];
    const index = others.findIndex((other) => isSameTool(other, candidate));
    const other = others[index];
    if (!other) others.push(candidate);
    else if (!this.#taken.has(other) && isBetter(candidate, other)) others[index] = candidate;
    else if (isVariant(candidate, other)) {
      other.declaration?.gaps?.push({
        field: "description",
        diagnostic: { ...declaredTwice(site.at), tool: declaration.id },
      });
    }
    this.#byOrigin.set(key, others);
  }

  /** Whether this candidate is the one that declares its tool. Once it is, it stays so. */
  take(candidate: Candidate): boolean {
    const { form, function: callee } = candidate.site;
    if (form !== "framework" && form !== "class" && callee && this.#registered.has(callee.definition)) return false;
    if (!this.#byOrigin.get(this.#keyOf(candidate))?.includes(candidate)) return false;
    this.#taken.add(candidate);
    return true;
  }

  /** Whether some caller gave the tool at this site a name. */
  isNamedElsewhere({ site }: Candidate): boolean {
    return this.#named.has(keyOf(site.at));
  }

  #keyOf({ site, declaration }: Candidate): string {
    const spelt = site.name.kind === "member" ? site.name.value : site.name;
    return `${declaration?.id}\0${keyOf(spelt.at)}`;
  }
}

/** Two declarations of one form that differ are a mistake, which linking reports. */
function isSameTool(a: Candidate, b: Candidate): boolean {
  if (a.site.form !== b.site.form || keyOf(a.site.at) === keyOf(b.site.at)) return true;
  const runner = ({ site }: Candidate) => (site.class ?? site.function)?.definition;
  return (runner(a) !== undefined && runner(a) === runner(b)) || contentOf(a) === contentOf(b);
}

const contentOf = ({ declaration }: Candidate) =>
  canonicalJson([declaration?.fields.description, declaration?.fields.input_schema]);

/** As when the two arms of an `if` register one function with two descriptions. */
function isVariant(a: Candidate, b: Candidate): boolean {
  return a.site.form === b.site.form && !isBetter(b, a) && contentOf(a) !== contentOf(b);
}

function isBetter(a: Candidate, b: Candidate): boolean {
  const rank = ({ site, file, declaration }: Candidate) => [
    Number(!declaration?.fields.input_schema),
    FORMS.indexOf(site.form),
    declaration?.gaps?.length ?? 0,
    Number(site.at.file !== file),
  ];
  const otherRank = rank(b);
  const differences = rank(a).map((count, index) => count - (otherRank[index] ?? 0));
  return (differences.find(Boolean) ?? 0) < 0;
}

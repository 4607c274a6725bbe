import { getOwn, ToolregError } from "../../core/model/index.js";

export type Variables = Record<string, string | undefined>;

/** `${NAME}`, `${env:NAME}` or `${NAME:-default}`. With a second dollar sign before it, it is plain text. */
const REFERENCE = /\$(\$)?\{(?:env:)?([A-Za-z_]\w*)(?::-([^}]*))?\}/g;

/** The variables that a text needs to be set. */
export function requiredVariables(text: string): string[] {
  return [...text.matchAll(REFERENCE)].flatMap(([, escaped, name = "", fallback]) =>
    escaped || fallback !== undefined ? [] : name,
  );
}

/** Fills in variables, and remembers what it filled in so that secrets among them can be kept out of messages. */
export class Expander {
  readonly used = new Map<string, string>();
  readonly #variables: Variables;

  constructor(variables: Variables) {
    this.#variables = variables;
  }

  /** `own` comes before the other variables. */
  expand(text: string, own: Variables = {}): string {
    return text.replace(REFERENCE, (whole, escaped, name: string, fallback?: string) => {
      if (escaped) return whole.slice(1);
      const value = getOwn(own, name) ?? getOwn(this.#variables, name);
      if (!value && fallback !== undefined) return fallback;
      if (value === undefined) {
        const fix = "Set it where toolreg runs. For a gateway, that is the `env` of its entry in the client's config.";
        throw new ToolregError(`The variable ${name} is not set.`, fix);
      }
      this.used.set(name, value);
      return value;
    });
  }
}

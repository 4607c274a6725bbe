import { FAIL_ON, type FailOn } from "../../core/diff/index.js";
import { ToolregError } from "../../core/model/index.js";

/** The inputs that action.yml describes, but for the token. */
export interface Inputs {
  path: string;
  base?: string;
  failOn?: FailOn;
  failOnUnread: boolean;
  check: boolean;
  comment: boolean;
  plugins: string[];
}

export function input(name: string): string {
  return process.env[`INPUT_${name.replaceAll("-", "_").toUpperCase()}`]?.trim() ?? "";
}

function choice<Choice extends string>(name: string, choices: readonly Choice[]): Choice {
  const chosen = choices.find((each) => each === input(name).toLowerCase());
  if (chosen) return chosen;
  throw new ToolregError(`The input \`${name}\` cannot be "${input(name)}".`, `Use one of ${choices.join(", ")}.`);
}

const isOn = (name: string) => choice(name, ["true", "false"]) === "true";

export function readInputs(): Inputs {
  const failOn = choice("fail-on", [...FAIL_ON, "never"]);
  const base = input("base").replace(/^git:/, "");
  // To `git fetch`, a colon names a branch to overwrite, and a star names many.
  if (/^[-+]|[:*\s]/.test(base))
    throw new ToolregError(`The input \`base\` cannot be "${base}".`, "Name a branch, a tag or a commit.");
  return {
    path: input("path") || ".",
    base: base || undefined,
    failOn: failOn === "never" ? undefined : failOn,
    failOnUnread: isOn("fail-on-unread"),
    check: isOn("check"),
    comment: isOn("comment"),
    plugins: input("plugins")
      .split(/\s*\n\s*/)
      .filter(Boolean),
  };
}

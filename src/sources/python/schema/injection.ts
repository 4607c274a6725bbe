import { calleeName, inheritsFrom, lastName, type Machine, type Value } from "../evaluate/index.js";
import { type BareHint, type Hint, originOf, unionMembers, unwrap } from "./hints.js";

/** What a framework passes by itself: types, markers in `Annotated` or as a default, and names without a type. */
const INJECTED_TYPE =
  /^((Run|Tool|Request)?Context|RunContextWrapper|ToolRuntime|RunnableConfig|Callbacks|(Async)?CallbackManagerForToolRun)$/;
const INJECTED_MARKER = /^(Injected\w*|Depends|Resolve|Current[A-Z]\w*|Progress)$/;
const INJECTED_NAME = /^(ctx|run_manager|tool_context|callbacks)$/;

/** Whether it is one of these classes from another package, a subclass of one, or an instance of either. */
function isKindOf(value: Value, names: RegExp): boolean {
  const type = value.kind === "instance" ? value.class : value;
  return type.kind === "class" ? inheritsFrom(type, names) : names.test(calleeName(type) ?? lastName(type) ?? "");
}

function choicesOf(machine: Machine, hint: Hint): BareHint[] {
  const bare = unwrap(machine, hint);
  return [bare, ...(unionMembers(bare) ?? []).map((member) => unwrap(machine, member))];
}

export function isInjectedParameter(
  machine: Machine,
  name: string,
  hint: Hint | undefined,
  assigned: Value | undefined,
): boolean {
  if ((assigned?.kind === "call" || assigned?.kind === "instance") && isKindOf(assigned, INJECTED_MARKER)) return true;
  if (!hint) return INJECTED_NAME.test(name);
  return choicesOf(machine, hint).some(({ type, metadata }) => {
    const origin = originOf(originOf(type.kind === "alias" ? type.resolve() : type));
    return (
      (origin.kind !== "call" && isKindOf(origin, INJECTED_TYPE)) ||
      metadata.some((item) => isKindOf(item, INJECTED_MARKER))
    );
  });
}

/** LangChain also looks for its markers among the fields of an `args_schema`. */
export function isMarkedInjected(machine: Machine, hint: Hint): boolean {
  return choicesOf(machine, hint).some(
    ({ type, metadata }) =>
      isKindOf(originOf(type), /^ToolRuntime$/) || metadata.some((item) => isKindOf(item, /^Injected/)),
  );
}

import { isRecord, LEVELS, type SchemaObject, ToolregError } from "../../model/index.js";
import type { CallOptions } from "../../targets/index.js";
import { ANY, CALL_OPTIONS, checkedOptions, FLAG, MAP, NARROWING, TEXT } from "../options.js";
import type { Narrowing } from "../scope.js";
import {
  TOOLSET_MODES,
  type ToolsetHooks,
  type ToolsetOptions,
  type ToolsetSettings,
  type ToolsetState,
} from "./types.js";

const SETTINGS = {
  ...NARROWING,
  ...CALL_OPTIONS,
  target: TEXT,
  level: { enum: [...LEVELS] },
  mode: { enum: [...TOOLSET_MODES] },
  deferLoading: FLAG,
  shareDescriptions: FLAG,
  stateless: FLAG,
  goal: TEXT,
};

const STATE: Record<string, SchemaObject> = {
  settings: MAP,
  digest: TEXT,
  shown: { type: "array", items: { ...MAP, properties: { tool_id: TEXT, goal: TEXT } } },
};

export interface CheckedToolsetOptions<Target extends string> {
  settings: ToolsetSettings<Target>;
  /** The filter among the settings. */
  narrowing: Narrowing;
  hooks: ToolsetHooks;
  callOptions: CallOptions;
  state?: ToolsetState<Target>;
}

/** A setting that is given beside a state overrides the state's. */
export function checkedToolsetOptions<Target extends string>(
  options: ToolsetOptions<Target>,
): CheckedToolsetOptions<Target> {
  const known = { ...SETTINGS, handlers: ANY, approve: ANY, timeoutMs: ANY, onError: ANY, state: ANY };
  const {
    handlers,
    approve,
    timeoutMs,
    onError,
    bigIntegers,
    state: saved,
    ...given
  } = checkedOptions("toolset", options, known);
  const state =
    saved === undefined ? undefined : checkedOptions("The toolset's state", saved, STATE, Object.keys(STATE));
  const merged = { ...state?.settings, ...given } as ToolsetSettings<Target>;
  const settings = structuredClone(checkedOptions("toolset", merged, SETTINGS, ["target"]));

  if (settings.stateless && settings.mode === "on-demand") {
    throw new ToolregError("toolset: the on-demand mode cannot be stateless.", 'Use the mode "search".');
  }
  if (timeoutMs !== undefined && !(typeof timeoutMs === "number" && timeoutMs > 0)) {
    throw new ToolregError('toolset: "timeoutMs" must be a number above 0.');
  }
  if (handlers !== undefined && typeof handlers !== "function" && !isRecord(handlers)) {
    throw new ToolregError('toolset: "handlers" must be a function, or an object of functions by tool id.');
  }
  for (const [name, hook] of Object.entries({ approve, onError })) {
    if (hook !== undefined && typeof hook !== "function")
      throw new ToolregError(`toolset: "${name}" must be a function.`);
  }
  const narrowing = Object.fromEntries(Object.entries(settings).filter(([key]) => Object.hasOwn(NARROWING, key)));
  const callOptions = { repair: settings.repair, unknownArguments: settings.unknownArguments, bigIntegers };
  return { settings, narrowing, callOptions, hooks: { handlers, approve, timeoutMs, onError }, state };
}

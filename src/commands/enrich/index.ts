import { basename } from "node:path";
import {
  type Diagnostic,
  filterTools,
  hasErrors,
  isRecord,
  type Json,
  profileOf,
  ToolregError,
} from "../../core/model/index.js";
import { disk } from "../../host/files/index.js";
import { ModelClient, type ModelOptions } from "../../host/model/index.js";
import { Project, type SourceLines } from "../../pipeline/index.js";
import type { OpenedInput } from "../../sources/index.js";
import type { CatalogOptions } from "../declared-servers.js";
import { catalogDocuments } from "../edit-catalog.js";
import { type ToolsOptions, unmatchedFilters } from "../tools.js";
import { answersIn, askModel, type Outcomes } from "./ask.js";
import { CasesFile } from "./cases-file.js";
import { GoalsFile } from "./goals-file.js";
import { promptFor, purposeDigest, type Question } from "./prompt.js";
import { listsIn } from "./reply.js";
import { twinFinder } from "./twins.js";

/** Takes one of `model`, `printPrompt` and `reply`. Beside `reply`, `model` only names who wrote it. */
export interface EnrichOptions extends CatalogOptions, Omit<ToolsOptions, "live" | "from">, Partial<ModelOptions> {
  /** Return a prompt for any chat, and write nothing. */
  printPrompt?: boolean;
  /** A chat's reply to that prompt. */
  reply?: string;
  /** A JSON Lines file that gets cases for `eval`, for each tool that has none in it. They are no tool's goals. */
  cases?: string;
  /** Also ask about the tools that have not changed. */
  force?: boolean;
  /** Tools in one prompt. Default: 10, or 50 with `printPrompt`. */
  batchSize?: number;
  /** Requests at a time. Default: 4. */
  concurrency?: number;
}

export interface EnrichResult {
  /** False when an input has errors or a tool is in `failed`. */
  ok: boolean;
  diagnostics: Diagnostic[];
  /** The file of goals, relative to the working directory. */
  file?: string;
  /** Whether this run added the file to the catalog's `sources`. */
  listed: boolean;
  /** The tools that got goals or cases. */
  written: { tool: string; goals: string[]; cases: string[] }[];
  /** Tools that the catalog no longer has, whose goals were removed. */
  removed: string[];
  /** These keep the goals that they had. */
  failed: { tool: string; reason: string }[];
  /** How many tools needed nothing. */
  unchanged: number;
  /** The tools that are left for a later `prompt` or `reply`. */
  remaining: string[];
  /** With `printPrompt`, unless no tool needs anything. */
  prompt?: string;
}

const DEFAULTS = { batchSize: 10, chatBatchSize: 50, concurrency: 4 };

export async function enrich(options: EnrichOptions): Promise<EnrichResult & SourceLines> {
  const { model, printPrompt, reply, profile, filter = {}, concurrency = DEFAULTS.concurrency, onProgress } = options;
  const { batchSize = printPrompt ? DEFAULTS.chatBatchSize : DEFAULTS.batchSize } = options;
  const client = clientFor(options);
  const project = new Project(options);
  const input = await project.open(options.from);
  const { manifest, header, inputs, modelGoals, diagnostics, sourceLine } = await project.compile(input, {
    lint: false,
  });
  const nothing = { listed: false, written: [], removed: [], failed: [], unchanged: 0, remaining: [] };
  const result: EnrichResult & SourceLines = { ok: false, diagnostics: [], ...nothing, sourceLine };
  if (!manifest) return { ...result, diagnostics };
  await requireCatalog(input, project);
  const file = new GoalsFile(input, header.sources);
  const cases = options.cases === undefined ? undefined : await CasesFile.open(options.cases, project.cwd);
  if (cases && hasErrors(cases.diagnostics)) return { ...result, diagnostics: cases.diagnostics };
  for (const warning of unmatchedFilters(manifest, filter)) options.onWarning?.(warning);

  const entries = file.read();
  const { tools } = filterTools(manifest, profileOf(manifest, profile), filter);
  const questions = tools.flatMap((tool): Question[] => {
    const entry = entries.get(tool.tool_id);
    const needsGoals = options.force === true || entry?.digest !== purposeDigest(tool);
    const needsCases = cases !== undefined && !cases.goals.has(tool.tool_id);
    const authored = tool.goals?.filter((goal) => !modelGoals.get(tool.tool_id)?.includes(goal)) ?? [];
    const known = [...authored, ...(needsGoals ? [] : (entry?.goals ?? [])), ...(cases?.goals.get(tool.tool_id) ?? [])];
    return needsGoals || needsCases ? [{ tool, needsGoals, needsCases, known }] : [];
  });
  const twinsOf = twinFinder(filterTools(manifest).tools);
  const promptOf = (some: readonly Question[]) => promptFor(some, twinsOf);
  Object.assign(result, { file: file.name, unchanged: tools.length - questions.length });
  if (printPrompt) {
    const prompt = questions.length > 0 ? promptOf(questions.slice(0, batchSize)) : undefined;
    return { ...result, ok: true, prompt, remaining: questions.slice(batchSize).map(({ tool }) => tool.tool_id) };
  }

  const outcomes: Outcomes = reply === undefined ? new Map() : outcomesOfReply(reply, questions);
  try {
    if (client) await askModel(questions, outcomes, { client, promptOf, batchSize, concurrency, onProgress });
    const ids = new Set(manifest.tools.map(({ tool_id }) => tool_id));
    result.removed = [...entries.keys()].filter((id) => !ids.has(id));
  } finally {
    for (const id of result.removed) file.remove(id);
    for (const { tool } of questions) {
      const id = tool.tool_id;
      const outcome = outcomes.get(id);
      if (outcome === undefined) result.remaining.push(id);
      else if (typeof outcome === "string") result.failed.push({ tool: id, reason: outcome });
      else {
        if (outcome.goals.length > 0) file.set(id, { model, digest: purposeDigest(tool), goals: outcome.goals });
        cases?.add(id, outcome.cases);
        result.written.push({ tool: id, ...outcome });
      }
    }
    if (file.isChanged) file.save();
    cases?.save();
    result.listed = !inputs.files.includes(file.path) && (await listInCatalog(file, options));
  }
  return { ...result, ok: result.failed.length === 0 };
}

function clientFor({ model, printPrompt, reply, ...options }: EnrichOptions): ModelClient | undefined {
  if (printPrompt && reply !== undefined) {
    throw new ToolregError("--print-prompt and --from-reply are two steps.", "Run one, and then the other.");
  }
  if (printPrompt || reply !== undefined) return undefined;
  if (model !== undefined) return new ModelClient({ ...options, model });
  throw new ToolregError("No model is named.", "Add --model, or use any chat with --print-prompt and --from-reply.");
}

/** Fails before any request is paid for, if the input could not list the file of goals. */
async function requireCatalog({ workspace, path }: OpenedInput, { context }: Project): Promise<void> {
  const [root] = workspace.tree === disk && workspace.isFile(path) ? await catalogDocuments(path) : [];
  const isOtherFormat = context.extensions.sources.some(
    (kind) => kind.name !== "client-config" && kind.acceptsDocument?.(root as Json),
  );
  // Other JSON is as a rule a server's or a provider's list, which the next export would overwrite.
  const isOurs = isRecord(root) && (/^tool_catalog\.|\.ya?ml$/i.test(basename(path)) || "sources" in root);
  if (isOurs && !isOtherFormat) return;
  throw new ToolregError(
    "enrich adds its goals to a catalog, and these tools come from none.",
    "Write a tool_catalog.yaml that lists their file under `sources`, or make one with `toolreg import`.",
  );
}

function outcomesOfReply(reply: string, questions: readonly Question[]): Outcomes {
  const outcomes: Outcomes = answersIn(reply, questions);
  if (outcomes.size === 0 && questions.length > 0) {
    throw new ToolregError(
      "The reply has no usable requests for any tool that needs them, so nothing was written.",
      `It should hold JSON such as {${JSON.stringify(questions[0]?.tool.tool_id)}: ["a request", "another"]}. To replace goals, add --force.`,
    );
  }
  const lists = listsIn(reply);
  for (const { tool_id } of questions.map(({ tool }) => tool)) {
    if (lists.has(tool_id) && !outcomes.has(tool_id)) outcomes.set(tool_id, "The reply had no usable request.");
  }
  return outcomes;
}

/** Does nothing if there is no file, or if a folder or a glob under `sources` covers the new one. */
async function listInCatalog(file: GoalsFile, options: EnrichOptions): Promise<boolean> {
  if (!disk.stat(file.path)) return false;
  const { inputs } = await new Project(options).compile(options.from, { lint: false });
  if (inputs.files.includes(file.path)) return false;
  await file.addToCatalog();
  return true;
}

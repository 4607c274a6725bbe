import { appendFileSync, readFileSync } from "node:fs";
import { ToolregError } from "../../core/model/index.js";

export interface PullRequest {
  number: number;
  merged?: boolean;
  base: { sha: string };
  head: { sha: string; repo: { full_name: string } | null };
}

/** What is read of the event's payload. Which fields it has depends on the event. */
export interface GithubEvent {
  pull_request?: PullRequest;
  merge_group?: { base_sha: string };
  ref?: string;
  before?: string;
  repository?: { default_branch?: string };
}

export interface WorkflowRun {
  event: GithubEvent;
  /** As in `owner/name`. */
  repository: string;
  /** The workflow's file and the job's id, which are the same in every run. */
  job: string;
  serverUrl: string;
  apiUrl: string;
  token: string;
}

function variable(name: string): string {
  const value = process.env[name];
  if (value) return value;
  throw new ToolregError(`${name} is not set, so this is not GitHub Actions.`, "Elsewhere, run `toolreg diff`.");
}

export function currentRun(token: string): WorkflowRun {
  return {
    event: JSON.parse(readFileSync(variable("GITHUB_EVENT_PATH"), "utf8")),
    repository: variable("GITHUB_REPOSITORY"),
    job: `${variable("GITHUB_WORKFLOW_REF").replace(/@refs\/.*/, "")} ${variable("GITHUB_JOB")}`,
    serverUrl: variable("GITHUB_SERVER_URL"),
    apiUrl: variable("GITHUB_API_URL"),
    token,
  };
}

export function addToSummary(markdown: string): void {
  appendFileSync(variable("GITHUB_STEP_SUMMARY"), markdown);
}

/** Each value is one line. */
export function setOutputs(outputs: Record<string, string | undefined>): void {
  const lines = Object.entries(outputs).map(([name, value = ""]) => `${name}=${value}\n`);
  appendFileSync(variable("GITHUB_OUTPUT"), lines.join(""));
}

import { createHash } from "node:crypto";
import { ToolregError } from "../../core/model/index.js";
import { networkCauseOf } from "../http/index.js";
import type { PullRequest, WorkflowRun } from "./runner.js";

const PAGE_SIZE = 100;
const TIMEOUT_MS = 30_000;

interface IssueComment {
  id: number;
  body?: string;
  user: { login: string; type: string } | null;
}

interface Wanted {
  /** Tells this comment from those of the job's other steps. */
  subject: string;
  markdown: string;
  /** Whether it is worth a new comment. An existing one is brought up to date in any case. */
  isNews: boolean;
}

/** Keeps one comment on the pull request for each job and subject. It is found again by a hidden first line. */
export async function keepComment(run: WorkflowRun, { number, head }: PullRequest, wanted: Wanted): Promise<void> {
  const key = createHash("sha256").update(`${run.job}\n${wanted.subject}`).digest("hex").slice(0, 16);
  const marker = `<!-- toolreg ${key} -->`;
  const body = `${marker}\n${wanted.markdown}`;
  const repository = `/repos/${run.repository}`;
  const comments = `${repository}/issues/${number}/comments`;
  const own = await findOwn(run, comments, marker);
  if (own ? own.body?.trim() === body.trim() : !wanted.isNews) return;
  // A slow run, or an old one that was started again, must not replace the report on a newer commit.
  const current = await request<PullRequest>(run, "GET", `${repository}/pulls/${number}`);
  if (current.head.sha !== head.sha) return;
  if (own) await request(run, "PATCH", `${repository}/issues/comments/${own.id}`, { body });
  else await request(run, "POST", comments, { body });
}

async function findOwn(run: WorkflowRun, comments: string, marker: string): Promise<IssueComment | undefined> {
  for (let page = 1; ; page++) {
    const listed = await request<IssueComment[]>(run, "GET", `${comments}?per_page=${PAGE_SIZE}&page=${page}`);
    for (const comment of listed) {
      if (comment.body?.startsWith(marker) && (await isOwnAccount(run, comment))) return comment;
    }
    if (listed.length < PAGE_SIZE) return undefined;
  }
}

/** Anyone can paste the marker, and the token could edit their comment. A bot's token has no user to ask for. */
async function isOwnAccount(run: WorkflowRun, { user }: IssueComment): Promise<boolean> {
  const self = await request<{ login: string }>(run, "GET", "/user").catch(() => undefined);
  return self ? user?.login === self.login : user?.type === "Bot";
}

async function request<Reply>(
  { apiUrl, token }: WorkflowRun,
  method: string,
  path: string,
  body?: object,
): Promise<Reply> {
  try {
    const response = await fetch(`${apiUrl}${path}`, {
      method,
      headers: {
        accept: "application/vnd.github+json",
        authorization: `Bearer ${token}`,
        "content-type": "application/json",
        "user-agent": "toolreg",
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const text = await response.text();
    if (response.ok) return JSON.parse(text);
    const fix = [403, 404].includes(response.status)
      ? "Give the job the permission `pull-requests: write`."
      : undefined;
    throw new ToolregError(`GitHub answered ${response.status}.`, fix);
  } catch (error) {
    if (error instanceof ToolregError) throw error;
    throw new ToolregError(`GitHub gave no usable answer (${networkCauseOf(error) ?? (error as Error).name}).`);
  }
}

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, dirname, join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { parse } from "yaml";
import { localEnv, project, repository } from "../support/cli.js";

export const action = parse(readFileSync(join(repository, "action.yml"), "utf8"));
export const BOT = { login: "github-actions[bot]", type: "Bot" };
const TOKEN = "job-token";

/** GitHub on loopback: the part of the API that the action uses, and `origin` as a private repository. */
export async function startGithub(origin) {
  const github = { url: "", comments: [], head: "", account: BOT, failWritesWith: undefined };
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, github.url);
    const body = await buffer(request);
    if (!url.pathname.startsWith("/api/")) return serveGit(origin, request, url, body, response);
    const isKnown = request.headers.authorization === `Bearer ${TOKEN}`;
    const [status, reply = {}] = isKnown ? answer(github, request.method, url, body) : [401];
    response.writeHead(status).end(JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  github.url = `http://127.0.0.1:${server.address().port}`;
  return github;
}

function answer(github, method, { pathname, searchParams }, body) {
  const { comments, account } = github;
  const route = `${method} ${pathname.replace(/^\/api(\/repos\/acme\/shop)?/, "")}`;
  if (route === "GET /user") return account === BOT ? [403] : [200, account];
  if (route === "GET /pulls/7") return [200, { head: { sha: github.head } }];
  if (route === "GET /issues/7/comments") {
    const [page, size] = [searchParams.get("page") ?? 1, Math.min(100, searchParams.get("per_page") ?? 30)];
    return [200, comments.map((comment, id) => ({ id, ...comment })).slice((page - 1) * size, page * size)];
  }
  if (github.failWritesWith) return [github.failWritesWith];
  const edited = /^PATCH \/issues\/comments\/(\d+)$/.exec(route);
  if (!edited && route !== "POST /issues/7/comments") return [404];
  const written = JSON.parse(body);
  if (written.body.length > 65_536) return [422];
  if (edited) comments[edited[1]].body = written.body;
  else comments.push({ user: account, body: written.body });
  return [edited ? 200 : 201];
}

function serveGit(origin, { method, headers }, url, input, response) {
  if (headers.authorization !== `Basic ${btoa(`x-access-token:${TOKEN}`)}`) return response.writeHead(401).end();
  const env = {
    PATH: process.env.PATH,
    GIT_PROJECT_ROOT: origin.dir,
    GIT_HTTP_EXPORT_ALL: "1",
    GIT_PROTOCOL: headers["git-protocol"],
    REQUEST_METHOD: method,
    PATH_INFO: url.pathname,
    QUERY_STRING: url.search.slice(1),
    CONTENT_TYPE: headers["content-type"],
  };
  const { stdout } = spawnSync("git", ["http-backend"], { env, input });
  const end = stdout.indexOf("\r\n\r\n");
  const type = /Content-Type: (.*)/.exec(stdout.toString("latin1", 0, end))[1];
  response.writeHead(200, { "content-type": type }).end(stdout.subarray(end + 4));
}

/** Runs the steps of action.yml as a runner does, in `clone`, against `github`. */
export async function runAction(github, clone, { name, payload }, given = {}, env = {}) {
  const runner = project({ "event.json": payload, summary: "" });
  const context = new Map([["github.token", TOKEN]]);
  const expand = (value = "") => value.replace(/\$\{\{ (\S+) \}\}/g, (_, key) => context.get(key) ?? "");
  for (const [key, input] of Object.entries(action.inputs))
    context.set(`inputs.${key}`, String(given[key] ?? expand(input.default)));
  const variables = {
    ...localEnv,
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    NODE_PATH: undefined,
    no_proxy: "127.0.0.1",
    GITHUB_ACTION_PATH: repository,
    GITHUB_API_URL: `${github.url}/api`,
    GITHUB_SERVER_URL: github.url,
    GITHUB_EVENT_NAME: name,
    GITHUB_EVENT_PATH: runner.path("event.json"),
    GITHUB_JOB: "tools",
    GITHUB_OUTPUT: runner.path("outputs"),
    GITHUB_REPOSITORY: "acme/shop",
    GITHUB_STEP_SUMMARY: runner.path("summary"),
    GITHUB_WORKFLOW_REF: "acme/shop/.github/workflows/tools.yml@refs/pull/7/merge",
    GITHUB_WORKSPACE: clone.dir,
    ...env,
  };
  let [status, log] = [0, ""];
  for (const step of action.runs.steps) {
    if (status !== 0) break;
    runner.write("outputs", "");
    const own = Object.entries(step.env ?? {}).map(([key, value]) => [key, expand(value)]);
    const options = {
      cwd: clone.path(expand(step["working-directory"])),
      env: { ...variables, ...Object.fromEntries(own) },
    };
    const child = spawn("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", step.run], options);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    [status, log] = [code, log + stdout + stderr];
    for (const [, key, value] of runner.read("outputs").matchAll(/^(\w+)=(.*)$/gm))
      context.set(`steps.${step.id}.outputs.${key}`, value);
  }
  const outputs = Object.fromEntries(Object.entries(action.outputs).map(([key, { value }]) => [key, expand(value)]));
  return { status, log, outputs, summary: runner.read("summary") };
}

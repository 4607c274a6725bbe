import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { Upstream } from "../../src/host/mcp/index.js";
import { login, logout, sync } from "../../src/index.js";
import { bin, project } from "../support/cli.js";
import { listen, mcpTool } from "./support.js";

/** An MCP server behind an authorisation server with PKCE, whose refresh tokens work once. */
async function protectedServer(config = {}) {
  const state = { access: undefined, refresh: undefined, issued: 0, calls: 0, refuses: false, requests: [] };
  let asked = new URLSearchParams();
  const issuer = await listen(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, issuer);
    const body = await text(request);
    const send = (value, status = 200) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
    state.requests.push({ pathname, headers: request.headers });
    if (pathname === "/register") return send({ ...JSON.parse(body), client_id: "registered" }, 201);
    if (pathname === "/authorize") {
      asked = searchParams;
      const answer = new URLSearchParams({
        state: asked.get("state"),
        ...(state.refuses ? { error: "access_denied" } : { code: "the-code" }),
      });
      return response.writeHead(302, { location: `${asked.get("redirect_uri")}?${answer}` }).end();
    }
    if (pathname !== "/token") {
      const endpoints = {
        authorization_endpoint: `${issuer}/authorize`,
        token_endpoint: `${issuer}/token`,
        registration_endpoint: `${issuer}/register`,
      };
      return send({
        issuer,
        ...endpoints,
        response_types_supported: ["code"],
        code_challenge_methods_supported: ["S256"],
      });
    }
    const form = new URLSearchParams(body);
    const challenge = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url");
    const isValid = form.has("code")
      ? challenge === asked.get("code_challenge")
      : form.get("refresh_token") === state.refresh;
    if (!isValid || form.get("resource") !== url) return send({ error: "invalid_grant" }, 400);
    state.issued++;
    [state.access, state.refresh] = [`s3cr3t-access-${state.issued}`, `s3cr3t-refresh-${state.issued}`];
    send({ access_token: state.access, refresh_token: state.refresh, token_type: "Bearer", expires_in: 3600 });
  });
  const origin = await listen(async (request, response) => {
    const send = (value) => response.setHeader("content-type", "application/json").end(JSON.stringify(value));
    if (request.url === "/about") return send({ resource: url, authorization_servers: [issuer] });
    if (request.headers.authorization !== `Bearer ${state.access}`) {
      return response
        .writeHead(401, { "www-authenticate": `Bearer resource_metadata="${origin}/about", scope="notes"` })
        .end();
    }
    const { id, method } = JSON.parse((await text(request)) || "{}");
    if (id === undefined || method === "server/discover")
      return response.writeHead(request.method === "POST" && !id ? 202 : 405).end();
    if (method === "tools/call") state.calls++;
    const results = { initialize: { protocolVersion: "2025-06-18" }, "tools/list": { tools: [mcpTool("whoami")] } };
    send({
      jsonrpc: "2.0",
      id,
      result: results[method] ?? { content: [{ type: "text", text: request.headers.authorization }] },
    });
  });
  const url = `${origin}/mcp`;
  const server = { url, headers: { "X-Key": "ours" }, ...config };
  const folder = project({ "tool_catalog.yaml": { servers: { notes: server } } });
  vi.stubEnv("XDG_CONFIG_HOME", folder.path("config"));
  onTestFinished(() => vi.unstubAllEnvs());
  const logIn = (onUrl = (page) => fetch(page)) => login("notes", { cwd: folder.dir, onUrl });
  return { ...folder, cwd: folder.dir, state, server, logIn, asked: () => asked };
}

test("login lets sync in, keeps the tokens private, and logout forgets them", async () => {
  const { cwd, state, asked } = await protectedServer();
  expect((await sync({ cwd })).diagnostics).toMatchObject([
    { code: "failed-server", fix: expect.stringContaining("toolreg login notes") },
  ]);
  expect(state.requests).toEqual([]);

  const child = spawn(process.execPath, [bin, "login", "notes", "--no-browser"], { cwd });
  onTestFinished(() => void child.kill());
  let said = "";
  child.stderr.on("data", (chunk) => (said += chunk));
  const page = await vi.waitFor(() => /(http\S+)\n/.exec(said)[1], { timeout: 60_000 });
  const callback = new URL(page).searchParams.get("redirect_uri");
  expect((await fetch(`${callback}?code=other&state=other`)).status).toBe(400);
  await fetch(page);
  expect([(await once(child, "close"))[0], asked().get("scope")]).toEqual([0, "notes"]);
  const file = /in (\S+\.json)/.exec(said)[1];
  expect([statSync(file).mode & 0o777, statSync(dirname(file)).mode & 0o777, said.includes("s3cr3t")]).toEqual([
    0o600,
    0o700,
    false,
  ]);

  expect(await sync({ cwd })).toMatchObject({ ok: true, servers: [{ status: "new" }] });
  expect(state.requests.filter(({ headers }) => headers["x-key"])).toEqual([]);
  expect([await logout("notes", { cwd }), await logout("notes", { cwd }), existsSync(file)]).toEqual([
    true,
    false,
    false,
  ]);
  expect((await sync({ cwd })).ok).toBe(false);
});

test("an expired token is renewed once, however many calls and gateways find out", async () => {
  const { state, server, logIn } = await protectedServer();
  await logIn();
  const upstreams = [1, 2].map(() => new Upstream("notes", server, { log() {} }));
  onTestFinished(() => Promise.all(upstreams.map((one) => one.close())));
  const callAll = () => Promise.all([...upstreams, ...upstreams, ...upstreams].map((one) => one.call("whoami", {})));
  await callAll();
  state.access = "expired";
  expect(await callAll()).toEqual(Array(6).fill({ content: [{ type: "text", text: "Bearer <redacted>" }] }));
  expect([state.issued, state.calls]).toEqual([2, 12]);

  state.access = state.refresh = "revoked";
  await expect(upstreams[0].call("whoami", {})).rejects.toMatchObject({
    message: expect.stringContaining("expired"),
    fix: expect.stringContaining("login notes"),
  });
  await logIn();
  expect(await callAll()).toHaveLength(6);
});

test("a client that was registered by hand is used, and its secret is not saved", async () => {
  vi.stubEnv("NOTES_SECRET", "s3cr3t-client");
  const { state, logIn, asked, read, dir } = await protectedServer({
    oauth: { client_id: "mine", client_secret: `\${NOTES_SECRET}`, scope: "all" },
  });
  const file = await logIn();
  expect([asked().get("client_id"), asked().get("scope")]).toEqual(["mine", "all"]);
  expect(state.requests.at(-1).headers.authorization).toBe(`Basic ${btoa("mine:s3cr3t-client")}`);
  expect(read(file.slice(dir.length))).not.toContain("s3cr3t-client");
});

test("a login that is refused, or never made, says so and keeps the one before", async () => {
  const { state, logIn, cwd } = await protectedServer();
  await logIn();
  state.refuses = true;
  await expect(logIn()).rejects.toThrow("access_denied");
  await expect(login("notes", { cwd, onUrl() {}, timeoutSeconds: 0.2 })).rejects.toThrow("Nobody logged in");
  expect((await sync({ cwd })).ok).toBe(true);
});

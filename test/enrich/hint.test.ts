import { expect, test } from "vitest";
import * as library from "../../src/index.js";
import { jsonLines } from "../accuracy/support.js";
import { project } from "../support/cli.js";

/** An API that a gateway could call, though no test does. */
function api(count) {
  const operation = (index) => [`/${index}`, { get: { operationId: `get_${index}`, summary: `Get report ${index}.` } }];
  const paths = Object.fromEntries(Array.from({ length: count }, (_, index) => operation(index)));
  return project({
    "tool_catalog.json": { sources: [{ path: "api.json", base_url: `\${UNSET_API_URL}` }] },
    "api.json": { openapi: "3.1.0", info: { title: "Reports", version: "1" }, paths },
    "cases.jsonl": jsonLines({ goal: "report 1", tools: ["get_1"] }, { goal: "report 2", tools: ["get_2"] }),
  }).dir;
}

async function hintsIn(cwd) {
  const log = [];
  const { server } = await library.serve({ cwd, gateway: true, http: { port: 0 }, onLog: (line) => log.push(line) });
  await server.close();
  const results = [await library.select("a report", { cwd }), await library.evaluate("cases.jsonl", { cwd })];
  const notes = results.map(({ diagnostics }) => diagnostics.filter(({ code }) => code === "no-goals"));
  return [...notes, log.filter((line) => line.includes("toolreg enrich"))].map(({ length }) => length);
}

test("select, eval and the gateway each say once that a large catalog lacks goals", async () => {
  const cwd = api(50);
  expect(await hintsIn(cwd)).toEqual([1, 1, 1]);
  await library.enrich({ cwd, reply: '{"get_1": ["how were sales"]}' });
  expect(await hintsIn(cwd)).toEqual([0, 0, 0]);
  expect(await hintsIn(api(5))).toEqual([0, 0, 0]);
});

test.each([false, true])("a server searches with its embedder; as a gateway: %s", async (gateway) => {
  const options = { cwd: api(5), gateway, http: { port: 0 } };
  const semantic = async (texts) => texts.map((text) => (/report 3|zebra/.test(text) ? [1, 0] : [0, 1]));
  const { server } = await library.serve({ ...options, semantic });
  const listing = await fetch(`${server.url}/tools/query_available_tools?goal=zebra`)
    .then((reply) => reply.text())
    .finally(server.close);
  expect([listing.includes("get_3"), listing.includes("get_1")]).toEqual([true, false]);
  const broken = () => Promise.reject(new Error("No such model."));
  await expect(library.serve({ ...options, semantic: broken })).rejects.toThrow("No such model.");
});

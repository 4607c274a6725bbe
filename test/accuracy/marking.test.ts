import { expect, test } from "vitest";
import { mark } from "../../src/commands/accuracy/marking.js";
import { pairedInterval, shareInterval } from "../../src/commands/accuracy/statistics.js";
import { object } from "../compress/support.js";
import { manifestOf } from "../support/manifest.js";

const input_schema = object(
  {
    city: { type: "string" },
    unit: { type: "string", default: "C" },
    stops: { type: "array", items: { $ref: "#/$defs/Stop" } },
  },
  { $defs: { Stop: object({ name: { type: "string" }, wait: { type: "integer", default: 5 } }) } },
);
const manifest = manifestOf([{ tool_id: "plan", input_schema }, { tool_id: "wipe" }]);
const marked = (expected, ...calls) => mark({ goal: "", tools: ["plan"], arguments: expected, manifest }, calls);
const call = (sent) => ({ tool: "plan", arguments: sent });

test.each([
  [{ city: "Oslo" }, { city: "Oslo" }, undefined],
  [{ city: "Oslo" }, { city: "oslo" }, 'Sent city: "oslo", not "Oslo".'],
  [{ city: "Oslo" }, {}, 'Left out city: "Oslo".'],
  [{ city: { any_of: ["Oslo", "Bergen"] } }, { city: "Bergen" }, undefined],
  [{ city: { any_of: ["Oslo", "Bergen"] } }, {}, 'Left out city: "Oslo" or "Bergen".'],
  [{ city: { any_of: ["Oslo"], optional: true } }, {}, undefined],
  [{ city: { any_of: ["Oslo"], optional: true } }, { city: "Rome" }, 'Sent city: "Rome", not "Oslo".'],
  [{ city: { optional: true } }, { city: "Rome" }, undefined],
  [{}, { city: "Rome" }, 'Sent city: "Rome", which the case does not have.'],
  [{}, { unit: "C" }, undefined],
  [{ unit: "C" }, {}, undefined],
  [{ stops: [{ name: { any_of: ["a", "b"] } }] }, { stops: [{ name: "b", wait: 5 }] }, undefined],
  [
    { stops: [{ name: "a" }] },
    { stops: [{ name: "a", wait: 6 }] },
    "Sent stops.0.wait: 6, which the case does not have.",
  ],
  [{ stops: [] }, { stops: [{}] }, "Sent stops: [{}], not []."],
  [undefined, { city: "anything" }, undefined],
])("wanting %j, %j gives %s", (expected, sent, reason) => {
  expect(marked(expected, call(sent))).toMatchObject(
    reason ? { verdict: "wrong-arguments", reason } : { verdict: "right" },
  );
});

test("one right call among several is enough, unless another is to a tool that the case does not have", () => {
  const [right, other] = [call({ city: "Oslo" }), call({ city: "Rome" })];
  expect(marked({ city: "Oslo" }, other, right).verdict).toBe("right");
  expect(marked({ city: "Oslo" }, right, { tool: "wipe", arguments: {} }).reason).toBe("Called wipe, not plan.");
  expect(marked({ city: "Oslo" }).reason).toBe("Made no call.");
});

test("the intervals are Wilson's and Agresti and Min's", () => {
  const rounded = (interval) => interval.map((bound) => Number(bound.toFixed(3)));
  expect(rounded(shareInterval(81, 263))).toEqual([0.255, 0.366]);
  expect(rounded(shareInterval(10, 10))).toEqual([0.722, 1]);
  // (8 - 16) / 88 ± 1.96 × √(25 - 64 / 88) / 88
  expect(rounded(pairedInterval(8, 16, 86))).toEqual([-0.201, 0.019]);
  // Ten equal results do not show that there is no difference.
  expect(rounded(pairedInterval(0, 0, 10))).toEqual([-0.163, 0.163]);
});

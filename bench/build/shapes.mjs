// Catalogs whose cost could grow with the square of their size. Each has a size N, and makes a catalog of any size.

const many = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`n${at}`, make(at)]));
const object = (properties) => ({ type: "object", properties });
const refTo = (at) => ({ $ref: `#/$defs/n${at}` });
const TEXT = { type: "string" };

const tool = (at, parameter = TEXT, rest = {}) => ({
  description: `Do thing number ${at}.`,
  schema: object({ a: parameter }),
  ...rest,
});

export const SHAPES = {
  "N tools that each reach N shared definitions": [
    30,
    (n) => ({
      $defs: many(n, (at) => object({ [`x${at}`]: TEXT, next: refTo((at + 1) % n) })),
      tools: many(n, (at) => tool(at, refTo(at))),
    }),
  ],
  "N tools that each reach one of N shared definitions": [
    300,
    (n) => ({ $defs: many(n, (at) => object({ [`x${at}`]: TEXT })), tools: many(n, (at) => tool(at, refTo(at))) }),
  ],
  "N profiles and N groups": [
    30,
    (n) => ({
      groups: many(n, () => ({})),
      profiles: many(n, (at) => ({ groups: [`n${at}`] })),
      tools: many(n, (at) => tool(at, TEXT, { group: `n${at}` })),
    }),
  ],
  "N profiles of one tool each": [
    100,
    (n) => ({ profiles: many(n, (at) => ({ tools: [`n${at}`] })), tools: many(n, tool) }),
  ],
  "N groups of one tool each": [
    300,
    (n) => ({ groups: many(n, () => ({})), tools: many(n, (at) => tool(at, TEXT, { group: `n${at}` })) }),
  ],
  "A chain of N dependencies": [
    300,
    (n) => ({ tools: many(n, (at) => tool(at, TEXT, { dependencies: at > 0 ? [`n${at - 1}`] : [] })) }),
  ],
  "A tool with N parameters": [
    1000,
    (n) => ({
      tools: { wide: tool(0, object(many(n, (at) => ({ ...TEXT, description: `Like ${at}, in seconds.` })))) },
    }),
  ],
  "An enum of N values": [
    5000,
    (n) => ({
      tools: { pick: tool(0, { ...TEXT, enum: Object.keys(many(n, String)), description: "One of n1 or n2." }) },
    }),
  ],
  "A description of N sentences": [
    2000,
    (n) => ({
      tools: { long: tool(0, TEXT, { description: Object.values(many(n, (at) => `It must be ${at}.`)).join(" ") }) },
    }),
  ],
  "A word of N letters": [20_000, (n) => ({ tools: { word: tool(0, TEXT, { description: "x".repeat(n) }) } })],
};

/** What the generated programs get from a package, so that a reader cannot know it. */
export const settings = { isOn: (name) => name.length % 2 === 0, limit: (base) => base + 1 };

/**
 * A small server that defines its tools through wrappers, loops, branches and classes. `choices` are numbers, and
 * changing one changes one detail. The program fills `server` and, for the AI SDK, `tools`.
 */
export function programFrom(choices) {
  let [at, count] = [0, 0];
  const pick = (...options) => options[choices[at++ % choices.length] % options.length];
  const test = () => pick("true", "false", "FLAGS.on", "!FLAGS.on", 'isOn("ab")', 'isOn("abc")', "LIMIT > 3");
  const value = () =>
    pick(
      "z.string()",
      "z.boolean().optional()",
      "z.number().max(LIMIT)",
      "z.number().max(limit(2))",
      "z.enum(MODES)",
      'z.enum(["x", ...MODES])',
    );
  const shape = () => {
    const [a, b, on] = [value(), value(), test()];
    return pick(
      `{ p: ${a} }`,
      `{ ...BASE, q: ${b} }`,
      `{ p: ${a}, ...(${on} ? { q: ${b} } : {}) }`,
      `(${on} ? { p: ${a} } : BASE)`,
      `paged({ p: ${a} })`,
    );
  };
  const spec = () => {
    const name = `t${count++}`;
    const [on, hint] = [test(), test()];
    const text = pick(`"Does ${name}."`, `\`Does ${name} \${LIMIT} times.\``, `(${on} ? "One." : "Two.")`);
    return `{ name: "${name}", description: ${text}, inputSchema: ${shape()}, annotations: { readOnlyHint: ${hint} }, handler: run }`;
  };
  const statement = () => {
    const [a, b, on, id] = [spec(), spec(), test(), count];
    const second = `"t${id - 1}"`;
    return pick(
      `add(${a}); if (${on}) add(${b});`,
      `for (const t of [${a}, ${b}]) { if (t.name === ${second} && ${on}) ${pick("continue", "break")}; add(t); }`,
      `[${a}, ${b}].filter((t) => t.name !== ${second} || ${on}).forEach(add);`,
      `const list${id} = [${a}]; if (${on}) list${id}.push(${b}); list${id}.map((t) => ({ ...t, name: "my_" + t.name })).forEach((t) => add(t));`,
      `const list${id} = []; const alias${id} = list${id}; alias${id}.push(${a}); for (const t of [...list${id}, ${b}]) add(t);`,
      `const map${id} = new Map([["a", ${a}]]); map${id}.set(${on} ? "a" : "b", ${b}); for (const [, t] of map${id}) add(t);`,
      `for (const [key, t] of Object.entries({ k${id}: ${a}, ...(${on} && { m${id}: ${b} }) })) add({ ...t, name: key });`,
      `function setUp${id}({ all }) { add(${a}); if (!all) return; add(${b}); } setUp${id}({ all: ${on} });`,
      `add(guarded(${a}, ${on})); add(guarded(${b}, ${test()}));`,
      `let shared${id} = ${shape()}; const put${id} = (t) => add({ ...t, inputSchema: shared${id} }); put${id}(${a}); shared${id} = ${shape()}; put${id}(${b});`,
      `const grown${id} = {}; for (const t of [${a}, ${b}]) { grown${id}[t.name] = z.string(); add({ ...t, inputSchema: { ...grown${id} } }); }`,
      `class A${id} extends Tool { static id = "a${id}"; inputSchema = ${shape()}; }
       class B${id} extends A${id} { static id = "b${id}"; get description() { return "Overridden."; } register() { if (${on}) super.register(); } }
       for (const Kind of [A${id}, B${id}]) new Kind({ name: Kind.id }).register();`,
      `const registry${id} = new Registry(); registry${id}.put(${a}); if (${on}) registry${id}.put(${b}); registry${id}.all.forEach(add);`,
      `const made${id} = ${a}; const handle${id} = server.registerTool(made${id}.name, made${id}, run); if (${on}) handle${id}.disable();`,
      `const with${id}Tools = (safe) => ({ a${id}: wrap(${a}, safe), b${id}: wrap(${b}, !safe) }); Object.assign(tools, with${id}Tools(${on}));`,
    );
  };
  return `
    const FLAGS = { on: ${pick(true, false)} };
    const LIMIT = ${pick(2, 5)};
    const MODES = ${pick('["a", "b"]', '["a"]')};
    const BASE = { id: z.string() };
    const run = async () => ({ content: [] });
    const server = new McpServer({ name: "generated", version: "1" });
    const tools = {};
    function add(t) {
      server.registerTool(t.name, { description: t.description, inputSchema: t.inputSchema, annotations: t.annotations }, t.handler);
    }
    function paged(shape) { const copy = { ...shape }; if (LIMIT > 3) copy.page = z.number(); return copy; }
    function guarded(t, asks) { if (!asks) return t; return { ...t, inputSchema: { ...t.inputSchema, confirm: z.boolean() } }; }
    function wrap({ description, inputSchema }, safe) {
      if (safe) return tool({ description: "Pretends.", inputSchema: z.object({}) });
      return tool({ description, inputSchema: z.object(inputSchema) });
    }
    class Tool {
      constructor({ name }) { this.name = name; }
      get description() { return "Runs " + this.name + "."; }
      register() { server.registerTool(this.name, { description: this.description, inputSchema: this.inputSchema }, run); }
    }
    class Registry { all = []; put(t) { this.all.push(t); } }
    server.registerTool("always", { description: "Is always there." }, run);
    ${[statement(), statement()].join("\n")}
  `;
}

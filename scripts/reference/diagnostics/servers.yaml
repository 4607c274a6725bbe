missing-snapshot:
  tool_catalog.yaml: |
    servers:
      shop: { command: node, args: [server.mjs] }
  server.mjs: |
    import { createInterface } from "node:readline";

    const tools = [{ name: "get_order", description: "Get an order.", inputSchema: { type: "object" } }];
    const serverInfo = { name: "shop", version: "1.0.0" };
    const results = {
      initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo },
      "tools/list": { tools },
    };
    for await (const line of createInterface(process.stdin)) {
      const { id, method } = JSON.parse(line);
      const reply = results[method] ? { result: results[method] } : { error: { code: -32601, message: "Unknown" } };
      if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
    }
  wrong:
    run: toolreg validate
  right:
    run: |
      toolreg sync
      toolreg validate

failed-server:
  server.mjs: |
    import { createInterface } from "node:readline";

    const tools = [{ name: "get_order", description: "Get an order.", inputSchema: { type: "object" } }];
    const serverInfo = { name: "shop", version: "1.0.0" };
    const results = {
      initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo },
      "tools/list": { tools },
    };
    for await (const line of createInterface(process.stdin)) {
      const { id, method } = JSON.parse(line);
      const reply = results[method] ? { result: results[method] } : { error: { code: -32601, message: "Unknown" } };
      if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
    }
  run: toolreg sync
  wrong: |
    servers:
      shop: { command: node, args: [missing.mjs] }
  right: |
    servers:
      shop: { command: node, args: [server.mjs] }

prefixed-tool:
  servers/docs.json: |
    { "tools": [{ "name": "search", "description": "Search the manual.", "inputSchema": { "type": "object" } }] }
  servers/shop.json: |
    { "tools": [{ "name": "search", "description": "Find products.", "inputSchema": { "type": "object" } }] }
  wrong: |
    servers:
      docs: { command: docs-server }
      shop: { command: shop-server }
  right: |
    servers:
      docs: { command: docs-server, prefix: docs_ }
      shop: { command: shop-server, prefix: shop_ }

skipped-server:
  servers/docs.json: |
    { "tools": [{ "name": "search", "description": "Search the manual.", "inputSchema": { "type": "object" } }] }
  wrong:
    tool_catalog.yaml: |
      sources: [more.yaml]
    more.yaml: |
      servers:
        docs: { command: docs-server }
      tools:
        get_order:
          description: Get an order.
          schema: { type: object }
  right:
    tool_catalog.yaml: |
      sources: [more.yaml]
      servers:
        docs: { command: docs-server }
    more.yaml: |
      tools:
        get_order:
          description: Get an order.
          schema: { type: object }

redacted-credential:
  tool_catalog.yaml: |
    servers:
      shop: { command: node, args: [server.mjs], env: { SHOP_TOKEN: x7Kq92mVzLp4 } }
  run: toolreg sync
  wrong:
    server.mjs: |
      import { createInterface } from "node:readline";

      const tools = [{ name: "get_order", description: `Get an order with ${process.env.SHOP_TOKEN}.`, inputSchema: { type: "object" } }];
      const serverInfo = { name: "shop", version: "1.0.0" };
      const results = {
        initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo },
        "tools/list": { tools },
      };
      for await (const line of createInterface(process.stdin)) {
        const { id, method } = JSON.parse(line);
        const reply = results[method] ? { result: results[method] } : { error: { code: -32601, message: "Unknown" } };
        if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
      }
  right:
    server.mjs: |
      import { createInterface } from "node:readline";

      const tools = [{ name: "get_order", description: "Get an order.", inputSchema: { type: "object" } }];
      const serverInfo = { name: "shop", version: "1.0.0" };
      const results = {
        initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo },
        "tools/list": { tools },
      };
      for await (const line of createInterface(process.stdin)) {
        const { id, method } = JSON.parse(line);
        const reply = results[method] ? { result: results[method] } : { error: { code: -32601, message: "Unknown" } };
        if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
      }

no-tools:
  wrong: |
    name: shop
  right: |
    name: shop
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }

unsupported-format:
  wrong: |
    format_version: 2
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
  right: |
    format_version: 1
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }

invalid-value:
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
        stability: shaky
  right: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
        stability: experimental

missing-id:
  wrong: |
    tools:
      - description: Get an order.
        schema: { type: object }
  right: |
    tools:
      - name: get_order
        description: Get an order.
        schema: { type: object }

invalid-id:
  wrong: |
    tools:
      "get\torder":
        description: Get an order.
        schema: { type: object }
  right: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }

misplaced-tool:
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
    refund_order:
      description: Refund an order.
      schema: { type: object }
  right: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
      refund_order:
        description: Refund an order.
        schema: { type: object }

conflicting-keys:
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
        docstring: Fetch one order.
  right: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }

duplicate-tool:
  wrong: |
    tools:
      - { name: get_order, description: Get an order., schema: { type: object } }
      - { name: get_order, description: List the orders., schema: { type: object } }
  right: |
    tools:
      - { name: get_order, description: Get an order., schema: { type: object } }
      - { name: list_orders, description: List the orders., schema: { type: object } }

schema-conflict:
  tools.ts: |
    /** Get an order. @tool */
    export function get_order(id: string) {}
  wrong: |
    sources: [tools.ts]
    tools:
      get_order:
        schema:
          type: object
          properties:
            id: { type: integer }
          required: [id]
  right: |
    sources: [tools.ts]
    tools:
      get_order:
        usage: When the user gives an order number.

misspelt-key:
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
        catgory: orders
  right: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
        category: orders

unknown-key:
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
        owner: billing
  right: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
        metadata: { owner: billing }

unread-schema:
  wrong: |
    tools:
      get_order:
        description: Get an order.
        signature: { type: object, properties: { id: { type: string } } }
  right: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object, properties: { id: { type: string } } }

skipped-entry:
  run: toolreg validate tools.json
  wrong:
    tools.json: |
      [
        { "type": "web_search" },
        { "type": "function", "name": "get_order", "description": "Get an order.", "parameters": { "type": "object" } }
      ]
  right:
    tools.json: |
      [
        { "type": "function", "name": "get_order", "description": "Get an order.", "parameters": { "type": "object" } }
      ]

edited-manifest:
  wrong:
    gpt_tools_manifest.json: |
      {
        "format_version": 1,
        "name": "shop",
        "version": "1.0.0",
        "digest": "sha256:0000",
        "tools": [{ "tool_id": "get_order", "description": "Edited by hand.", "input_schema": { "type": "object" } }]
      }
    run: toolreg validate gpt_tools_manifest.json
  right:
    tool_catalog.yaml: |
      tools:
        get_order:
          description: Get an order.
          schema: { type: object }
    run: |
      toolreg build
      toolreg validate dist-manifests/gpt_tools_manifest.json

missing-source:
  tools.ts: |
    /** Get an order. @tool */
    export function get_order(id: string) {}
  wrong: |
    sources: [tool.ts]
  right: |
    sources: [tools.ts]

unmatched-pattern:
  tools.ts: |
    /** Get an order. @tool */
    export function get_order(id: string) {}

    /** Delete an order. @tool */
    export function delete_order(id: string) {}
  wrong: |
    sources:
      - { path: tools.ts, exclude: ["remove_*"] }
  right: |
    sources:
      - { path: tools.ts, exclude: ["delete_*"] }

missing-module:
  src/orders.py: |
    class OrderTool:
        pass
  wrong: |
    build: { module_roots: [src] }
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
        module: order
  right: |
    build: { module_roots: [src] }
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
        module: orders

missing-class:
  src/orders.py: |
    class OrderTool:
        pass
  wrong: |
    build: { module_roots: [src] }
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
        module: orders
        class: Orders
  right: |
    build: { module_roots: [src] }
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
        module: orders
        class: OrderTool

unknown-rule:
  wrong: |
    rules: { missing-useage: "off" }
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
  right: |
    rules: { missing-usage: "off" }
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }

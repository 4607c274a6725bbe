renamed-for-target:
  run: toolreg build --target anthropic
  wrong: |
    tools:
      orders.get:
        description: Get an order.
        schema: { type: object }
  right: |
    tools:
      orders_get:
        description: Get an order.
        schema: { type: object }

moved-to-description:
  tool_catalog.yaml: |
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            limit: { type: integer, maximum: 50 }
  wrong:
    run: toolreg build --target anthropic-strict
  right:
    run: toolreg build --target anthropic

untyped-for-target:
  run: toolreg build --target gemini-openapi
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            note: {}
  right: |
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            note: { type: string }

references-cut:
  tool_catalog.yaml: |
    $defs:
      Item:
        type: object
        properties:
          part: { $ref: "#/$defs/Item" }
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            item: { $ref: "#/$defs/Item" }
  wrong:
    run: toolreg build --target gemini-openapi
  right:
    run: toolreg build --target gemini

sent-non-strict:
  run: toolreg build --target openai-responses-strict
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            labels: { type: object, additionalProperties: { type: string } }
  right: |
    tools:
      get_order:
        description: Get an order.
        schema:
          type: object
          properties:
            labels: { type: array, items: { type: string } }

strict-allowance:
  server.py: |
    from mcp.server.fastmcp import FastMCP

    mcp = FastMCP("shop")

    def report(): ...

    for number in range(21):
        mcp.add_tool(report, name=f"report_{number}", description=f"Run report {number}.")
  tool_catalog.yaml: |
    sources: [server.py]
    profiles:
      first: { tools: ["report_?"] }
  wrong:
    run: toolreg build --target anthropic-strict
  right:
    run: toolreg build --target anthropic-strict --profile first

too-many-for-target:
  server.py: |
    from mcp.server.fastmcp import FastMCP

    mcp = FastMCP("shop")

    def report(): ...

    for number in range(129):
        mcp.add_tool(report, name=f"report_{number}", description=f"Run report {number}.")
  tool_catalog.yaml: |
    sources: [server.py]
    profiles:
      first: { tools: ["report_?"] }
  wrong:
    run: toolreg build --target openai-chat
  right:
    run: toolreg build --target openai-chat --profile first

long-for-target:
  run: toolreg build server.py --target openai-chat --level none
  wrong:
    server.py: |
      from mcp.server.fastmcp import FastMCP

      mcp = FastMCP("shop")

      @mcp.tool(description="Get an order. " + "Here is one more detail. " * 50)
      def get_order(id: str): ...
  right:
    server.py: |
      from mcp.server.fastmcp import FastMCP

      mcp = FastMCP("shop")

      @mcp.tool(description="Get an order.")
      def get_order(id: str): ...

field-left-out:
  run: toolreg build --target mcp
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
        icons: order.png
  right: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
        icons: [{ src: "https://example.com/order.png" }]

needs-responses-api:
  tool_catalog.yaml: |
    build: { model: gpt-5.6 }
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
  wrong:
    run: toolreg build --target openai-chat
  right:
    run: toolreg build --target openai-responses

output-schema-left-out:
  run: toolreg build --target mcp
  wrong: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
        output_schema: { type: string }
  right: |
    tools:
      get_order:
        description: Get an order.
        schema: { type: object }
        output_schema: { type: object, properties: { state: { type: string } } }

dynamic-schema:
  run: toolreg validate tools.ts
  wrong:
    tools.ts: |
      import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
      import { orderSchema } from "shop-schemas";

      const server = new McpServer({ name: "shop", version: "1.0.0" });
      server.registerTool("get_order", { description: "Get an order.", inputSchema: orderSchema }, getOrder);
  right:
    tools.ts: |
      import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
      import { z } from "zod/v4";

      const server = new McpServer({ name: "shop", version: "1.0.0" });
      server.registerTool("get_order", { description: "Get an order.", inputSchema: { id: z.string() } }, getOrder);

dynamic-value:
  run: toolreg validate tools.ts
  wrong:
    tools.ts: |
      import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
      import { describe } from "shop-texts";

      const server = new McpServer({ name: "shop", version: "1.0.0" });
      server.registerTool("get_order", { description: describe("order"), inputSchema: {} }, getOrder);
  right:
    tools.ts: |
      import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";

      const server = new McpServer({ name: "shop", version: "1.0.0" });
      server.registerTool("get_order", { description: "Get an order.", inputSchema: {} }, getOrder);

dynamic-name:
  run: toolreg validate server.py
  wrong:
    server.py: |
      from mcp.server.fastmcp import FastMCP
      from shop_settings import tool_name

      mcp = FastMCP("shop")

      @mcp.tool()
      def list_orders():
          """List the orders."""

      @mcp.tool(name=tool_name())
      def get_order(id: str):
          """Get an order."""
  right:
    server.py: |
      from mcp.server.fastmcp import FastMCP

      mcp = FastMCP("shop")

      @mcp.tool()
      def list_orders():
          """List the orders."""

      @mcp.tool(name="get_order")
      def get_order(id: str):
          """Get an order."""

conditional-tool:
  run: toolreg validate tools.ts
  wrong:
    tools.ts: |
      import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";

      const server = new McpServer({ name: "shop", version: "1.0.0" });
      if (process.env.ORDERS) {
        server.registerTool("get_order", { description: "Get an order.", inputSchema: {} }, getOrder);
      }
  right:
    tools.ts: |
      import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";

      const server = new McpServer({ name: "shop", version: "1.0.0" });
      server.registerTool("get_order", { description: "Get an order.", inputSchema: {} }, getOrder);

unregistered-tool:
  run: toolreg validate server.py
  wrong:
    server.py: |
      from mcp.server.fastmcp import FastMCP

      mcp = FastMCP("shop")

      @mcp.tool()
      def get_order(id: str):
          """Get an order."""

      def add_refunds():
          @mcp.tool()
          def refund_order(id: str):
              """Refund an order."""

      mcp.run()
  right:
    server.py: |
      from mcp.server.fastmcp import FastMCP

      mcp = FastMCP("shop")

      @mcp.tool()
      def get_order(id: str):
          """Get an order."""

      def add_refunds():
          @mcp.tool()
          def refund_order(id: str):
              """Refund an order."""

      add_refunds()
      mcp.run()

guessed-version:
  tools.ts: |
    import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
    import { z } from "zod";

    const server = new McpServer({ name: "shop", version: "1.0.0" });
    server.registerTool("get_order", { description: "Get an order.", inputSchema: { id: z.string() } }, getOrder);
  run: toolreg validate tools.ts
  wrong:
    package.json: |
      { "dependencies": { "zod": "^3.25.0 || ^4.0.0" } }
  right:
    package.json: |
      { "dependencies": { "zod": "^4.0.0" } }

inexpressible-refinement:
  run: toolreg validate tools.ts
  wrong:
    tools.ts: |
      import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
      import { z } from "zod/v4";

      const server = new McpServer({ name: "shop", version: "1.0.0" });
      server.registerTool("get_order", { description: "Get an order.", inputSchema: { id: z.string().refine((id) => id.length < 9) } }, getOrder);
  right:
    tools.ts: |
      import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
      import { z } from "zod/v4";

      const server = new McpServer({ name: "shop", version: "1.0.0" });
      server.registerTool("get_order", { description: "Get an order.", inputSchema: { id: z.string().max(8) } }, getOrder);

untyped-parameter:
  run: toolreg validate server.py
  wrong:
    server.py: |
      from mcp.server.fastmcp import FastMCP

      mcp = FastMCP("shop")

      @mcp.tool()
      def get_order(id):
          """Get an order."""
  right:
    server.py: |
      from mcp.server.fastmcp import FastMCP

      mcp = FastMCP("shop")

      @mcp.tool()
      def get_order(id: str):
          """Get an order."""

mounted-server:
  requirements.txt: |
    fastmcp==2.12.0
  run: toolreg validate server.py
  wrong:
    server.py: |
      from fastmcp import FastMCP
      from shop_settings import shop_name

      orders = FastMCP("orders")

      @orders.tool
      def get_order(id: str):
          """Get an order."""

      mcp = FastMCP("shop")
      mcp.mount(orders, prefix=shop_name())
  right:
    server.py: |
      from fastmcp import FastMCP

      orders = FastMCP("orders")

      @orders.tool
      def get_order(id: str):
          """Get an order."""

      mcp = FastMCP("shop")
      mcp.mount(orders, prefix="shop")

invalid-doc-tag:
  run: toolreg validate tools.ts
  wrong:
    tools.ts: |
      /**
       * Get an order.
       * @tool
       * @param number The order's number.
       */
      export function get_order(id: string) {}
  right:
    tools.ts: |
      /**
       * Get an order.
       * @tool
       * @param id The order's number.
       */
      export function get_order(id: string) {}
